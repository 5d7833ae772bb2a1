"""The pages that show any week or month, for everyone or for one person."""

from datetime import date, timedelta

from flask import Blueprint, abort, render_template, request
from werkzeug import Response

from mcp_bridge.companion import agenda, context, presses
from mcp_bridge.companion.agenda_forms import BrowseForm
from mcp_bridge.contract.household import TaskView
from mcp_bridge.household import carried, cover_flags, members, overview
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Role
from mcp_bridge.household.tasks import listing, pauses, views

blueprint = Blueprint("agenda", __name__)


@blueprint.get("/week")
def week() -> str:
    with context.reading() as act:
        form = BrowseForm(act)
        first = form.chosen_day + timedelta(weeks="later" in request.args)
        last = first + timedelta(days=6)
        days = _days(act, form, first, last)
        is_current = first == context.now().date()
        # What needs someone must be seen in time, so the week ahead lists it whatever its date.
        not_covered = (
            agenda.not_covered(overview.full(act), last)
            if is_current
            else [task for tasks in days.values() for task in tasks if not task.covered]
        )
        paused = views.listed(act, pauses.one_task_of_each(act))
        return render_template(
            "agenda/week.html",
            form=form,
            days=days,
            is_current=is_current,
            earlier=first - timedelta(weeks=1),
            later=first + timedelta(weeks=1),
            not_covered=agenda.concerning(form.person_id, not_covered),
            paused=agenda.concerning(form.person_id, paused),
            has_children=any(each.role == Role.CHILD for each in members.present(act)),
        )


@blueprint.get("/month")
def month() -> str:
    with context.reading() as act:
        form = BrowseForm(act)
        first, last = agenda.month_of(form.chosen_day)
        days = _days(act, form, first, last)
        notable, routines = agenda.apart_from_routines(days)
        return render_template(
            "agenda/month.html",
            form=form,
            first=first,
            days=days,
            notable=notable,
            routines=routines,
            **_months_beside(first, last),
        )


@blueprint.get("/carried")
def who_carried_what() -> str:
    with context.reading() as act:
        form = BrowseForm(act)
        first, last = agenda.month_of(form.chosen_day)
        return render_template(
            "agenda/carried.html",
            form=form,
            first=first,
            shares=carried.between(act, first, last),
            **_months_beside(first, last),
        )


@blueprint.post("/week/cannot-come")
def cannot_come() -> Response:
    page = context.previous_page("/week")
    presses.return_on_refusal(page)
    day = request.form.get("day", type=date.fromisoformat) or abort(400)
    result = context.change("flag_for_cover", lambda act: cover_flags.flag_for_cover(act, day=day))
    return context.done(result.sentence, page)


def _days(act: Act, form: BrowseForm, first: date, last: date) -> dict[date, list[TaskView]]:
    tasks = views.listed(act, listing.between(act, first, last))
    return agenda.each_day(first, last, agenda.concerning(form.person_id, tasks))


def _months_beside(first: date, last: date) -> dict[str, date]:
    return {
        "earlier": (first - timedelta(days=1)).replace(day=1),
        "later": last + timedelta(days=1),
    }
