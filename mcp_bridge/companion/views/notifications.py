"""The page on which a member chooses how they are reached: devices, services and quiet hours."""

from datetime import datetime, timedelta

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.companion import delivery_forms, filters
from mcp_bridge.companion.context import change, done, reading, services
from mcp_bridge.companion.delivery_forms import DigestForm, PreferencesForm, ServiceForm
from mcp_bridge.companion.signed_in import current
from mcp_bridge.coordinator import morning_digests
from mcp_bridge.delivery import destinations
from mcp_bridge.delivery.channels import push
from mcp_bridge.household import history, notices
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import address_book
from mcp_bridge.storage import limits

blueprint = Blueprint("notifications", __name__, url_prefix="/notifications")

PAGE = "/notifications"
TESTS_AN_HOUR = 10


@blueprint.route("", methods=["GET", "POST"])
def overview() -> ResponseReturnValue:
    with reading() as act:
        form = PreferencesForm.of(act, address_book.reader(act.me))

    def save(act: Act) -> None:
        form.save(act, address_book.reader(act.me))
        morning_digests.follow_choices(act)
        history.record(act, "notifications", f"{act.me.name} changed their notification choices.")

    if form.validate_on_submit():
        with form.showing_refusals():
            change("set_notifications", save)
            return done(form.confirmation, PAGE)
    return _page(form=form)


@blueprint.post("/digest")
def choose_digest() -> ResponseReturnValue:
    with reading() as act:
        form = DigestForm(obj=destinations.preferences(act.session, act.me.id))

    def save(act: Act) -> datetime:
        assert form.digest_at.data
        due = morning_digests.choose(
            act,
            wanted=form.wants_digest.data,
            at=form.digest_at.data,
            routine_reminders=form.routine_reminders.data,
        )
        return due.astimezone(act.me.zone)

    if not form.validate_on_submit():
        return _page(digest_form=form)
    due = change("set_notifications", save).time()
    if not form.wants_digest.data:
        return done("Your morning digest is off.", PAGE)
    is_held = due != form.digest_at.data
    why = ", when your quiet hours end" if is_held else ""
    return done(f"Your digest comes at {filters.clock(due)}{why}.", PAGE)


@blueprint.post("/push")
def add_this_device() -> ResponseReturnValue:
    address = push.checked(services().settings, request.form.get("subscription", ""))
    device = current().device

    def add(act: Act) -> None:
        destinations.add(
            act.session,
            services().key,
            act.me.id,
            kind=push.KIND,
            label=device.label,
            address=address,
            now=act.now,
            device_id=device.id,
        )
        history.record(act, "notifications", f"Notifications now also go to {device.label}.")

    change("add_notifications", add)
    return done("Notifications are on for this device.", PAGE)


@blueprint.post("/services")
def add_service() -> ResponseReturnValue:
    form = ServiceForm()

    def add(act: Act) -> None:
        form.save(act, address_book.reader(act.me))
        history.record(act, "notifications", f"Notifications now also go to {form.label}.")

    if form.validate_on_submit():
        with form.showing_refusals():
            form.check()
            change("add_notifications", add)
            return done(f"{form.label} has been added. Send a test to check it.", PAGE)
    return _page(service_form=form)


@blueprint.post("/<destination_id>/remove")
def remove(destination_id: str) -> ResponseReturnValue:
    def drop(act: Act) -> None:
        if label := destinations.remove(act.session, act.me.id, destination_id):
            history.record(act, "notifications", f"Notifications no longer go to {label}.")

    change("remove_notifications", drop)
    return done("It has been removed.", PAGE)


@blueprint.post("/test")
def send_test() -> ResponseReturnValue:
    def send(act: Act) -> None:
        if not limits.spend(act.session, f"tests:{act.me.id}", TESTS_AN_HOUR, timedelta(hours=1)):
            raise Refusal("rate_limited", "That is enough tests for now. Try again in an hour.")
        notices.tell(act, act.me, "notification_test", path=PAGE, about="test", quiet_hours=False)

    change("test_notifications", send)
    return done("A test is on its way. If it cannot be delivered, this page will say why.", PAGE)


def _page(
    form: PreferencesForm | None = None,
    service_form: ServiceForm | None = None,
    digest_form: DigestForm | None = None,
) -> str:
    with reading() as act:
        me = address_book.reader(act.me)
        return render_template(
            "notifications/overview.html",
            person=me,
            form=form or PreferencesForm.of(act, me, formdata=None),
            digest_form=digest_form
            or DigestForm(obj=destinations.preferences(act.session, me.id), formdata=None),
            push_key=push.public_key(services().key),
            **delivery_forms.channels_of(act, me, service_form),
        )
