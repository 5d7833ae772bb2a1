"""The parts that many tools' arguments and results share."""

from datetime import date
from typing import Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, model_validator

Weekday = Literal["MO", "TU", "WE", "TH", "FR", "SA", "SU"]


class Result(BaseModel):
    sentence: str = Field(description="What happened, fit to be spoken. It never overclaims.")


class Refused(Result):
    """The structured content of any result with `isError` set."""

    model_config = ConfigDict(extra="allow")

    code: str = Field(description="Stable, such as approval_required, not_found or wrong_stage.")
    approval_url: str | None = None
    proposal_id: str | None = None
    choices: list[str] = Field(default=[], description="The names that an unclear one may mean.")


class Repeat(BaseModel):
    """A repeat at the local time of its first occurrence, whatever the clocks do."""

    every: Literal["day", "week", "month"]
    interval: int = Field(default=1, ge=1, le=12, description="2 is every other one.")
    weekdays: list[Weekday] = Field(
        default=[], max_length=7, description="For a weekly repeat; empty is the first one's day."
    )
    last_day: date | None = Field(default=None, description="Included. Null goes on for good.")

    @model_validator(mode="after")
    def _weekdays_are_weekly(self) -> Self:
        if self.weekdays and self.every != "week":
            raise ValueError("weekdays go only with a weekly repeat")
        self.weekdays = [code for code in get_args(Weekday) if code in self.weekdays]
        return self

    def with_weekday_moved(self, was: date, day: date) -> Self:
        """Return the repeat with `day`'s weekday in place of `was`'s, unless it has that one."""
        old, new = (get_args(Weekday)[each.weekday()] for each in (was, day))
        if self.every != "week" or new in self.weekdays:
            return self
        others = [code for code in self.weekdays if code != old]
        return self.model_validate(dict(self) | {"weekdays": [*others, new]})
