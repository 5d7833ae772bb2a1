"""Lists all that others were told about a member: what they shared, and their unreported tasks."""

from sqlalchemy import select

from mcp_bridge.contract.care import SharedView
from mcp_bridge.delivery.models import Message
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import disclosures
from mcp_bridge.household.care.address_book import Reader
from mcp_bridge.household.care.models import Disclosure
from mcp_bridge.household.models import Task
from mcp_bridge.household.tasks import records


def latest(act: Act, limit: int, to: Reader | None = None) -> list[SharedView]:
    """Return the last things told about the actor, to one person or to anyone, newest first."""
    told = [*disclosures.own_log(act, limit, to), *_unreported(act, limit, to)]
    return sorted(told, key=lambda each: each.at.timestamp(), reverse=True)[:limit]


def _unreported(act: Act, limit: int, to: Reader | None) -> list[SharedView]:
    """Return the notices that the actor had not reported a task, as the outbox has them."""
    rows = (
        select(Message, Task)
        .join(Task, Task.id == Message.about)
        .where(Message.household_id == act.household.id, Message.template == "unreported_news")
        # A task that has changed hands since is no longer marked as chased.
        .where(Task.owner_id == act.me.id, Task.chased_at.is_not(None))
    )
    rows = rows.where(Message.recipient_id == to.id) if to else rows
    unsaved = (
        Disclosure(
            recipient_name=message.recipient_name,
            text=f"{act.me.name} has not reported {records.describe(act, task)}.",
            standing=False,
            at=message.created_at,
            message=message,
        )
        for message, task in act.session.execute(rows.order_by(Message.number.desc()).limit(limit))
    )
    return disclosures.views(act, unsaved)
