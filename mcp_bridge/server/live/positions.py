"""Where a viewer is in the history. A position is a line's random ID, never a count."""

from collections.abc import Collection

from sqlalchemy import select
from sqlalchemy.orm import Session

from mcp_bridge.accounts.models import Device
from mcp_bridge.common.clock import real_now
from mcp_bridge.household import history
from mcp_bridge.household.models import Event, Member

START = "start"
_AT_A_TIME = 500


def newest_line(session: Session, member: Member) -> tuple[str, str]:
    """The ID and text of the last line that this member may see."""
    lines = select(Event.id, Event.text).where(history.visible_to(member))
    line = session.execute(lines.order_by(Event.sequence.desc()).limit(1)).first()
    return (line.id, line.text) if line else (START, "")


def still_signed_in(session: Session, device_ids: Collection[str]) -> dict[str, Member]:
    """The members on those of these devices that have not been signed out, by device."""
    ids, found = list(device_ids), {}
    for offset in range(0, len(ids), _AT_A_TIME):
        rows = session.execute(
            select(Device.id, Member)
            .join(Member, Member.id == Device.member_id)
            .where(Device.id.in_(ids[offset : offset + _AT_A_TIME]), Device.expires_at > real_now())
        )
        found.update({device_id: member for device_id, member in rows if member.has_account})
    return found
