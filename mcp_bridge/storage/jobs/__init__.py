"""Timers and outgoing mail: rows written with the change that needs them, and run by a loop."""

from mcp_bridge.storage.jobs.models import Job
from mcp_bridge.storage.jobs.queue import cancel, enqueue, finish

__all__ = ["Job", "cancel", "enqueue", "finish"]
