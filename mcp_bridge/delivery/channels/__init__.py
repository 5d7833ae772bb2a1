"""The ways a message can travel.

Each module here is one kind of channel, and has `connect(settings, key, address) -> Channel`,
where `address` is whatever was saved for that destination.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, Protocol

from mcp_bridge.common.settings import Settings
from mcp_bridge.storage.keys import InstallationKey

TIMEOUT_SECONDS = 15
OUT_OF_DATE = "it was out of date before it could be sent"


@dataclass(frozen=True)
class Letter:
    """A message as a channel is given it. `id` is the same on every attempt."""

    id: str
    name: str
    subject: str
    body: str
    link: str | None = None
    about: str = ""
    urgent: bool = False
    preferences_link: str | None = None
    seconds_left: Callable[[], float] = field(default=lambda: math.inf, compare=False)
    """How much longer it is worth delivering. A channel that has been kept waiting asks again."""


class ChannelError(Exception):
    """A send failed. `reason` is shown to people, so it holds no address and no private words.

    A permanent failure is never retried.
    """

    def __init__(self, reason: str, *, permanent: bool = False) -> None:
        super().__init__(reason)
        self.reason = reason
        self.permanent = permanent


class Channel(Protocol):
    def send(self, letter: Letter) -> None:
        """Return once the other side has taken the letter, or raise `ChannelError`."""


def connect(
    kind: str, settings: Settings, key: InstallationKey, address: dict[str, Any]
) -> Channel:
    channel: Channel = import_module(f"{__name__}.{kind}").connect(settings, key, address)
    return channel
