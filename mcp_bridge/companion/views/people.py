"""The pages for adding, describing, inviting and removing the household's people."""

from functools import partial

import segno
from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mcp_bridge.accounts import links
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.wording import listed
from mcp_bridge.companion import presses, shown_once
from mcp_bridge.companion.context import change, done, reading, services
from mcp_bridge.companion.people_forms import (
    HouseholdForm,
    InvitationForm,
    NewPersonForm,
    PersonForm,
)
from mcp_bridge.companion.signed_in import current_actor
from mcp_bridge.coordinator import invitations, membership, signing_in
from mcp_bridge.household import holdings, members, people
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Member, Role

blueprint = Blueprint("people", __name__, url_prefix="/people")


@blueprint.get("")
def index() -> str:
    with reading() as act:
        return render_template(
            "people/index.html",
            everyone=membership.everyone(act),
            household=act.household,
            has_no_collector=partial(people.has_no_collector, act),
        )


@blueprint.route("/household", methods=["GET", "POST"])
def household() -> ResponseReturnValue:
    with reading() as act:
        _organisers_only(act)
        form = HouseholdForm(obj=act.household, household=act.household.name)
    if form.validate_on_submit():
        typed = form.household.data, form.time_zone.data, form.emergency_number.data
        with form.showing_refusals():
            change("change_household", lambda act: people.edit_household(act, *typed))
            return done("Saved.", url_for(".index"))
    return render_template("people/household.html", form=form)


@blueprint.route("/new", methods=["GET", "POST"])
def add() -> ResponseReturnValue:
    with reading() as act:
        _organisers_only(act)
        form = NewPersonForm(time_zone=act.household.time_zone)
        form.collectors.choices = _grown_ups(act)

    def add_and_invite(act: Act) -> Member:
        member = people.add(act, form.details())
        if form.email.data.strip():
            invitations.invite_by_mail(services(), act, member.id, form.email.data)
        return member

    if form.validate_on_submit():
        with form.showing_refusals():
            member = change("add_member", add_and_invite)
            if form.email.data.strip():
                return done(f"{member.name} is added, and their invitation is queued.", "/people")
            invite_next = url_for(".invite", member_id=member.id)
            return done(
                f"{member.name} is added.", invite_next if member.has_account else "/people"
            )
    return render_template("people/add.html", form=form, can_mail=signing_in.can_mail(services()))


@blueprint.route("/<member_id>", methods=["GET", "POST"])
def edit(member_id: str) -> ResponseReturnValue:
    with reading() as act:
        member = _member(act, member_id)
        if not people.may_edit(act, member):
            abort(403, f"Only {member.name} or an organiser can change these details.")
        columns = {column: getattr(member, column) for column in people.DETAIL_NAMES}
        grown_ups = _grown_ups(act, but=member)
        columns["nicknames"] = ", ".join(member.nicknames)
        columns["collectors"] = [each for each in grown_ups if each in (member.collectors or ())]
        form = PersonForm(data=columns)
        form.collectors.choices = grown_ups
        if has_no_collector := people.has_no_collector(act, member):
            form.collectors.description = "Everyone on this list has left, so nobody may for now."
        if not membership.may_rename(act, member):
            form.name.description = "Only they can change it. You can add a nickname below."
            form.name.render_kw = {"readonly": True}

    def save(act: Act) -> list[Member]:
        return membership.edit(act, member_id, form.applied_to(members.find(act, member_id)))

    if form.validate_on_submit():
        with form.showing_refusals():
            if uninvited := change("change_member", save):
                names = listed(each.name for each in uninvited)
                flash(
                    f"{member.name}’s invitations have stopped working. Invite {names} again.",
                    "waiting",
                )
            return done("Saved.", url_for(".index"))
    return render_template(
        "people/edit.html", form=form, member=member, has_no_collector=has_no_collector
    )


