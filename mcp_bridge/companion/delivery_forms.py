"""The forms for how someone is reached, which a member and a contact with no account share."""

from typing import Any, Self

from wtforms import BooleanField, SelectChoice, StringField
from wtforms.validators import InputRequired

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.companion import filters
from mcp_bridge.companion.context import services
from mcp_bridge.companion.editing_form import EditingForm
from mcp_bridge.companion.fields import ClockField
from mcp_bridge.companion.forms import CheckboxesField, Form, trimmed
from mcp_bridge.delivery import destinations
from mcp_bridge.delivery.channels import apprise
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import disclosures, sharing_warnings, summary
from mcp_bridge.household.care.address_book import Reader


class PreferencesForm(EditingForm):
    quiet_from = ClockField("Quiet from")
    quiet_until = ClockField("Quiet until", closes=True, overnight=True)
    urgent_breaks_quiet = BooleanField(
        "Let urgent ones through",
        description="Such as a task that needs cover, or a request that cannot wait until morning.",
    )
    holds_alerts = BooleanField(
        "Hold alerts too",
        description="A missed check-in, “please ring me” or a call for help would then wait until "
        "your quiet hours end. Anyone who relies on you for these is told.",
    )
    wanted = CheckboxesField(
        "When people share news with me, send",
        choices=[SelectChoice(*each) for each in disclosures.TOPICS.items()],
    )
    weekly_email = BooleanField("A summary by email on Sunday evenings")
    by_email = BooleanField(
        "Send everything by email as well",
        description="Without this, email is used only when nothing else works.",
    )

    @classmethod
    def of(cls, act: Act, person: Reader, **options: Any) -> Self:
        """Return the form, starting from what `person` has saved."""
        wishes = summary.wishes(act, person)
        return cls(
            obj=destinations.preferences(act.session, person.id),
            wanted=[topic for topic in disclosures.TOPICS if topic not in wishes.declined],
            weekly_email=wishes.weekly_email,
            time_zone=person.time_zone,
            **options,
        )

    @property
    def confirmation(self) -> str:
        """Return what to say once it is saved, with the quiet hours as they were understood."""
        start, end = self.quiet_from.data, self.quiet_until.data
        if start is None or end is None:
            return "Your choices are saved."
        alerts = "Alerts wait too." if self.holds_alerts.data else "Alerts still come at once."
        hours = f"from {filters.clock(start)} to {filters.clock(end)}"
        return f"Your choices are saved. Messages wait {hours}. {alerts}"

    def save(self, act: Act, person: Reader) -> None:
        start, end = self.quiet_from.data, self.quiet_until.data
        if (start is None) != (end is None):
            empty = "quiet_from" if start is None else "quiet_until"
            raise Refusal("invalid", "Give both times, or neither.", field=empty)
        with sharing_warnings.watching_choices(act, person):
            destinations.choose(
                act.session,
                person,
                act.now,
                quiet_hours=None if start is None or end is None else (start, end),
                urgent_breaks_quiet=self.urgent_breaks_quiet.data,
                holds_alerts=self.holds_alerts.data,
                # Someone who has only email cannot turn it off.
                by_email=self.by_email.data or not destinations.of(act.session, person.id),
            )
            summary.set_wishes(act, person, self.wanted.data or [], self.weekly_email.data)


class DigestForm(EditingForm):
    wants_digest = BooleanField(
        "Send me a morning digest",
        description="Your day, what waits for you, what nobody has and what is overdue. "
        "None is sent when there is nothing to say.",
    )
    digest_at = ClockField(
        "Send it at", [InputRequired("Give a time for the digest, such as 7am.")]
    )
    routine_reminders = BooleanField(
        "Also remind me before each repeating task",
        description="Without this, a repeating task that the digest has listed gets no reminder. "
        "Tick it for things such as tablets.",
    )


class ServiceForm(Form):
    url = StringField("The service's Apprise address", filters=[trimmed])

    def check(self) -> None:
        """Refuse an address that is not allowed. It can be slow, so hold no transaction open."""
        self.label, self.address = apprise.checked(services().settings, self.url.data or "")

    def save(self, act: Act, person: Reader) -> None:
        key, label, address = services().key, self.label, self.address
        destinations.add(
            act.session,
            key,
            person.id,
            kind=apprise.KIND,
            label=label,
            address=address,
            now=act.now,
        )


def channels_of(act: Act, person: Reader, form: ServiceForm | None) -> dict[str, Any]:
    """Return the values that the macros in `notifications/parts.html` show."""
    return {
        "destinations": destinations.of(act.session, person.id),
        "email_problem": destinations.email_problem(act.session, person.id),
        "schemes": apprise.schemes(services().settings),
        "service_form": form or ServiceForm(formdata=None),
    }
