"""Stands in for Alexa's Reminders API for one account, with Amazon's documented refusals."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import islice, pairwise
from uuid import uuid4
from zoneinfo import ZoneInfo

import httpx2
from dateutil.rrule import rrulestr
from pydantic import BaseModel

from mcp_bridge.alexa.simulator.reply import Json
from mcp_bridge.skill.device.reminders import PATH

ADDRESS = "https://api.simulator.invalid"
IN_SESSION, OUT_OF_SESSION = "simulated-in-session", "simulated-out-of-session"
MOST = 500
_RULE_PARTS = {"FREQ", "BYMONTHDAY", "BYDAY", "BYHOUR", "BYMINUTE", "BYSECOND", "INTERVAL"}
_FREQUENCIES = ("DAILY", "WEEKLY", "MONTHLY", "YEARLY")


class _Refused(Exception):
    def __init__(self, status: int, code: str) -> None:
        self.answer = httpx2.Response(status, json={"code": code, "message": code})


class Reminder(BaseModel):
    text: str
    zone: str
    first: datetime  # This and `last` are on the wall clock of `zone`.
    last: datetime | None = None
    rules: list[str] = []
    quiet_until: datetime  # It has sounded for every time up to this.

    def times(self, until: datetime) -> list[datetime]:
        """Return when it sounds after `quiet_until`, up to `until`."""
        zone = ZoneInfo(self.zone)
        first = self.first.replace(tzinfo=zone)
        until = min(until, self.last.replace(tzinfo=zone)) if self.last else until
        repeats = (rrulestr(rule, dtstart=first).between(first, until, True) for rule in self.rules)
        times = [each for some in repeats for each in some] if self.rules else [first]
        return sorted(each for each in times if self.quiet_until < each <= until)


class Account(BaseModel):
    is_allowed: bool = False
    reminders: dict[str, Reminder] = {}


@dataclass
class Reminders:
    now: Callable[[], datetime]
    account: Account = field(default_factory=Account)

    def sound(self) -> list[str]:
        """Return what the Echo has said unasked since this was last called, in order."""
        now, said = self.now(), []
        for token, reminder in list(self.account.reminders.items()):
            times = reminder.times(now)
            said += [(each, f"Reminder: {reminder.text}") for each in times]
            reminder.quiet_until = now
            if times and not reminder.rules:
                del self.account.reminders[token]
        return [text for _, text in sorted(said)]

    def answer(self, request: httpx2.Request) -> httpx2.Response:
        try:
            return self._answer(request)
        except _Refused as refusal:
            return refusal.answer

    def _answer(self, request: httpx2.Request) -> httpx2.Response:
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        _require(token in (IN_SESSION, OUT_OF_SESSION), "INVALID_BEARER_TOKEN", 401)
        _require(self.account.is_allowed, "UNAUTHORIZED", 401)
        held = self.account.reminders
        if request.method == "DELETE":
            _require(held.pop(request.url.path.removeprefix(f"{PATH}/"), None), "NOT_FOUND", 404)
            return httpx2.Response(200)
        _require((request.method, request.url.path) == ("POST", PATH), "NOT_FOUND", 404)
        _require(token == IN_SESSION, "NOT_IN_SESSION", 401)
        _require(len(held) < MOST, "MAX_REMINDERS_EXCEEDED", 403)
        alert_token = str(uuid4())
        held[alert_token] = _read(json.loads(request.content), self.now())
        return httpx2.Response(201, json={"alertToken": alert_token, "status": "ON"})


def _require(condition: object, code: str, status: int = 400) -> None:
    if not condition:
        raise _Refused(status, code)


def _wall_time(text: object, code: str) -> datetime:
    try:
        return datetime.strptime(str(text).partition(".")[0], "%Y-%m-%dT%H:%M:%S")  # noqa: DTZ007
    except ValueError:
        raise _Refused(400, code) from None


def _read(body: Json, now: datetime) -> Reminder:
    """Return the reminder in a request. Only the absolute kind, with a zone, is simulated."""
    _wall_time(body.get("requestTime"), "INVALID_REQUEST_TIME_FORMAT")
    content = body.get("alertInfo", {}).get("spokenInfo", {}).get("content") or [{}]
    _require(content[0].get("locale") and content[0].get("text"), "INVALID_ALERT_INFO")
    trigger = body.get("trigger", {})
    is_absolute = trigger.get("type") == "SCHEDULED_ABSOLUTE" and "offsetInSeconds" not in trigger
    _require(is_absolute, "INVALID_TRIGGER")
    try:
        zone = ZoneInfo(trigger["timeZoneId"])
    except (KeyError, ValueError):
        raise _Refused(400, "INVALID_TRIGGER_TIME_ZONE") from None
    repeat, bad_time = trigger.get("recurrence", {}), "INVALID_TRIGGER_SCHEDULED_TIME_FORMAT"
    reminder = Reminder(
        text=content[0]["text"],
        zone=zone.key,
        first=_wall_time(repeat.get("startDateTime") or trigger.get("scheduledTime"), bad_time),
        last=_wall_time(repeat["endDateTime"], bad_time) if "endDateTime" in repeat else None,
        rules=[rule.rstrip(";") for rule in repeat.get("recurrenceRules", [])],
        quiet_until=now,
    )
    _require(reminder.first.replace(tzinfo=zone) > now, "TRIGGER_SCHEDULED_TIME_IN_PAST")
    _require(reminder.rules or not repeat, "INVALID_TRIGGER_RECURRENCE")
    for rule in reminder.rules:
        _check_rule(rule, reminder.first, content[0]["locale"])
    return reminder


def _check_rule(rule: str, first: datetime, locale: str) -> None:
    parts = {name: value for name, _, value in (part.partition("=") for part in rule.split(";"))}
    is_supported = parts.keys() <= _RULE_PARTS and parts.get("FREQ") in _FREQUENCIES
    _require(is_supported, "UNSUPPORTED_TRIGGER_RECURRENCE")
    try:
        times = list(islice(rrulestr(rule, dtstart=first), 25))
    except ValueError:
        raise _Refused(400, "INVALID_TRIGGER_RECURRENCE") from None
    least = timedelta(hours=1 if locale == "en-US" else 4)
    are_apart = all(later - earlier >= least for earlier, later in pairwise(times))
    _require(are_apart, "UNSUPPORTED_TRIGGER_RECURRENCE_INTERVAL")
