"""The pages on which a member chooses their standing approvals, check-in time and pauses.

These pages show nobody's words, so they are open to someone who is helping with the set-up.
"""

import calendar
from datetime import date, time
from typing import cast

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectChoice, SelectField, StringField
from wtforms.validators import InputRequired

from mcp_bridge.accounts import tokens
from mcp_bridge.common.actor import CHECK_INS
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.companion import cards, presses
from mcp_bridge.companion.context import change, done, reading, services
from mcp_bridge.companion.editing_form import EditingForm
from mcp_bridge.companion.fields import ClockField, DayField
from mcp_bridge.companion.filters import duration
from mcp_bridge.companion.forms import CheckboxesField, Form, one_or_more
from mcp_bridge.companion.signed_in import allowed_while_helping, current, current_actor
from mcp_bridge.companion.views.care import recipient_choices
from mcp_bridge.coordinator import approving
from mcp_bridge.delivery import destinations
from mcp_bridge.household import proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import (
    address_book,
    emergency,
    end_dates,
    granting,
    routine_changes,
    routines,
    sharing_warnings,
    standing,
    summary,
)
from mcp_bridge.household.care.models import Saying, StandingApproval
from mcp_bridge.household.models import Proposal

blueprint = Blueprint("sharing", __name__, url_prefix="/sharing")

PAGE = "/sharing"
OWN_TITLES = {
    Saying.OWN_SENTENCE: "A sentence of my own",
    Saying.OWN_REQUEST: "A request of my own",
}


class StandingForm(EditingForm):
    words = StringField("What would you say?")
    pronoun = SelectField(
        "End it with",
        choices=[SelectChoice(each, f"please ring {each}") for each in standing.PRONOUNS],
        default=standing.PRONOUNS[0],
    )
    recipients = CheckboxesField("Who may be told?", [one_or_more("Choose who should be told.")])
    assistants = CheckboxesField("Which assistant may send it?")
    daily_limit = SelectField(
        "How many times a day, at most?",
        choices=[SelectChoice(str(n), str(n)) for n in range(1, granting.MOST_A_DAY + 1)],
        coerce=int,
    )
    last_day = DayField(
        "Until when?", [InputRequired("Choose an end date.")], description="Up to a year from now."
    )
    helped_by = StringField("Is somebody helping you with this? Give their name (optional)")


class RoutineForm(EditingForm):
    deadline = ClockField(
        "I mean to check in by",
        [InputRequired("Give a time.")],
        description="Such as 10am or 9.30.",
    )
    weekdays = CheckboxesField(
        "On these days",
        choices=[SelectChoice(str(n), name) for n, name in enumerate(calendar.day_abbr)],
        coerce=int,
    )
    grace_minutes = SelectField(
        "After reminding me, wait",
        choices=[SelectChoice(str(n), duration(n)) for n in (15, 30, 60, 120, 180, 240)],
        coerce=int,
    )


class PauseForm(Form):
    last_day = DayField("Pause until the end of", [InputRequired("Choose an end date.")])


@blueprint.get("")
@allowed_while_helping
def overview() -> str:
    with reading() as act:
        given = {each.key: each for each in standing.all_of(act, act.me)}
        everyone = address_book.of(act, act.me)
        people = {
            saying: [person for person in everyone if person.id in approval.recipient_ids]
            for saying, approval in given.items()
        }
        return render_template(
            "care/sharing.html",
            kinds=standing.KINDS,
            own={key: each for key, each in given.items() if each.words},
            sentences={saying: standing.sentence(act.me, saying) for saying in standing.KINDS},
            unanswered_sentence=emergency.unanswered_sentence(act.me.name),
            given=given,
            names={saying: address_book.names(each) for saying, each in people.items()},
            gaps={
                key: sharing_warnings.gaps(act, each, Saying(given[key].saying))
                for key, each in people.items()
            },
            ending=[saying for saying, each in given.items() if end_dates.ends_soon(act, each)],
            contacts_on_hold=[person for person in everyone if person.consent == "on_hold"],
            told={person.id: person.name for each in people.values() for person in each},
            linked=_assistants(act),
            routine=routines.of(act, act.me),
            pauses=[
                (each, routines.pause_dates(act, act.me, each))
                for each in routines.pauses_ahead(act, act.me)
            ],
            can_be_reminded=bool(act.me.email or destinations.of(act.session, act.me.id)),
            day_names=calendar.day_name,
            has_model=bool(services().settings.model_url),
        )