@blueprint.route("/<member_id>/invite", methods=["GET", "POST"])
def invite(member_id: str) -> ResponseReturnValue:
    with reading() as act:
        _organisers_only(act)
        status = membership.joining_status(act, _member(act, member_id))
    form = InvitationForm()
    if form.validate_on_submit():
        with form.showing_refusals():
            invitee = member_id, form.email.data
            change("invite", lambda act: invitations.invite_by_mail(services(), act, *invitee))
            return done(f"{status.member.name}’s invitation is queued.", url_for(".index"))
    return render_template(
        "people/invite.html",
        form=form,
        status=status,
        member=status.member,
        can_mail=signing_in.can_mail(services()),
    )


@blueprint.post("/<member_id>/invite/<any(link, help):way>")
def make_link(member_id: str, way: str) -> ResponseReturnValue:
    def make(act: Act) -> str | None:
        if shown_once.is_stale(_invitation_version(act, member_id)) and _kept_link(act):
            return None  # This is a second press, so the first link is shown again.
        issue = invitations.offer_help if way == "help" else invitations.invite_by_link
        return issue(act, member_id)

    if link := change("offer_help" if way == "help" else "invite", make):
        shown_once.keep(request.path, link)
    return redirect(request.path, 303)


@blueprint.get("/<member_id>/invite/<any(link, help):way>")
def show_link(member_id: str, way: str) -> ResponseReturnValue:
    with reading() as act:
        _organisers_only(act)
        member, link = _member(act, member_id), _kept_link(act)
    if not link:
        return redirect(url_for(".invite", member_id=member_id), 303)
    code = segno.make(link, error="m").svg_data_uri(scale=6, light="#fff")
    template = "people/help_link.html" if way == "help" else "people/link.html"
    return render_template(template, member=member, link=link, code=code)


@blueprint.post("/<member_id>/invite/cancel")
def cancel_invitation(member_id: str) -> ResponseReturnValue:
    def cancel(act: Act) -> None:
        version = _invitation_version(act, member_id)
        if version and shown_once.is_stale(version):
            raise Refusal("stale", "A newer invitation has been made since, and it still works.")
        invitations.cancel(act, member_id)

    presses.return_on_refusal(url_for(".invite", member_id=member_id))
    change("cancel_invitation", cancel)
    return done("The invitation no longer works.", url_for(".index"))


@blueprint.route("/<member_id>/remove", methods=["GET", "POST"])
def remove(member_id: str) -> ResponseReturnValue:
    with reading() as act:
        if (gone := act.members.get(member_id)) and gone.removed_at:
            return done(f"{gone.name} is no longer in the household.", url_for(".index"))
    if request.method == "POST":
        name = membership.remove(services(), current_actor(), member_id)
        return done(f"{name} is removed. Any tasks of theirs now need cover.", url_for(".index"))
    with reading() as act:
        _organisers_only(act)
        member = _member(act, member_id)
        return render_template(
            "people/remove.html",
            member=member,
            holdings=holdings.of(act, member),
            invited=invitations.invited_by(act, member),
            without_email=[
                each.name
                for each in act.members.values()
                if each.has_account and not each.email and each not in (member, act.me)
            ],
        )


def _member(act: Act, member_id: str) -> Member:
    member = act.members.get(member_id)
    if member is None or member.removed_at:
        abort(404, "That person is not in your household.")
    return member


def _organisers_only(act: Act) -> None:
    """Refuse to show a form to anyone else. When it is sent, the rule checks and records that."""
    if request.method == "GET" and act.me.role != Role.ORGANISER:
        abort(403, "Only an organiser can do that.")


def _grown_ups(act: Act, but: Member | None = None) -> dict[str, str]:
    present = members.present(act)
    return {each.id: each.name for each in present if each.role != Role.CHILD and each is not but}


def _invitation_version(act: Act, member_id: str) -> str:
    members.require_organiser(act)
    return membership.joining_status(act, members.find(act, member_id)).invitation_version


def _kept_link(act: Act) -> str | None:
    """Return the link that this browser made on this page, if it still works."""
    link = shown_once.recall()
    return link if links.works(act.session, link.rpartition("/")[2]) else None
