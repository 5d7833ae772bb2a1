"""What a dialog has to hand during one turn."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any
from zoneinfo import ZoneInfo

from mcp_bridge.common.mcp_client import CallFailed
from mcp_bridge.contract.household import HouseholdView
from mcp_bridge.language.meaning import Meaning
from mcp_bridge.skill.bridge import Bridge, Refused, Result
from mcp_bridge.skill.memory import Heard, Memory
from mcp_bridge.skill.replies import Confirmation
from mcp_bridge.skill.speech.emergency import number_to_dial

REQUEST_INTENT = "AskIntent"


@dataclass
class Turn:
    bridge: Bridge
    memory: Memory
    heard: Heard | None  # None at launch.
    locale: str
    may_be_someone_else: bool  # A shared Echo that did not recognise the voice.
    device_zone: Callable[[], ZoneInfo | None]

    def read(self, tool: str, result: type[Result], /, **arguments: Any) -> Result:
        return self.bridge.read(tool, result, **arguments)

    def write(self, tool: str, result: type[Result], /, **arguments: Any) -> Result:
        return self.bridge.write(tool, result, **arguments)

    @cached_property
    def household(self) -> HouseholdView:
        return self._get_household(brief=None)

    @cached_property
    def outline(self) -> HouseholdView:
        """At least the people, the time and the speaker's own open tasks.

        A new request needs no more, so it is spared the full read that most dialogs go on to use.
        """
        is_request = self.heard is not None and self.heard.name == REQUEST_INTENT
        return self._get_household(brief=True) if is_request else self.household

    @cached_property
    def now(self) -> datetime:
        """The household's clock, in the zone where the speaker is."""
        household = self.outline
        return household.now.astimezone(self.device_zone() or ZoneInfo(household.time_zone))

    @property
    def me(self) -> str:
        return self.memory.member or self.outline.me.name

    @property
    def previous(self) -> Meaning | None:
        return self.memory.meaning

    @property
    def interrupted(self) -> Confirmation | None:
        """The read-back that this sentence cut across instead of answering."""
        return self.memory.confirmation

    @property
    def has_offered_help(self) -> bool:
        """Return True if the open question is "Do you need help now?"."""
        return self.interrupted is not None and self.interrupted.unsure is not None

    def emergency_number(self) -> str:
        """Return the household's number, or the locale's if the server does not give it."""
        if not self.memory.member:
            with suppress(CallFailed, Refused):
                self._get_household(brief=True)
        return number_to_dial(self.memory.emergency_number, self.locale)

    def _get_household(self, *, brief: bool | None) -> HouseholdView:
        household = self.read("get_household", HouseholdView, brief=brief)
        self.memory.emergency_number = household.emergency_number
        self.memory.member = household.me.name
        return household