@blueprint.route("/<saying>", methods=["GET", "POST"])
@allowed_while_helping
def give(saying: str) -> ResponseReturnValue:
    """Give or change an approval. `saying` is its kind, or the ID of one in the member's words."""
    with reading() as act:
        given = standing.get(act, act.me, saying)
        if given is None and saying not in (*standing.KINDS, *standing.OWN):
            abort(404)
        kind = Saying(given.saying if given else saying)
        if kind == Saying.MISSED and routines.of(act, act.me).deadline is None:
            return redirect(url_for(".routine", then="alerts"), 303)
        assistants, form = _assistants(act), _filled_in(act, kind, given)
        form.recipients.choices = [
            each
            for each in recipient_choices(act)
            if kind != Saying.OWN_REQUEST or each.value in act.members
        ]
        form.assistants.choices = [SelectChoice(*each) for each in assistants.items()]
        is_fixed = kind in standing.KINDS
        sentence = standing.sentence(act.me, kind, form.pronoun.data) if is_fixed else None

    def propose(act: Act) -> Proposal:
        return granting.propose(
            act,
            kind,
            recipients=form.recipients.data or [],
            assistants={each: assistants[each] for each in form.assistants.data or []},
            daily_limit=form.daily_limit.data,
            last_day=cast(date, form.last_day.data),
            helped_by=current().helped_by or form.helped_by.data,
            words=form.words.data,
            pronoun=form.pronoun.data,
            replaces=given.id if given else None,
        )

    if form.validate_on_submit():
        with form.showing_refusals():
            proposal = change("standing_approval", propose)
            return redirect(url_for(".review", proposal_id=proposal.id), 303)
    title = standing.KINDS[kind].title if is_fixed else OWN_TITLES[kind]
    return render_template(
        "care/standing.html", form=form, saying=kind, title=title, sentence=sentence
    )


def _filled_in(act: Act, saying: Saying, given: StandingApproval | None) -> StandingForm:
    """Return the form, showing the draft being changed, else what was given, else the defaults."""
    earlier: granting.StandingTerms | StandingApproval | None = given
    helped_by = None
    if draft_id := request.args.get("draft"):
        earlier = granting.StandingTerms.model_validate(granting.get(act, draft_id).content)
        helped_by = earlier.helped_by
    if earlier is None:
        daily_limit = 1 if saying == Saying.CHECKED_IN else 3
        return StandingForm(daily_limit=daily_limit, last_day=granting.latest_end(act))
    return StandingForm(
        words=earlier.words,
        pronoun=standing.pronoun_in(earlier.sentence),
        recipients=earlier.recipient_ids,
        assistants=earlier.assistant_ids,
        daily_limit=earlier.daily_limit,
        last_day=earlier.last_day,
        helped_by=helped_by,
    )


@blueprint.post("/<saying>/again")
@allowed_while_helping
def again(saying: str) -> ResponseReturnValue:
    """Draft the same terms, to confirm them after a restore or, with `renew`, for another year."""

    def propose(act: Act) -> Proposal:
        earlier, linked = standing.get(act, act.me, saying), _assistants(act)
        if earlier is None:
            raise Refusal("ended", "That standing approval has ended. You can give it again here.")
        return granting.propose(
            act,
            Saying(earlier.saying),
            recipients=earlier.recipient_ids,
            assistants={each: linked[each] for each in earlier.assistant_ids if each in linked},
            daily_limit=earlier.daily_limit,
            last_day=granting.latest_end(act) if "renew" in request.form else earlier.last_day,
            helped_by=current().helped_by,
            words=earlier.words,
            pronoun=standing.pronoun_in(earlier.sentence),
            replaces=earlier.id,
        )

    presses.return_on_refusal(url_for(".give", saying=saying))
    proposal = change("standing_approval", propose)
    return redirect(url_for(".review", proposal_id=proposal.id), 303)


