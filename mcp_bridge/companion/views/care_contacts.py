"""A member's contacts, and the page that a contact reaches from their mail with no account."""

from collections.abc import Callable
from typing import TypeVar

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mcp_bridge.companion import delivery_forms
from mcp_bridge.companion.context import change, done, reading, services, zone
from mcp_bridge.companion.delivery_forms import PreferencesForm, ServiceForm
from mcp_bridge.companion.fields import ZoneField
from mcp_bridge.companion.forms import Form
from mcp_bridge.companion.people_forms import address_field, checked_name, text_field
from mcp_bridge.companion.security import csrf
from mcp_bridge.companion.signed_in import allowed_while_helping, public
from mcp_bridge.delivery import destinations
from mcp_bridge.household import addresses, members, store
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import address_book, alerts, contacts
from mcp_bridge.household.care.models import Consent, Contact
from mcp_bridge.household.models import Member

blueprint = Blueprint("contacts", __name__)

T = TypeVar("T")

PAGE = "/contacts"
LINK_IS_DEAD = "This link no longer works, and nothing more will be sent to you."


class ContactForm(Form):
    name = text_field("Their name", "As you would say it to Alexa.", checked_name)
    email = address_field("Their email address", check=addresses.checked, own=False)
    time_zone = ZoneField("Their time zone")


class UpdatesForm(PreferencesForm):
    time_zone = ZoneField("Your time zone")


@blueprint.route(PAGE, methods=["GET", "POST"])
@allowed_while_helping
def overview() -> ResponseReturnValue:
    form = ContactForm(time_zone=zone().key)
    if form.validate_on_submit():
        details = form.name.data, form.email.data, form.time_zone.data
        with form.showing_refusals():
            added = change("add_contact", lambda act: contacts.add(act, *details))
            return done(f"An invitation is on its way to {added.name}, who must agree first.", PAGE)
    with reading() as act:
        people = address_book.of(act, act.me)
        outsiders = [person for person in people if not person.is_member]
        problems = {each.id: destinations.email_problem(act.session, each.id) for each in outsiders}
    return render_template("care/contacts.html", form=form, people=people, problems=problems)


@blueprint.post(f"{PAGE}/<contact_id>/remove")
@allowed_while_helping
def remove(contact_id: str) -> ResponseReturnValue:
    change("remove_contact", lambda act: contacts.remove(act, contact_id))
    return done("That contact has been removed.", PAGE)


@blueprint.post(f"{PAGE}/<contact_id>/confirm")
@allowed_while_helping
def confirm(contact_id: str) -> ResponseReturnValue:
    change("confirm_contact", lambda act: contacts.confirm(act, contact_id))
    return done("That contact can be sent things again.", "/sharing")


@blueprint.get("/updates/<token>")
@public
def updates(token: str) -> str:
    return _page(token)


@blueprint.post("/updates/<token>")
@public
@csrf.exempt  # type: ignore[untyped-decorator]
def unsubscribe(token: str) -> ResponseReturnValue:
    """Unsubscribe, from the page or by a mail app's button (RFC 8058), which has no cookie."""
    _as_contact(token, contacts.unsubscribe, must_have_agreed=False)
    if "List-Unsubscribe" in request.form:
        return "Unsubscribed."
    return _back(token, "You will get nothing more.")


@blueprint.post("/updates/<token>/agree")
@public
def agree(token: str) -> ResponseReturnValue:
    _as_contact(token, contacts.agree, must_have_agreed=False)
    return _back(token, "Thank you. You can change your mind here at any time.")


@blueprint.post("/updates/<token>/preferences")
@public
def save(token: str) -> ResponseReturnValue:
    known, author = _named_by(token)
    with services().store.reading(store.system(author.household_id)) as act:
        form = UpdatesForm.of(act, address_book.reader(known))

    def keep(act: Act, contact: Contact) -> None:
        contact.time_zone = members.checked_zone(form.time_zone.data)
        form.save(act, address_book.reader(contact))

    if form.validate_on_submit():
        with form.showing_refusals():
            _as_contact(token, keep)
            return _back(token, form.confirmation)
    return _page(token, form=form)


@blueprint.post("/updates/<token>/services")
@public
def add_service(token: str) -> ResponseReturnValue:
    form = ServiceForm()
    if form.validate_on_submit():
        with form.showing_refusals():
            form.check()
            _as_contact(token, lambda act, contact: form.save(act, address_book.reader(contact)))
            return _back(token, f"{form.label} has been added.")
    return _page(token, service_form=form)


@blueprint.post("/updates/<token>/<destination_id>/remove")
@public
def remove_service(token: str, destination_id: str) -> ResponseReturnValue:
    _as_contact(token, lambda act, who: destinations.remove(act.session, who.id, destination_id))
    return _back(token, "It has been removed.")


@blueprint.post("/updates/<token>/alerts/<alert_id>/on-it")
@public
def on_it(token: str, alert_id: str) -> ResponseReturnValue:
    told = _as_contact(
        token, lambda act, who: alerts.on_it(act, address_book.reader(who), alert_id)
    )
    return _back(token, told.sentence)


@blueprint.post("/updates/<token>/alerts/<alert_id>/all-clear/<any(spoke, saw, heard):evidence>")
@public
def all_clear(token: str, alert_id: str, evidence: alerts.Evidence) -> ResponseReturnValue:
    told = _as_contact(
        token, lambda act, who: alerts.all_clear(act, address_book.reader(who), alert_id, evidence)
    )
    return _back(token, told.sentence)


def _page(
    token: str, form: UpdatesForm | None = None, service_form: ServiceForm | None = None
) -> str:
    contact, author = _named_by(token)
    person = address_book.reader(contact)
    with services().store.reading(store.system(author.household_id)) as act:
        return render_template(
            "care/updates.html",
            base=url_for(".updates", token=token),
            person=person,
            author=author.name,
            alerts=alerts.shown_to(act, person),
            form=form or UpdatesForm.of(act, person, formdata=None),
            **delivery_forms.channels_of(act, person, service_form),
        )


def _named_by(token: str) -> tuple[Contact, Member]:
    """Return the contact whose link this is, and the member who added them."""
    with services().db.read() as session:
        contact = session.get(Contact, destinations.recipient_of(services().key, token) or "")
        author = session.get(Member, contact.author_id) if contact else None
    if contact is None or author is None or not author.has_account:
        abort(404, LINK_IS_DEAD)
    return contact, author


def _as_contact(
    token: str, rule: Callable[[Act, Contact], T], *, must_have_agreed: bool = True
) -> T:
    """Change the household on the word of the link, which is all that a contact has."""
    known, author = _named_by(token)

    def apply(act: Act) -> T:
        contact = act.session.get(Contact, known.id)
        if contact is None or (must_have_agreed and contact.consent != Consent.AGREED):
            abort(404, LINK_IS_DEAD)
        return rule(act, contact)

    return services().store.change(store.system(author.household_id), "contact's choice", apply)


def _back(token: str, message: str) -> ResponseReturnValue:
    return done(message, url_for(".updates", token=token))
