"""The skill on AWS Lambda. It keeps nothing, and reaches the household at the server's /mcp.

AWS lets only this skill's trigger call the function, so there is no signature to check.
"""

import atexit
import os
from contextlib import ExitStack
from typing import Any

from mcp_bridge.mcp_client import KeptClient
from mcp_bridge.skill import build_skill
from mcp_bridge.skill.device.invoke import invoke

if not os.environ.get("FAMILY_RELAY_URL"):
    raise RuntimeError("Set FAMILY_RELAY_URL on this function to your server's address.")

# Kept open between invocations, so that a warm turn pays for no new connection.
_client = KeptClient(f"{os.environ['FAMILY_RELAY_URL'].rstrip('/')}/mcp")
_lifetime = ExitStack()
_lifetime.enter_context(_client.running())
atexit.register(_lifetime.close)
_skill = build_skill(_client)


def handler(event: dict[str, Any], context: object) -> dict[str, Any]:
    return invoke(_skill, event)
