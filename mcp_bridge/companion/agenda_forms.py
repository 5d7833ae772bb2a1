"""The forms that choose which days and whose tasks a page shows. They are sent in the address."""

from datetime import date

from flask import request
from wtforms import SelectField

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.companion import context
from mcp_bridge.companion.fields import DayField
from mcp_bridge.companion.forms import CheckboxesField, Form, one_or_more
from mcp_bridge.household import members
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Role
from mcp_bridge.household.tasks.occurrences import FURTHEST_YEARS


class _AddressForm(Form):
    """A form that changes nothing, and so needs no CSRF token."""

    def __init__(self) -> None:
        super().__init__(request.args, meta={"csrf": False})


class BrowseForm(_AddressForm):
    """The day and the person to show. With a fault in either, it is today or everyone."""

    day = DayField("Go to a day")
    person = SelectField("Show", default="", description="Their own tasks, and those about them.")

    def __init__(self, act: Act) -> None:
        super().__init__()
        self.person.choices = {"": "Everyone"} | {m.id: m.name for m in members.present(act)}
        self.validate()
        if self.day.data and abs(self.day.data.year - act.now.year) >= FURTHEST_YEARS:
            self.add_error(f"Choose a day that is less than {FURTHEST_YEARS} years away.", "day")

    @property
    def chosen_day(self) -> date:
        return (not self.day.errors and self.day.data) or context.now().date()

    @property
    def person_id(self) -> str | None:
        return None if self.person.errors else self.person.data or None


class DaysOffForm(_AddressForm):
    children = CheckboxesField("Who is off?", [one_or_more("Tick who is off.")])
    first_day = DayField("First day off")
    last_day = DayField("Last day off", description="Leave it empty for just one day.")

    def __init__(self, act: Act) -> None:
        super().__init__()
        children = (each for each in members.present(act) if each.role == Role.CHILD)
        self.children.choices = {child.id: child.name for child in children}
        if not request.args:
            self.children.data = list(self.children.choices)

    def days(self) -> tuple[date, date]:
        first: date | None = self.first_day.data
        if first is None:
            raise Refusal("needs_day", "Choose the first day off.", field="first_day")
        return first, self.last_day.data or first
