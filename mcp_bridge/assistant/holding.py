"""A model's write waits for the member's yes, which is asked for in our words, not the model's."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import TypedDict
from zoneinfo import ZoneInfo

from mcp_bridge.assistant.model import Json
from mcp_bridge.common.mcp_client import CallFailed, KeptClient
from mcp_bridge.common.wording import day, listed, spoken_clock
from mcp_bridge.skill.speech.conversation import IS_THAT_RIGHT
from mcp_bridge.skill.speech.phrases import quoted

# These only draft, put a card on the page, or need no yes by voice either. Any other write waits.
RUN_AT_ONCE = frozenset(
    (
        *("create_handoff", "propose_transfer", "preview_handoff", "send_invitation"),
        *("propose_change", "undo_last_plan", "commit_plan", "propose_notify"),
        *("check_in", "stop_telling", "asked_for_help"),
    )
)


class Held(TypedDict):
    name: str
    arguments: Json
    key: str  # Chosen now, so that two presses of Yes make one change.


def read_back(held: list[Held], client: KeptClient, token: str, zone: ZoneInfo) -> str:
    """Every argument of every call, with what each ID stands for."""
    try:
        household = client.call(token, "get_household", {}).data
        names = dict(_names_of_ids(household, client.call(token, "get_status", {}).data, zone))
    except CallFailed:
        names = {}
    calls = map(_Wording(names, zone).call, held)
    return f"Not done yet: {'; then '.join(calls)}. {IS_THAT_RIGHT}"


@dataclass(frozen=True)
class _Wording:
    names: dict[str, str]
    zone: ZoneInfo

    def call(self, call: Held) -> str:
        return f"{call['name'].replace('_', ' ')}: {self._value(call['arguments'])}".rstrip(": ")

    def _value(self, value: object) -> str:
        match value:
            case bool():
                return "yes" if value else "no"
            case str():
                return self.names.get(value) or _moment(value, self.zone) or quoted(value)
            case list():
                return listed(map(self._value, value))
            case dict():
                given = ((name, item) for name, item in value.items() if item is not None)
                return ", ".join(f"{_label(name)} {self._value(item)}" for name, item in given)
        return str(value)


def _names_of_ids(household: Json, status: Json, zone: ZoneInfo) -> Iterator[tuple[str, str]]:
    for kind in ("earlier", "tasks", "paused", "handoffs"):
        for item in household.get(kind, ()):
            when = f" on {_moment(item['start'], zone)}" if item["start"] else ""
            for key in filter(item.get, ("id", "proposal_id")):
                yield item[key], quoted(item["title"]) + when
    for message in status.get("unsent", ()):
        for key in ("id", "proposal_id"):
            yield message[key], f"{quoted(message['text'])} to {listed(message['recipients'])}"
    for alert in status.get("alerts", ()):
        yield alert["id"], f"about {alert['about']}"


def _moment(text: str, zone: ZoneInfo) -> str | None:
    """An ISO date or time as it is on the member's clock, or None for any other text."""
    try:
        moment = datetime.fromisoformat(text)
        moment = moment.astimezone(zone) if moment.tzinfo else moment
    except (ValueError, OverflowError):
        return None
    dated = f"{day(moment)} {moment.year}"
    return f"{dated} at {spoken_clock(moment)}" if len(text) > len("2027-03-08") else dated


def _label(argument: str) -> str:
    return argument.removesuffix("_ids").removesuffix("_id").replace("_", " ")
