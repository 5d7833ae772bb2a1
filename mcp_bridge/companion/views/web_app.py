"""What makes the page installable: its manifest, its service worker and an offline page."""

from flask import Blueprint, Response, current_app, jsonify, render_template, url_for

from mcp_bridge.companion.signed_in import public

blueprint = Blueprint("web_app", __name__)

PARCHMENT = "#f8f1e4"


@blueprint.get("/manifest.webmanifest")
@public
def manifest() -> Response:
    icons = [
        {
            "src": url_for("static", filename=f"app/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    response = jsonify(
        id="/",
        name="Family Relay",
        short_name="Relay",
        description="Who owns a task, who was asked, and who agreed.",
        lang="en-GB",
        start_url="/",
        scope="/",
        display="standalone",
        background_color=PARCHMENT,
        theme_color=PARCHMENT,
        icons=icons,
        shortcuts=[
            {"name": "Approvals", "url": "/approvals"},
            {"name": "Check in", "url": "/check-ins"},
        ],
    )
    response.mimetype = "application/manifest+json"
    return response


@blueprint.get("/service-worker.js")
@public
def service_worker() -> Response:
    """Served from the root, because a worker controls only the paths below its own."""
    response = current_app.send_static_file("app/service-worker.js")
    response.headers["Cache-Control"] = "no-cache"
    return response


@blueprint.get("/offline")
@public
def offline() -> str:
    return render_template("offline.html")
