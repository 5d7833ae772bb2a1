"""Lights an Echo, through Amazon's Proactive Events API.

The event has a fixed form: "You have one new unread message from Family Relay". Anyone in the
room may hear it, and none of the letter's words are in it.
"""

import logging
from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from urllib.parse import quote

import httpx2

from mcp_bridge.common.clock import real_now
from mcp_bridge.common.settings import Settings
from mcp_bridge.delivery.channels import TIMEOUT_SECONDS, ChannelError, Letter
from mcp_bridge.storage.keys import InstallationKey

EVENT = "AMAZON.MessageAlert.Activated"
TOKEN_URL = "https://api.amazon.com/auth/O2/token"
APIS = {
    "NA": "https://api.amazonalexa.com",
    "EU": "https://api.eu.amazonalexa.com",
    "FE": "https://api.fe.amazonalexa.com",
}
PATHS = {"development": "/v1/proactiveEvents/stages/development", "live": "/v1/proactiveEvents"}
SHOWN_FOR = timedelta(hours=12)
SHOWN_AT_LEAST = timedelta(minutes=6)  # Amazon refuses an expiry under five minutes away.

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class EchoLight:
    client_id: str
    client_secret: str
    user_id: str
    api: str
    path: str

    def send(self, letter: Letter) -> None:
        try:
            with httpx2.Client(timeout=TIMEOUT_SECONDS) as http:
                headers = {"Authorization": f"Bearer {self.token(http, 'alexa::proactive_events')}"}
                answer = http.post(self.api + self.path, json=self._event(letter), headers=headers)
        except httpx2.HTTPError as error:
            raise ChannelError("Amazon could not be reached") from error
        # 409 is for a reference that Amazon has seen: an earlier attempt arrived after all.
        if answer.status_code not in (202, 409):
            raise ChannelError(
                f"Amazon did not take the notification (status {answer.status_code})",
                permanent=answer.status_code in (400, 403),
            )

    def token(self, http: httpx2.Client, scope: str) -> str:
        form = {
            "grant_type": "client_credentials",
            "scope": scope,
            "client_id": self.client_id,
            "client_secret": self.client_secret,
        }
        answer = http.post(TOKEN_URL, data=form)
        if answer.status_code in (400, 401):
            raise ChannelError("Amazon refused this server's Alexa client ID or secret")
        return str(answer.raise_for_status().json()["access_token"])

    def _event(self, letter: Letter) -> dict[str, Any]:
        now = real_now()
        worth_showing = timedelta(seconds=min(letter.seconds_left(), SHOWN_FOR.total_seconds()))
        group = {"creator": {"name": "Family Relay"}, "count": 1}
        return {
            "timestamp": f"{now:%Y-%m-%dT%H:%M:%SZ}",
            "expiryTime": f"{now + max(worth_showing, SHOWN_AT_LEAST):%Y-%m-%dT%H:%M:%SZ}",
            "referenceId": letter.id.replace("_", "~"),  # Amazon allows letters, digits and "~".
            "event": {
                "name": EVENT,
                "payload": {
                    "state": {"status": "UNREAD", "freshness": "NEW"},
                    "messageGroup": group | ({"urgency": "URGENT"} if letter.urgent else {}),
                },
            },
            "localizedAttributes": [],
            "relevantAudience": {"type": "Unicast", "payload": {"user": self.user_id}},
        }


def connect(settings: Settings, key: InstallationKey, address: dict[str, Any]) -> EchoLight:
    if not (settings.alexa_client_id and settings.alexa_client_secret):
        raise ChannelError("this server has no Alexa client ID and secret")
    api = address["api"] if address.get("api") in APIS.values() else APIS[settings.alexa_region]
    secret = settings.alexa_client_secret.get_secret_value()
    path = PATHS[settings.alexa_stage]
    return EchoLight(settings.alexa_client_id, secret, address["user_id"], api, path)


def wake_skill(settings: Settings, key: InstallationKey, address: dict[str, Any]) -> None:
    """Ask Amazon to call the skill for one account with no session, so it can remove reminders.

    A failure is only logged. Whoever asked tells a person if the reminders are still there later.
    """
    if address["api"] not in APIS.values():  # The simulator's reminders are not Amazon's.
        return
    try:
        echo = connect(settings, key, address)
        with httpx2.Client(timeout=TIMEOUT_SECONDS) as http:
            http.post(
                f"{echo.api}/v1/skillmessages/users/{quote(echo.user_id, safe='')}",
                json={"data": {"operation": "remove_stale"}, "expiresAfterSeconds": 3600},
                headers={"Authorization": f"Bearer {echo.token(http, 'alexa:skill_messaging')}"},
            ).raise_for_status()
    except (ChannelError, httpx2.HTTPError) as error:
        log.warning("The skill could not be woken: %s", type(error).__name__)
