"""Calls Alexa's Reminders API, with the token that came with the request."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import date, datetime, time
from typing import Any
from urllib.parse import quote

import httpx2
from ask_sdk_core.handler_input import HandlerInput
from ask_sdk_model.interfaces.connections import SendRequestDirective

from mcp_bridge.skill.device.request import system_of
from mcp_bridge.skill.device.zone import ALEXA_APIS

PERMISSION = "alexa::alerts:reminders:skill:readwrite"
PATH = "/v1/alerts/reminders"
WAIT_SECONDS = 1.5
_DAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")

log = logging.getLogger(__name__)
_stand_in: ContextVar[httpx2.BaseTransport | None] = ContextVar("stand_in", default=None)


@contextmanager
def answered_by(transport: httpx2.BaseTransport | None) -> Iterator[None]:
    """Let the simulator answer in Amazon's place, on this thread, during the block."""
    previous = _stand_in.set(transport)
    try:
        yield
    finally:
        _stand_in.reset(previous)


class NotDone(Exception):
    """Amazon refused, with `status` and its own `code`. With no status, it did not answer."""

    def __init__(self, status: int | None = None, code: str = "") -> None:
        self.status, self.code = status, code


@dataclass(frozen=True)
class RemindersApi:
    """The reminders of one Amazon account."""

    address: str
    account: str
    token: str = field(repr=False)

    def create(
        self,
        text: str,
        locale: str,
        now: datetime,
        at: datetime,
        weekdays: list[int],
        last_day: date | None,
    ) -> str:
        """Set a reminder, which repeats on any `weekdays`, and return Amazon's token for it."""
        trigger: dict[str, Any] = {"type": "SCHEDULED_ABSOLUTE", "timeZoneId": str(at.tzinfo)}
        if weekdays:
            days = ",".join(_DAYS[day] for day in sorted(weekdays))
            often = "DAILY" if len(weekdays) == len(_DAYS) else f"WEEKLY;BYDAY={days}"
            rule = f"FREQ={often};BYHOUR={at.hour};BYMINUTE={at.minute};BYSECOND=0;INTERVAL=1;"
            trigger["recurrence"] = {"startDateTime": _local(at), "recurrenceRules": [rule]}
            if last_day:
                trigger["recurrence"]["endDateTime"] = _local(datetime.combine(last_day, time.max))
        else:
            trigger["scheduledTime"] = _local(at)
        body = {
            "requestTime": _local(now),
            "trigger": trigger,
            "alertInfo": {"spokenInfo": {"content": [{"locale": locale, "text": text}]}},
            "pushNotification": {"status": "DISABLED"},  # The account's phone may be a relative's.
        }
        return str(self._call("POST", PATH, body).json()["alertToken"])

    def delete(self, alert_token: str) -> bool:
        """Return True if the reminder is gone, even if its owner had deleted it already."""
        try:
            self._call("DELETE", f"{PATH}/{quote(alert_token, safe='')}")
        except NotDone as failure:
            return failure.status == 404
        return True

    def _call(self, method: str, path: str, body: object = None) -> httpx2.Response:
        headers = {"Authorization": f"Bearer {self.token}"}
        try:
            with httpx2.Client(transport=_stand_in.get(), timeout=WAIT_SECONDS) as http:
                answer = http.request(method, self.address + path, json=body, headers=headers)
        except httpx2.HTTPError as error:
            log.warning("Alexa's Reminders API did not answer: %s", type(error).__name__)
            raise NotDone from None
        if not answer.is_success:
            log.warning("Alexa's Reminders API answered with status %s", answer.status_code)
            # For a missing permission Amazon's reference gives 401, but its SDK lists only 403.
            has_a_cause = any(each in answer.text for each in ("DEVICE_", "MAX_REMINDERS"))
            is_forbidden = answer.status_code == 403 and not has_a_cause
            raise NotDone(401 if is_forbidden else answer.status_code, answer.text)
        return answer


def api_for(handler_input: HandlerInput) -> RemindersApi | None:
    """Return the API, or None if the request did not come from a device that has one."""
    system = system_of(handler_input)
    address, account = system.api_endpoint, system.user and system.user.user_id
    is_known = address in ALEXA_APIS.values() or _stand_in.get() is not None
    if address and is_known and account and system.api_access_token:
        return RemindersApi(address, account, system.api_access_token)
    return None


def ask_permission(token: str) -> SendRequestDirective:
    """Return the directive that has Alexa ask. `token` comes back with the answer."""
    payload: dict[str, object] = {
        "@type": "AskForPermissionsConsentRequest",
        "@version": "2",
        "permissionScopes": [{"permissionScope": PERMISSION, "consentLevel": "ACCOUNT"}],
    }
    return SendRequestDirective("AskFor", payload, token)


def _local(moment: datetime) -> str:
    return f"{moment:%Y-%m-%dT%H:%M:%S}.000"
