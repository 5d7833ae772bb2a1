"""The forms that describe a household and its people."""

import re

from wtforms import BooleanField, EmailField, RadioField, StringField
from wtforms.validators import InputRequired

from mcp_bridge.companion.fields import ZoneField
from mcp_bridge.companion.forms import CheckboxesField, Form
from mcp_bridge.household.models import Role
from mcp_bridge.household.people import Details

ROLES = {
    Role.MEMBER: "Member: asks, accepts and sees the family’s tasks",
    Role.ORGANISER: "Organiser: a member who also adds and removes people",
    Role.HELPER: "Helper: sees only their own tasks, like a paid carer",
    Role.CHILD: "Child: has no account",
    Role.NEIGHBOUR: "Neighbour or friend: has no account",
}
COMMAS = re.compile("[,，、،]")


def text_field(label: str, hint: str = "", **attributes: str) -> StringField:
    return StringField(
        label, description=hint, filters=[lambda typed: typed or ""], render_kw=attributes
    )


def address_field(label: str, hint: str = "", *, own: bool = True) -> EmailField:
    attributes = {"autocomplete": "email" if own else "off", "spellcheck": "false"}
    return EmailField(
        label, description=hint, filters=[lambda typed: typed or ""], render_kw=attributes
    )


class HouseholdForm(Form):
    household = text_field("What to call your household", "Such as The Okafors, or Mum’s circle.")
    time_zone = ZoneField()
    emergency_number = text_field(
        "Emergency number (optional)",
        "Such as 999 or 911. Alexa tells anyone who cries for help to call it.",
        inputmode="tel",
        class_="short",
    )


class SetUpForm(HouseholdForm):
    name = text_field("Your name", "As your family says it.", autocomplete="given-name")
    email = address_field("Your email address", "We send a link to check that it is yours.")


class PersonForm(Form):
    name = text_field("Name", "As the family says it.", autocomplete="off")
    role = RadioField(
        "Role",
        [InputRequired("Choose a role.")],
        choices={role.value: label for role, label in ROLES.items()},
        default=Role.MEMBER,
    )
    nicknames = text_field("Also called (optional)", "With commas between, such as Mum, Gran.")
    time_zone = ZoneField()
    takes_tasks = BooleanField("Is asked when someone says “can anyone…”", default=True)
    drives = BooleanField("Drives", default=True)
    nearby = BooleanField("Lives near enough to come in person", default=True)
    collectors = CheckboxesField(
        "Who may collect them", description="Tick nobody if anyone nearby may.", choices={}
    )

    def details(self) -> Details:
        return Details(
            name=self.name.data,
            nicknames=[each for each in COMMAS.split(self.nicknames.data) if each.strip()],
            time_zone=self.time_zone.data,
            role=Role(self.role.data),
            takes_tasks=self.takes_tasks.data,
            drives=self.drives.data,
            nearby=self.nearby.data,
            collectors=self.collectors.data,
        )


class NewPersonForm(PersonForm):
    email = address_field(
        "Their email address (optional)",
        "We email them an invitation. Leave it empty to use a link or QR code, "
        "or if they have no email.",
        own=False,
    )


class InvitationForm(Form):
    email = address_field("Their email address", own=False)


class AddressForm(Form):
    email = address_field("Your email address")
