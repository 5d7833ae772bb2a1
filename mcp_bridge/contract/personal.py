"""The results of a personal endpoint. No field could hold the reason for an answer."""

from typing import Literal

from pydantic import AwareDatetime, BaseModel, Field

Status = Literal["free", "busy", "unknown"]


class Answer(BaseModel):
    """Whether a member could take something on for the whole of one window."""

    status: Status
    conditions: list[str] = Field(
        default=[], description='What they chose to publish, such as "needs the car".'
    )


class Window(BaseModel):
    """From `start` up to, but not including, `end`."""

    start: AwareDatetime
    end: AwareDatetime


class FreeWindows(BaseModel):
    """Every moment asked about is in exactly one of the three lists."""

    free: list[Window] = []
    busy: list[Window] = []
    unknown: list[Window] = []
    conditions: list[str] = []
