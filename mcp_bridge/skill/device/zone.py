"""Reads the time zone that an Echo is set to from Alexa's settings API."""

import logging
from urllib.parse import quote
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import httpx2
from ask_sdk_core.handler_input import HandlerInput

from mcp_bridge.skill.device.request import session_of, system_of

ALEXA_APIS = {
    "NA": "https://api.amazonalexa.com",
    "EU": "https://api.eu.amazonalexa.com",
    "FE": "https://api.fe.amazonalexa.com",
}
# For each of connecting, writing and reading. The SDK's own client would wait for ever.
WAIT_SECONDS = 0.5
_ATTRIBUTE = "device_zone"

log = logging.getLogger(__name__)


def time_zone(handler_input: HandlerInput) -> ZoneInfo | None:
    """Return the Echo's zone, or None if Alexa does not say. Alexa is asked once a session."""
    remembered = session_of(handler_input)
    if _ATTRIBUTE not in remembered:
        remembered[_ATTRIBUTE] = _ask_alexa(handler_input)
    try:
        return ZoneInfo(remembered[_ATTRIBUTE])
    except (ZoneInfoNotFoundError, ValueError, TypeError, OSError):
        return None


def _ask_alexa(handler_input: HandlerInput) -> str:
    system = system_of(handler_input)
    device_id, api = system.device.device_id if system.device else None, system.api_endpoint or ""
    if not (device_id and system.api_access_token and api in ALEXA_APIS.values()):
        return ""
    try:
        answer = httpx2.get(
            f"{api}/v2/devices/{quote(device_id, safe='')}/settings/System.timeZone",
            headers={"Authorization": f"Bearer {system.api_access_token}"},
            timeout=WAIT_SECONDS,
        )
        return str(answer.raise_for_status().json())
    except (httpx2.HTTPError, ValueError) as error:
        log.warning("Alexa did not give the device's time zone: %s", type(error).__name__)
        return ""
