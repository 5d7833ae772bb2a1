"""Arguments that several tools take, described once."""

from datetime import datetime
from typing import Annotated

from pydantic import Field

from mcp_bridge.contract.common import Repeat

_ID = Field(max_length=64, pattern=r"^[\w-]*$")
_TITLE = Field(description="What is to be done, such as 'bring the package in'. 200 characters.")

Id = Annotated[str, _ID]
HandoffId = Annotated[Id, Field(description="A handoff's id, from list_handoffs.")]
TaskId = Annotated[Id, Field(description="A task's id, from get_household.")]
Title = Annotated[str, _TITLE]
NewTitle = Annotated[str | None, _TITLE]
Start = Annotated[
    datetime | None,
    Field(description="ISO 8601. With no offset, it is in the member's own time zone."),
]
Minutes = Annotated[int | None, Field(description="How long it takes.")]
PlaceName = Annotated[str | None, Field(description="A place's name, known or new.")]
Repeats = Annotated[Repeat | None, Field(description="Makes a series, first at `start`.")]
WholeSeries = Annotated[bool, Field(description="For a repeating task: all of it from now on.")]