@blueprint.route("/review/<proposal_id>", methods=["GET", "POST"])
@allowed_while_helping
def review(proposal_id: str) -> ResponseReturnValue:
    """Show and approve the card, through the usual gate. A helper may not open /approvals."""
    with reading() as act:
        proposal = granting.get(act, proposal_id)
        if request.method == "GET":
            proposals.require_open(act, proposal)
            return render_template("care/review.html", **cards.for_proposal(act, proposal).values)
    presses.return_on_refusal(PAGE)
    digest = request.form.get("digest", "")
    approving.approve(services(), current_actor(), proposal_id, digest, request.form)
    return done("Your standing approval is in place. You can end it at any time.", PAGE)


@blueprint.post("/review/<proposal_id>/reject")
@allowed_while_helping
def reject(proposal_id: str) -> ResponseReturnValue:
    change("reject", lambda act: proposals.reject(act, granting.get(act, proposal_id)))
    return done("Nothing has changed.", PAGE)


@blueprint.post("/<saying>/end")
@allowed_while_helping
def end(saying: str) -> ResponseReturnValue:
    change("end_standing_approval", lambda act: standing.end(act, saying))
    return done("That standing approval has ended.", PAGE)


@blueprint.post("/stop/<person_id>")
@allowed_while_helping
def stop(person_id: str) -> ResponseReturnValue:
    stopped = change("stop_telling", lambda act: standing.stop_telling(act, [person_id]))
    return done(stopped.sentence, PAGE)


@blueprint.route("/time", methods=["GET", "POST"])
@allowed_while_helping
def routine() -> ResponseReturnValue:
    with reading() as act:
        form = RoutineForm(obj=routines.of(act, act.me))
    if form.validate_on_submit():
        chosen = cast(time, form.deadline.data), form.grace_minutes.data, form.weekdays.data or []
        with form.showing_refusals():
            change("set_check_in_time", lambda act: routine_changes.set_deadline(act, *chosen))
            then = url_for(".give", saying=Saying.MISSED) if "then" in request.args else PAGE
            return done("Your check-in time is saved.", then)
    return render_template("care/routine.html", form=form)


@blueprint.post("/time/end")
@allowed_while_helping
def end_routine() -> ResponseReturnValue:
    change("end_check_in_time", routine_changes.clear_deadline)
    return done("You no longer have a check-in time.", PAGE)


@blueprint.route("/pause", methods=["GET", "POST"])
@allowed_while_helping
def pause() -> ResponseReturnValue:
    form = PauseForm()
    if form.validate_on_submit() and (last_day := form.last_day.data):
        with form.showing_refusals():
            paused = change("pause_alerts", lambda act: routine_changes.pause(act, last_day))
            return done(paused.sentence, PAGE)
    return render_template("care/pause.html", form=form)


@blueprint.post("/resume")
@allowed_while_helping
def resume() -> ResponseReturnValue:
    last_day = request.form.get("last_day", type=date.fromisoformat)
    return done(
        change("resume_alerts", lambda act: routine_changes.resume(act, last_day)).sentence, PAGE
    )


@blueprint.post("/model")
def allow_model() -> ResponseReturnValue:
    change("allow_model", lambda act: summary.allow_model(act, "allowed" in request.form))
    return done("Your choice is saved.", PAGE)


def _assistants(act: Act) -> dict[str, str]:
    """Return the names, by ID, of the member's assistants that may use check-ins."""
    linked = tokens.assistants(act.session, act.me.id)
    return {
        each.id: f"{each.name} (set up by the operator)" if each.via_operator else each.name
        for each in linked
        if CHECK_INS in each.scopes
    }
