"""Skill events: an account was linked or unlinked, the skill disabled, notifications switched.

They come to this server even when conversations go to Lambda. Some carry no token, so only
Amazon's signature can vouch for them.
"""

import logging
from datetime import datetime

from sqlalchemy import delete, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Session

from mcp_bridge.accounts import tokens
from mcp_bridge.accounts.models import Assistant, TokenKind
from mcp_bridge.alexa.models import AlexaUser
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.coordinator.credentials import record_unlinking
from mcp_bridge.coordinator.services import Services
from mcp_bridge.delivery import destinations
from mcp_bridge.delivery.channels.alexa import EVENT
from mcp_bridge.delivery.models import Destination
from mcp_bridge.skill.device.envelope import Envelope, EventBody

LINKED = "AlexaSkillEvent.SkillAccountLinked"
UNLINKED = "AlexaSkillEvent.SkillAccountUnlinked"
DISABLED = "AlexaSkillEvent.SkillDisabled"
SUBSCRIPTION = "AlexaSkillEvent.ProactiveSubscriptionChanged"

log = logging.getLogger(__name__)


def handle(services: Services, envelope: Envelope) -> None:
    request, system = envelope.request, envelope.system
    if request.type not in (LINKED, UNLINKED, DISABLED, SUBSCRIPTION):
        return
    at = request.event_creation_time or request.timestamp
    body = request.body or EventBody()
    ended: list[Assistant | None] = []
    with services.db.write() as session:
        account = _lock_user(session, system.user.user_id)
        speaker = (
            _lock_user(session, account.user_id, system.person.person_id)
            if system.person
            else account
        )
        if request.type == LINKED:
            ended.append(_link(session, speaker, body.access_token, at))
        elif request.type == UNLINKED:
            ended.append(_unlink(session, speaker, at))
        elif request.type == DISABLED:
            for each in session.scalars(select(AlexaUser).filter_by(user_id=account.user_id)).all():
                ended.append(_unlink(session, each, at))
            _set_wants_light(account, False, at)
        else:
            if account.assistant_id is None:  # The event for the link itself may have been lost.
                _link(session, account, system.user.access_token, at)
            _set_wants_light(
                account, any(s.event_name == EVENT for s in body.subscriptions or ()), at
            )
        _update_light(services, session, account, system.api_endpoint)
    for assistant in filter(None, ended):
        record_unlinking(services, assistant, "Amazon said that its link had ended")


def _lock_user(session: Session, user_id: str, person_id: str = "") -> AlexaUser:
    """Lock the user's row, adding it if need be. Enabling a skill sends several events at once."""
    insert = sqlite.insert if session.get_bind().dialect.name == "sqlite" else postgresql.insert
    key = {"user_id": user_id, "person_id": person_id}
    session.execute(insert(AlexaUser).values(**key).on_conflict_do_nothing())
    return session.get_one(AlexaUser, key, with_for_update=True)


def _is_latest(at: datetime, last: datetime | None) -> bool:
    return last is None or at >= last


def _link(
    session: Session, user: AlexaUser, access_token: str | None, at: datetime
) -> Assistant | None:
    """Return the same member's earlier link, which this ends: Amazon keeps only the newest."""
    found = tokens.find(session, access_token, TokenKind.ACCESS) if access_token else None
    if not (found and _is_latest(at, user.link_changed_at)):
        return None
    new = found[0].assistant
    earlier = session.get(Assistant, user.assistant_id) if user.assistant_id else None
    is_replaced = earlier and earlier is not new and earlier.member_id == new.member_id
    replaced = _unlink(session, user, at) if is_replaced else None
    user.assistant_id, user.link_changed_at = new.id, at
    return replaced


def _unlink(session: Session, user: AlexaUser, at: datetime) -> Assistant | None:
    """Return the assistant speaker access this ended."""
    if not _is_latest(at, user.link_changed_at):
        return None
    assistant = session.get(Assistant, user.assistant_id) if user.assistant_id else None
    user.assistant_id, user.link_changed_at = None, at
    if assistant:
        tokens.unlink(session, assistant.member_id, assistant.id)
    return assistant


def _set_wants_light(account: AlexaUser, wanted: bool, at: datetime) -> None:
    if _is_latest(at, account.light_changed_at):
        account.wants_light, account.light_changed_at = wanted, at


def _update_light(
    services: Services, session: Session, account: AlexaUser, api: str | None
) -> None:
    """Keep the Echo among its member's destinations while it is both linked and opted in."""
    if account.destination_id:
        session.execute(delete(Destination).filter_by(id=account.destination_id))
        account.destination_id = None
    if not (account.wants_light and account.assistant_id):
        return
    try:
        account.destination_id = destinations.add(
            session,
            services.key,
            session.get_one(Assistant, account.assistant_id).member_id,
            kind="alexa",
            label="The light on your Echo",
            address={"user_id": account.user_id, "api": api},
            now=services.clock.now(),
        ).id
    except Refusal as refusal:
        log.warning("An Echo's light was not set up: %s", refusal.code)
