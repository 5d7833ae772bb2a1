"""Arguments that several tools take, described once."""

from datetime import date, datetime
from typing import Annotated

from pydantic import BeforeValidator, Field, TypeAdapter

from mcp_bridge.contract.common import Repeat

_ID = Field(max_length=64, pattern=r"^[\w-]*$")
_TITLE = Field(description="What is to be done, such as 'bring the package in'. 200 characters.")


def _date_if_bare(value: object) -> object:
    """Keep "2027-03-12" a date, which pydantic would read as midnight."""
    is_bare = isinstance(value, str) and len(value.strip()) <= len("2027-03-12")
    return TypeAdapter(date).validate_python(str(value).strip()) if is_bare else value


Id = Annotated[str, _ID]
HandoffId = Annotated[Id, Field(description="A handoff's id, from list_handoffs.")]
TaskId = Annotated[Id, Field(description="A task's id, from get_household or list_tasks.")]
Title = Annotated[str, _TITLE]
NewTitle = Annotated[str | None, _TITLE]
Start = Annotated[
    datetime | None,
    Field(description="ISO 8601. With no offset, it is in the member's own time zone."),
]
StartOrDay = Annotated[
    datetime | date | None,
    BeforeValidator(_date_if_bare),
    Field(description="ISO 8601, by default in the member's own time zone. A bare date is `day`."),
]
Day = Annotated[date | None, Field(description="For a task with a day and no time.")]
About = Annotated[
    list[str] | None,
    Field(max_length=40, description="Whom it is for, by name. Default: whoever the title names."),
]
Minutes = Annotated[int | None, Field(description="How long it takes.")]
PlaceName = Annotated[str | None, Field(description="A place's name, known or new.")]
Repeats = Annotated[Repeat | None, Field(description="Makes a series, first at `start` or `day`.")]
WholeSeries = Annotated[bool, Field(description="For a repeating task: all of it from now on.")]
