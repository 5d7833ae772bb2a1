"""A member's own calendar: usual hours, busy times, uploads, feeds and published conditions."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, date, datetime, time, timedelta

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from mcp_bridge.companion import calendar_forms as forms
from mcp_bridge.companion import context
from mcp_bridge.companion.forms import Form
from mcp_bridge.companion.security import MAX_FORM_BYTES, accepts_up_to
from mcp_bridge.companion.signed_in import current_actor
from mcp_bridge.contract.personal import FreeWindows
from mcp_bridge.coordinator import calendars
from mcp_bridge.household import history, text
from mcp_bridge.personal import answers, ics, sources, timetable
from mcp_bridge.personal.stores import Own
from mcp_bridge.personal.tables import Source
from mcp_bridge.refusal import Refusal

DAYS_SHOWN = 7

blueprint = Blueprint("calendar", __name__, url_prefix="/calendar")


@blueprint.get("")
def show() -> str:
    now = context.now()
    with _own() as own:
        hours = timetable.usual_hours(own)
        return render_template(
            "calendar/show.html",
            days=[_as_others_see(own, now.date() + timedelta(days=n)) for n in range(DAYS_SHOWN)],
            hours=hours
            and {name: forms.written(hours.get(n, ())) for n, name in enumerate(forms.WEEKDAYS)},
            busy_times=timetable.busy_times(own, now),
            calendars=[(each, sources.unusable(each, now)) for each in sources.listed(own)],
            conditions=own.profile.conditions,
        )


@blueprint.route("/hours", methods=["GET", "POST"])
def hours() -> ResponseReturnValue:
    with _own() as own:
        form = forms.HoursForm.showing(timetable.usual_hours(own))
    if form.validate_on_submit():
        with _refusals(form, "Changing usual hours"):
            with _own() as own:
                timetable.set_usual_hours(own, form.hours())
            return _done("Your usual hours are saved.")
    return render_template("calendar/hours.html", form=form)


@blueprint.route("/busy", methods=["GET", "POST"])
def busy() -> ResponseReturnValue:
    form = forms.BusyForm()
    if form.validate_on_submit():
        with _refusals(form, "Adding a busy time"):
            start, end = form.period(context.zone())
            note, now = text.optional_line(form.note.data, "note", 100) or "", context.now()
            with _own() as own:
                timetable.add_busy_time(own, start, end, note, now=now)
            return _done("A busy time was added to your calendar.")
    return render_template("calendar/busy.html", form=form)


@blueprint.post("/busy/<busy_time_id>/remove")
def remove_busy(busy_time_id: str) -> ResponseReturnValue:
    with _own() as own:
        timetable.remove_busy_time(own, busy_time_id)
    return _done("A busy time was removed from your calendar.")


@blueprint.route("/conditions", methods=["GET", "POST"])
def conditions() -> ResponseReturnValue:
    with _own() as own:
        form = forms.ConditionsForm(conditions="\n".join(own.profile.conditions))
    if form.validate_on_submit():
        with _refusals(form, "Changing conditions"):
            with _own() as own:
                timetable.publish_conditions(own, form.lines())
            return _done("Your conditions are saved.")
    return render_template("calendar/conditions.html", form=form)


@blueprint.route("/feed", methods=["GET", "POST"])
def feed() -> ResponseReturnValue:
    form = forms.FeedForm()
    if form.validate_on_submit():
        with _refusals(form, "Subscribing to a calendar"):
            name = text.optional_line(form.name.data, "name", 60) or ""
            services = context.services()
            return _added(calendars.subscribe(services, current_actor(), name, form.address.data))
    return render_template("calendar/feed.html", form=form)


@blueprint.route("/upload", methods=["GET", "POST"])
@accepts_up_to(ics.MAX_BYTES + MAX_FORM_BYTES)
def upload() -> ResponseReturnValue:
    form = forms.UploadForm()
    if form.validate_on_submit():
        with _refusals(form, "Uploading a calendar"):
            file = form.file.data
            name = text.one_line(file.filename[-60:], "file's name", 60, field="file")
            return _added(calendars.upload(context.services(), current_actor(), name, file.read()))
    return render_template(
        "calendar/upload.html",
        form=form,
        megabytes=ics.MAX_BYTES // 2**20,
        days=sources.UPLOAD_STALE_AFTER.days,
    )


@blueprint.post("/<source_id>/refresh")
def refresh(source_id: str) -> ResponseReturnValue:
    source = calendars.refresh_now(context.services(), current_actor(), source_id)
    if source and not source.problem:
        return context.done("That calendar is up to date.", url_for(".show"))
    flash("That calendar could not be read. The reason is beside it.", "problem")
    return redirect(url_for(".show"), 303)


@blueprint.post("/<source_id>/remove")
def remove(source_id: str) -> ResponseReturnValue:
    with _own() as own:
        sources.remove(own, source_id)
    return _done("A calendar was removed, with all that was read from it.")


def _own() -> AbstractContextManager[Own]:
    return context.services().personal.write(current_actor().member_id)


def _as_others_see(own: Own, day: date) -> tuple[date, list[tuple[datetime, datetime, str]]]:
    zone = context.zone()
    start, end = (datetime.combine(day + timedelta(days=n), time(0), zone) for n in (0, 1))
    window = ics.Period(start.astimezone(UTC), end.astimezone(UTC))
    found: FreeWindows = answers.free_windows(own, zone, window, context.now())
    kinds = {"free": found.free, "busy": found.busy, "unknown": found.unknown}
    return day, sorted((each.start, each.end, kind) for kind in kinds for each in kinds[kind])


@contextmanager
def _refusals(form: Form, action: str) -> Iterator[None]:
    with form.showing_refusals():
        try:
            yield
        except Refusal as refusal:
            context.services().store.record_refusal(current_actor(), action, refusal)
            raise


def _added(source: Source) -> ResponseReturnValue:
    if source.doubt:
        flash("Part of that calendar cannot be read. The reason is beside it.", "problem")
    return _done("A calendar was added.")


def _done(line: str) -> ResponseReturnValue:
    """The history is the coordinator's, so its line says that something changed, never what."""
    context.change("Changing a calendar", lambda act: history.record(act, "calendar", line))
    return context.done(line, url_for(".show"))
