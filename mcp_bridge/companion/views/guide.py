"""Pages that are only for reading: the phone's menu, things to say, privacy and the terms."""

from flask import Blueprint, render_template

from mcp_bridge.companion import context
from mcp_bridge.companion.signed_in import public
from mcp_bridge.household import members
from mcp_bridge.language import sayings

blueprint = Blueprint("guide", __name__)


@blueprint.get("/more")
def more() -> str:
    return render_template("more.html")


@blueprint.get("/things-to-say")
def things_to_say() -> str:
    with context.reading() as act:
        willing = [each for each in members.present(act) if each.takes_tasks]
        people = [*members.organisers(act), *willing]
        names = (each.name for each in people if each.has_account and each is not act.me)
        return render_template(
            "things_to_say.html",
            topics=sayings.addressed_to(next(names, "Sam")),
            emergency_number=act.household.emergency_number,
            address=act.link("/approvals"),
        )


@blueprint.get("/privacy")
@public
def privacy() -> str:
    has_model = bool(context.services().settings.model_url)
    return render_template("legal/privacy.html", has_model=has_model)


@blueprint.get("/terms")
@public
def terms() -> str:
    return render_template("legal/terms.html")
