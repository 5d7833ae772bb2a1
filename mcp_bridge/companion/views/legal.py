"""The privacy notice and the terms, which the skill's manifest links to."""

from flask import Blueprint, render_template

from mcp_bridge.companion.context import services
from mcp_bridge.companion.signed_in import public

blueprint = Blueprint("legal", __name__)


@blueprint.get("/privacy")
@public
def privacy() -> str:
    return render_template("legal/privacy.html", has_model=bool(services().settings.model_url))


@blueprint.get("/terms")
@public
def terms() -> str:
    return render_template("legal/terms.html")
