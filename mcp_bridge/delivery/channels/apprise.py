"""Chat and notification services through Apprise, for the schemes that the operator allows."""

import logging
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl

from mcp_bridge.common import outbound
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.settings import Settings
from mcp_bridge.delivery.channels import TIMEOUT_SECONDS, ChannelError, Letter
from mcp_bridge.storage.keys import InstallationKey

if TYPE_CHECKING:
    from apprise import NotifyBase

KIND = "apprise"
URL_LIMIT = 500
# Others can name a file to read, a second host to reach, or a longer time to hold a worker.
_HARMLESS_OPTIONS = {"priority", "sound", "tags", "mode", "auth", "token", "topic", "thread", "to"}

# At debug level it logs each address and message in full.
logging.getLogger("apprise").setLevel(logging.CRITICAL)


@dataclass(frozen=True)
class Service:
    settings: Settings
    url: str

    def send(self, letter: Letter) -> None:
        from apprise import Apprise

        try:
            plugin = _plugin(self.settings, self.url)
            if host := _own_host(plugin):
                private = self.settings.allow_private_addresses
                outbound.resolve(host, plugin.port or 443, allow_private=private)
        except (Refusal, outbound.AddressRefused) as error:
            reason = "its address is not one that this server allows"
            raise ChannelError(reason, permanent=True) from error
        except outbound.RequestFailed as error:
            raise ChannelError("its server could not be found") from error
        body = "\n\n".join(filter(None, (letter.body, letter.link)))
        services = Apprise(plugin, asset=plugin.asset)
        if not services.notify(body, letter.subject, body_format="text", timeout=TIMEOUT_SECONDS):
            raise ChannelError(f"{plugin.service_name} did not take the message")


def connect(settings: Settings, key: InstallationKey, address: dict[str, Any]) -> Service:
    return Service(settings, address["url"])


def schemes(settings: Settings) -> list[str]:
    return settings.apprise_schemes.lower().replace(",", " ").replace("://", "").split()


def checked(settings: Settings, url: str) -> tuple[str, dict[str, Any]]:
    """Return the service's name and the address to keep, or refuse the address."""
    plugin = _plugin(settings, url)
    if host := _own_host(plugin):
        try:
            outbound.check(f"https://{host}", allow_private=settings.allow_private_addresses)
        except outbound.AddressRefused as error:
            raise Refusal("invalid", str(error), field="url") from None
    return str(plugin.service_name), {"url": url}


def _plugin(settings: Settings, url: str) -> "NotifyBase":
    from apprise import Apprise, AppriseAsset  # Slow to import, and off by default.

    def invalid(sentence: str) -> Refusal:
        return Refusal("invalid", sentence, field="url")

    allowed = schemes(settings)
    if len(url) > URL_LIMIT:
        raise invalid(f"The address is too long. Keep it to {URL_LIMIT} characters.")
    if url.partition("://")[0].lower() not in allowed:
        starts = " or ".join(f"{scheme}://" for scheme in allowed)
        raise invalid(
            f"The address must begin with {starts}." if starts else "None is allowed here."
        )
    options = {name for name, _ in parse_qsl(url.partition("?")[2].replace(";", "&"), True)}
    if unwelcome := sorted(options - _HARMLESS_OPTIONS):
        raise invalid(f"Leave the option “{unwelcome[0][:30]}” out of the address.")
    asset = AppriseAsset(app_id="Family Relay", app_desc="Family Relay", http_redirects=False)
    plugin = Apprise.instantiate(url, asset=asset)
    if plugin is None:
        raise invalid("That address is not complete. Check it against the service's instructions.")
    return plugin


def _own_host(plugin: "NotifyBase") -> str | None:
    """Return the server that the address names. A hosted service has a token in that place."""
    templates = " ".join(plugin.templates)
    return str(plugin.host) if "{host}" in templates and plugin.host else None
