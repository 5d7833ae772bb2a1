"""A member's own calendar: usual hours, busy times, uploads, feeds and published conditions."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.companion import calendar_forms as forms
from mcp_bridge.companion import context
from mcp_bridge.companion.forms import Form
from mcp_bridge.companion.security import MAX_FORM_BYTES, accepts_up_to
from mcp_bridge.companion.signed_in import current_actor
from mcp_bridge.coordinator import calendars
from mcp_bridge.household import history, text
from mcp_bridge.personal import answers, ics, periods, sources, timetable
from mcp_bridge.personal.stores import PersonalStore
from mcp_bridge.personal.tables import Source

DAYS_SHOWN = 7

blueprint = Blueprint("calendar", __name__, url_prefix="/calendar")


@blueprint.get("")
def show() -> str:
    now = context.now()
    with _reading_store() as own:
        hours = timetable.usual_hours(own)
        return render_template(
            "calendar/show.html",
            days=_week(own, now),
            hours=hours
            and {
                name: forms.format_hours(hours.get(n, ())) for n, name in enumerate(forms.WEEKDAYS)
            },
            busy_times=timetable.busy_times(own, now),
            calendars=[(each, sources.why_unusable(each, now)) for each in sources.list_all(own)],
            on_hold=sources.ON_HOLD,
            conditions=own.profile.conditions,
        )


@blueprint.route("/hours", methods=["GET", "POST"])
def hours() -> ResponseReturnValue:
    with _reading_store() as own:
        form = forms.HoursForm.showing(timetable.usual_hours(own))
    if form.validate_on_submit():
        with _recording_refusals(form, "Changing usual hours"):
            with _writing_store() as own:
                timetable.set_usual_hours(own, form.hours())
            return _done("Your usual hours are saved.")
    return render_template("calendar/hours.html", form=form)


@blueprint.route("/busy", methods=["GET", "POST"])
def busy() -> ResponseReturnValue:
    form = forms.BusyForm()
    if form.validate_on_submit():
        with _recording_refusals(form, "Adding a busy time"):
            start, end = form.period(context.zone())
            note, now = text.optional_line(form.note.data, "note", 100) or "", context.now()
            with _writing_store() as own:
                timetable.add_busy_time(own, start, end, note, now=now)
            return _done("A busy time was added to your calendar.")
    return render_template("calendar/busy.html", form=form)


@blueprint.post("/busy/<busy_time_id>/remove")
def remove_busy(busy_time_id: str) -> ResponseReturnValue:
    with _writing_store() as own:
        timetable.remove_busy_time(own, busy_time_id)
    return _done("A busy time was removed from your calendar.")


@blueprint.route("/conditions", methods=["GET", "POST"])
def conditions() -> ResponseReturnValue:
    with _reading_store() as own:
        form = forms.ConditionsForm(conditions="\n".join(own.profile.conditions))
    if form.validate_on_submit():
        with _recording_refusals(form, "Changing conditions"):
            with _writing_store() as own:
                timetable.publish_conditions(own, form.lines())
            return _done("Your conditions are saved.")
    return render_template("calendar/conditions.html", form=form)


@blueprint.route("/feed", methods=["GET", "POST"])
def feed() -> ResponseReturnValue:
    form = forms.FeedForm()
    if form.validate_on_submit():
        with _recording_refusals(form, "Subscribing to a calendar"):
            name = text.optional_line(form.name.data, "name", 60) or ""
            services = context.services()
            return _added(calendars.subscribe(services, current_actor(), name, form.address.data))
    return render_template("calendar/feed.html", form=form)


@blueprint.route("/upload", methods=["GET", "POST"])
@accepts_up_to(ics.MAX_BYTES + MAX_FORM_BYTES)
def upload() -> ResponseReturnValue:
    with _reading_store() as own:
        before = sources.uploads(own)
    form = forms.UploadForm(before, request.args.get("replaces", ""))
    if form.validate_on_submit():
        with _recording_refusals(form, "Uploading a calendar"):
            file = form.file.data
            name = text.one_line(file.filename[-60:], "file's name", 60, field="file")
            source = calendars.upload(
                context.services(), current_actor(), name, file.read(), form.replaces.data
            )
            if source.name in {each.name for each in before}:
                return _added(source, "A calendar was replaced by a fresh copy.")
            if source.name != name:
                flash(
                    f"You already had a {name} with other times in it, so both are kept.", "success"
                )
            return _added(source)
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
        state = "up to date" if source.sealed_address else "no longer on hold"
        return context.done(f"That calendar is {state}.", url_for(".show"))
    flash("That calendar could not be read. The reason is beside it.", "problem")
    return redirect(url_for(".show"), 303)


@blueprint.post("/<source_id>/remove")
def remove(source_id: str) -> ResponseReturnValue:
    with _writing_store() as own:
        sources.remove(own, source_id)
    return _done("A calendar was removed, with all that was read from it.")


def _writing_store() -> AbstractContextManager[PersonalStore]:
    return context.services().personal.write(current_actor().member_id)


@contextmanager
def _reading_store() -> Iterator[PersonalStore]:
    stores, member_id = context.services().personal, current_actor().member_id
    stores.public_key(member_id)  # Makes the store, on a first visit.
    with stores.read(member_id) as own:
        yield own or abort(404)


def _week(
    own: PersonalStore, now: datetime
) -> list[tuple[date, list[tuple[datetime, datetime, str]]]]:
    """Return each day's free, busy and unknown stretches, as the household would learn them."""
    zone = context.zone()
    days = [now.date() + timedelta(days=ahead) for ahead in range(DAYS_SHOWN + 1)]
    midnights = [datetime.combine(day, time(0), zone).astimezone(UTC) for day in days]
    found = answers.free_windows(own, zone, ics.Period(midnights[0], midnights[-1]), now)
    kinds = {"free": found.free, "busy": found.busy, "unknown": found.unknown}

    def stretches(day: ics.Period) -> Iterator[tuple[datetime, datetime, str]]:
        for kind, windows in kinds.items():
            whole = (ics.Period(each.start, each.end) for each in windows)
            yield from ((start, end, kind) for start, end in periods.within(day, whole))

    spans = (ics.Period(start, end) for start, end in pairwise(midnights))
    return [(day, sorted(stretches(span))) for day, span in zip(days, spans, strict=False)]


@contextmanager
def _recording_refusals(form: Form, action: str) -> Iterator[None]:
    with form.showing_refusals():
        try:
            yield
        except Refusal as refusal:
            context.services().store.record_refusal(current_actor(), action, refusal)
            raise


def _added(source: Source, line: str = "A calendar was added.") -> ResponseReturnValue:
    if source.doubt:
        flash("Part of that calendar cannot be read. The reason is beside it.", "problem")
    return _done(line)


def _done(line: str) -> ResponseReturnValue:
    """Record and show `line`. The history is outside the personal store, so give no details."""
    context.change("Changing a calendar", lambda act: history.record(act, "calendar", line))
    return context.done(line, url_for(".show"))
