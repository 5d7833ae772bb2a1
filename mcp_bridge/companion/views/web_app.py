"""Makes the page installable, with a manifest, a service worker and an offline page."""

from flask import Blueprint, Response, current_app, render_template

from mcp_bridge.companion.signed_in import public

blueprint = Blueprint("web_app", __name__)


@blueprint.get("/manifest.webmanifest")
@public
def manifest() -> Response:
    body = current_app.jinja_env.get_template("manifest.json").render()  # It reads no store.
    return Response(body, mimetype="application/manifest+json")


@blueprint.get("/service-worker.js")
@public
def service_worker() -> Response:
    """Serve the worker from the root, because a worker controls only the paths below its own."""
    response = current_app.send_static_file("app/service-worker.js")
    response.headers["Cache-Control"] = "no-cache"
    return response


@blueprint.get("/offline")
@public
def offline() -> str:
    return render_template("offline.html")
