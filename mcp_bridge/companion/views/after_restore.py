"""The review after a restore: who still belongs, and which credentials each member keeps."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from mcp_bridge.accounts import holds
from mcp_bridge.companion.context import change, done, reading
from mcp_bridge.coordinator import credentials, readmitting
from mcp_bridge.household import members
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Member, Role

blueprint = Blueprint("after_restore", __name__, url_prefix=readmitting.PATH)


@blueprint.get("")
def review() -> str:
    with reading() as act:
        to_confirm = readmitting.on_hold(act) if act.me.role == Role.ORGANISER else []
        people = [(member, _on_hold(act, member)) for member in to_confirm]
        return render_template(
            "people/after_restore.html", people=people, own=_on_hold(act, act.me)
        )


@blueprint.post("/people/<member_id>")
def confirm(member_id: str) -> ResponseReturnValue:
    member = change("confirm_member", lambda act: readmitting.confirm(act, member_id))
    return done(f"{member.name} is let back in.", readmitting.PATH)


@blueprint.post("/own")
def keep() -> ResponseReturnValue:
    kept = request.form.getlist("keep")
    change("keep_credentials", lambda act: readmitting.keep_credentials(act, kept))
    return done("Whatever you ticked works again, and the rest has ended.", readmitting.PATH)


@blueprint.app_template_global()
def has_restore_to_review() -> bool:
    with reading() as act:
        others = members.present(act) if act.me.role == Role.ORGANISER else []
        return holds.any_on_hold(act.session, [each.id for each in others], act.me.id)


def _on_hold(act: Act, member: Member) -> dict[str, str]:
    return dict(map(credentials.describe, holds.credentials_on_hold(act.session, member.id)))
