"""The forms that describe a household and its people."""

import re
from collections.abc import Callable
from dataclasses import replace

from wtforms import BooleanField, EmailField, RadioField, StringField
from wtforms.validators import InputRequired

from mcp_bridge.companion.context import services
from mcp_bridge.companion.editing_form import EditingForm
from mcp_bridge.companion.fields import ZoneField
from mcp_bridge.companion.forms import CheckboxesField, Form, checked_by
from mcp_bridge.coordinator import signing_in
from mcp_bridge.household import addresses, members, people
from mcp_bridge.household.models import Member, Role
from mcp_bridge.household.people import MemberDetails

ROLES = {
    Role.MEMBER: "Member: asks, accepts and sees the family’s tasks",
    Role.ORGANISER: "Organiser: a member who also adds and removes people",
    Role.HELPER: "Helper: sees only their own tasks, like a paid carer",
    Role.CHILD: "Child: has no account",
    Role.NEIGHBOUR: "Neighbour or friend: has no account",
}
COMMAS = re.compile("[,，、،]")


def text_field(
    label: str, hint: str = "", check: Callable[[str], object] = str, **attributes: str
) -> StringField:
    return StringField(
        label,
        [checked_by(check)],
        description=hint,
        filters=[lambda typed: typed or ""],
        render_kw=attributes,
    )


def address_field(
    label: str, hint: str = "", check: Callable[[str], object] = str, *, own: bool = True
) -> EmailField:
    return EmailField(
        label,
        [checked_by(check)],
        description=hint,
        filters=[lambda typed: typed or ""],
        render_kw={"autocomplete": "email" if own else "off", "spellcheck": "false"},
    )


def checked_name(typed: str) -> str:
    return members.checked_name(typed, others=())


def _nicknames(typed: str) -> list[str]:
    return members.checked_nicknames(each for each in COMMAS.split(typed) if each.strip())


def _address_if_any(typed: str) -> str:
    return typed.strip() and addresses.checked(typed)


def _address_if_asked(typed: str) -> str:
    return addresses.checked(typed) if signing_in.can_mail(services()) else typed


class HouseholdForm(EditingForm):
    household = text_field(
        "What to call your household",
        "Such as The Okafors, or Mum’s circle.",
        members.checked_household_name,
    )
    time_zone = ZoneField()
    emergency_number = text_field(
        "Emergency number (optional)",
        "Such as 999 or 911. Alexa tells anyone who cries for help to call it.",
        people.checked_emergency_number,
        inputmode="tel",
        class_="short",
    )


class SetUpForm(HouseholdForm):
    name = text_field(
        "Your name", "As your family says it.", checked_name, autocomplete="given-name"
    )
    email = address_field(
        "Your email address", "We send a link to check that it is yours.", _address_if_asked
    )


class PersonForm(EditingForm):
    name = text_field("Name", "As the family says it.", checked_name, autocomplete="off")
    role = RadioField(
        "Role",
        [InputRequired("Choose a role.")],
        choices={role.value: label for role, label in ROLES.items()},
        default=Role.MEMBER,
    )
    nicknames = text_field(
        "Also called (optional)", "With commas between, such as Mum, Gran.", _nicknames
    )
    time_zone = ZoneField()
    takes_tasks = BooleanField("Is asked when someone says “can anyone…”", default=True)
    drives = BooleanField("Drives", default=True)
    nearby = BooleanField("Lives near enough to come in person", default=True)
    collectors = CheckboxesField(
        "Who may collect them",
        description="Tick nobody if anyone nearby may.",
        choices={},
        validate_choice=False,  # Somebody may have left since the form was opened.
    )
    anyone_collects = BooleanField("Let anyone nearby collect them")

    def details(self) -> MemberDetails:
        return MemberDetails(
            name=self.name.data,
            nicknames=_nicknames(self.nicknames.data),
            time_zone=self.time_zone.data,
            role=Role(self.role.data),
            takes_tasks=self.takes_tasks.data,
            drives=self.drives.data,
            nearby=self.nearby.data,
            collectors=self.collectors.data,
        )

    def applied_to(self, member: Member) -> MemberDetails:
        """Return the details, keeping a list of collectors that was left alone.

        The form does not show those who have left, and dropping them could lift the limit.
        """
        if self.is_changed("collectors") or self.anyone_collects.data:
            return self.details()
        return replace(self.details(), collectors=member.collectors)


class NewPersonForm(PersonForm):
    email = address_field(
        "Their email address (optional)",
        "We email them an invitation. Leave it empty to use a link or QR code, "
        "or if they have no email.",
        _address_if_any,
        own=False,
    )
    helper_takes_tasks = BooleanField(
        "Include this paid carer when someone says “can anyone…”",
        description="That includes errands and school runs. They can always be asked by name.",
    )

    def details(self) -> MemberDetails:
        details = super().details()
        if details.role == Role.HELPER:
            return replace(details, takes_tasks=self.helper_takes_tasks.data)
        return details


class InvitationForm(Form):
    email = address_field("Their email address", own=False)


class AddressForm(Form):
    email = address_field("Your email address")
