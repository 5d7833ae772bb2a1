"""Web Push. The browser's push service carries the message, and cannot read it."""

import base64
import json
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from mcp_bridge.common import outbound
from mcp_bridge.common.clock import real_now
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.settings import Settings
from mcp_bridge.delivery.channels import TIMEOUT_SECONDS, ChannelError, Letter
from mcp_bridge.delivery.channels.email import sender
from mcp_bridge.storage.keys import InstallationKey

KIND = "push"
KEPT_SECONDS = 24 * 3600
_SIGNED_FOR_SECONDS = 12 * 3600
# With the longest title and link, this keeps a message in any script within the 4 KB limit.
_BODY_CHARACTERS = 500


@dataclass(frozen=True)
class Push:
    settings: Settings
    key: InstallationKey
    subscription: dict[str, Any]

    def send(self, letter: Letter) -> None:
        from pywebpush import WebPusher  # Slow to import: it brings aiohttp.

        body = letter.body.removeprefix(letter.subject).strip()
        payload = {
            "title": letter.subject[:120],
            "body": body if len(body) <= _BODY_CHARACTERS else body[:_BODY_CHARACTERS] + "…",
            "url": letter.link or f"{self.settings.url}/check-ins",
            "tag": letter.id,
            "urgent": letter.urgent,
        }
        encrypted = WebPusher(self.subscription).encode(
            json.dumps(payload, ensure_ascii=False).encode()
        )
        headers = {
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(int(min(KEPT_SECONDS, letter.seconds_left()))),
            "Urgency": "high" if letter.urgent else "normal",
            **self._vapid_header(),
        }
        status = self._post(encrypted["body"], headers)
        if status in (404, 410):
            raise ChannelError("this device has turned notifications off", permanent=True)
        if status >= 300:
            # Any other refusal is of this server or this message, and the device is still good.
            raise ChannelError(f"the device's push service turned it away (HTTP {status})")

    def _post(self, body: bytes, headers: dict[str, str]) -> int:
        private, endpoint = self.settings.allow_private_addresses, self.subscription["endpoint"]
        try:
            return outbound.post(
                endpoint, body, headers, allow_private=private, seconds=TIMEOUT_SECONDS
            )
        except outbound.AddressRefused as error:
            reason = "its address is not one that this server may reach"
            raise ChannelError(reason, permanent=True) from error
        except outbound.RequestFailed as error:
            raise ChannelError("the device's push service could not be reached") from error

    def _vapid_header(self) -> dict[str, str]:
        from py_vapid import Vapid02

        service, site = urlsplit(self.subscription["endpoint"]), self.settings.url
        claims = {
            "aud": f"{service.scheme}://{service.netloc}",
            "sub": site
            if site.startswith("https:")
            else f"mailto:{sender(self.settings).addr_spec}",
            "exp": int(real_now().timestamp()) + _SIGNED_FOR_SECONDS,
        }
        header: dict[str, str] = Vapid02(_signing_key(self.key), {"no-strict": True}).sign(claims)
        return header


def connect(settings: Settings, key: InstallationKey, address: dict[str, Any]) -> Push:
    return Push(settings, key, address)


def public_key(key: InstallationKey) -> str:
    """Return the key that a browser subscribes with, so that only this server can push to it."""
    point = (
        _signing_key(key).public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    )
    return base64.urlsafe_b64encode(point).decode().rstrip("=")


def checked(settings: Settings, subscription: str) -> dict[str, Any]:
    """Return the parts of a browser's subscription that we keep, or refuse it."""
    try:
        given = json.loads(subscription)
        endpoint, point, secret = given["endpoint"], given["keys"]["p256dh"], given["keys"]["auth"]
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decoded(point))
        if (
            len(_decoded(point)) != 65
            or len(_decoded(secret)) != 16
            or not isinstance(endpoint, str)
        ):
            raise ValueError
        outbound.check(endpoint, allow_private=settings.allow_private_addresses)
    except (ValueError, KeyError, TypeError, RecursionError):
        raise Refusal("invalid", "This browser's subscription is not valid. Try again.") from None
    except outbound.AddressRefused as error:
        raise Refusal("invalid", f"This browser's push service cannot be used. {error}") from None
    return {"endpoint": endpoint, "keys": {"p256dh": point, "auth": secret}}


def _decoded(value: str) -> bytes:
    return base64.urlsafe_b64decode(value + "==")


def _signing_key(key: InstallationKey) -> ec.EllipticCurvePrivateKey:
    curve = ec.SECP256R1()
    number = int.from_bytes(key.derive("web push")) % (curve.group_order - 1) + 1
    return ec.derive_private_key(number, curve)
