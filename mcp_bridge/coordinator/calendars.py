"""Adds a member's calendars, keeps feeds fresh, and tells the owner when one cannot be used.

Each calendar has one job, which carries only IDs and schedules its own next run. The job ends
when it finds its calendar gone.
"""

import re
from datetime import datetime, timedelta
from urllib.parse import urlsplit

from sqlalchemy.orm import Session

from mcp_bridge.common import outbound
from mcp_bridge.common.actor import Actor
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.coordinator.services import Services
from mcp_bridge.household import notices
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Member
from mcp_bridge.personal import ics, sources
from mcp_bridge.personal.tables import Source
from mcp_bridge.storage import jobs, limits, new_id

JOB = "calendar"
REFRESH_EVERY = timedelta(minutes=30)
SECOND_TRY_AFTER = timedelta(minutes=5)
HOLD_POINTED_OUT_AFTER = timedelta(days=2)
FETCH_SECONDS = 15
READS_AN_HOUR = 60
# Outlook 365 answers 500 to a client that names no browser which it supports.
USER_AGENT = "Mozilla/5.0 (X11) Chrome/139.0.0.0 FamilyRelay"


def upload(
    services: Services, actor: Actor, name: str, data: bytes, replaces: str | None = None
) -> Source:
    """Add an uploaded file to the member's calendars.

    It replaces the upload whose ID is `replaces`, or else an older copy with the same name.
    """
    member = _count_a_read(services, actor)
    try:
        contents = sources.contents_of(data, member.zone, services.clock.now(), member.email)
    except ics.Unreadable as problem:
        sentence = f"That file was not added. {problem}"
        raise Refusal("unreadable", sentence, field="file") from None
    return _add(services, member, name, None, contents, replaces)


def subscribe(services: Services, actor: Actor, name: str, address: str) -> Source:
    """Add a feed. It is read first, so that the form can point out a mistyped address."""
    member = _count_a_read(services, actor)
    address = re.sub(r"(?i)^webcals?://", "https://", address.strip())
    try:
        contents = _fetch(services, member, address)
    except (outbound.RequestFailed, ics.Unreadable) as problem:
        sentence = f"That calendar was not added. {problem}"
        raise Refusal("unreadable", sentence, field="address") from None
    name = name or urlsplit(address).hostname or "Calendar"
    return _add(services, member, name, services.key.encrypt(address.encode()), contents)


def hold(services: Services, member: Member) -> None:
    """Put all of a member's calendars on hold after a restore: any may have been removed since."""
    if not services.personal.backend.may_hold(member.id):
        return
    with services.personal.write(member.id) as own:
        held = sources.list_all(own)
        for source in held:
            source.problem, source.told = sources.ON_HOLD, None
    with services.db.write() as session:
        for source in held:
            _schedule_job(session, member, source.id, services.clock.now() + HOLD_POINTED_OUT_AFTER)


def refresh_now(services: Services, actor: Actor, source_id: str) -> Source | None:
    """Read a calendar at its owner's request, which also ends a hold on it."""
    member = _count_a_read(services, actor)
    with services.personal.write(member.id) as own:
        if (source := sources.find(own, source_id)) and source.problem == sources.ON_HOLD:
            source.problem = None
    if source := _refresh(services, member, source_id):
        with services.db.write() as session:
            _schedule_job(session, member, source.id, services.clock.now() + REFRESH_EVERY)
    return source


def _count_a_read(services: Services, actor: Actor) -> Member:
    """Return the member, or refuse if they are over their hourly limit."""
    with services.db.write() as session:
        name = f"calendars:{actor.member_id}"
        allowed = limits.spend(session, name, READS_AN_HOUR, timedelta(hours=1))
        member = session.get_one(Member, actor.member_id)
    if not allowed:
        raise Refusal("rate_limited", "That is too many calendars for now. Try again in an hour.")
    return member


def _fetch(services: Services, member: Member, address: str) -> sources.Contents:
    data = outbound.fetch(
        address,
        allow_private=services.settings.allow_private_addresses,
        seconds=FETCH_SECONDS,
        max_bytes=ics.MAX_BYTES,
        user_agent=USER_AGENT,
    )
    return sources.contents_of(data, member.zone, services.clock.now(), member.email)


def _add(
    services: Services,
    member: Member,
    name: str,
    sealed_address: str | None,
    contents: sources.Contents,
    replaces: str | None = None,
) -> Source:
    source_id, now = new_id("cal"), services.clock.now()
    # The job goes first: a crash between the two stores must not leave a calendar unattended.
    with services.db.write() as session:
        _schedule_job(session, member, source_id, now + REFRESH_EVERY)
    with services.personal.write(member.id) as own:
        old = sources.find(own, replaces) if replaces else None
        if old is None and sealed_address is None:
            old = sources.find_older_copy(own, name, contents, now)
        if old:
            name = old.name
            sources.remove(own, old.id)
        source = sources.add(own, source_id, name, sealed_address, now)
        sources.fill(own, source, contents, now)
        source.told = _kind_of_trouble(source, now)  # The page is about to say so.
    return source


def _schedule_job(session: Session, member: Member, source_id: str, due: datetime) -> None:
    payload = {"member_id": member.id, "source_id": source_id}
    jobs.enqueue(session, JOB, payload, due=due, key=f"{JOB}:{source_id}")


def _refresh(services: Services, member: Member, source_id: str) -> Source | None:
    """Fetch a feed again. Return the calendar, or None if it has been removed."""
    source = _find(services, member, source_id)
    if source is None or source.sealed_address is None or source.problem == sources.ON_HOLD:
        return source
    contents, problem = None, None
    try:
        contents = _fetch(services, member, services.key.decrypt(source.sealed_address).decode())
    except (outbound.RequestFailed, ics.Unreadable) as error:
        problem = str(error)
    if _find(services, member, source_id) is None:  # A write would remake a store just deleted.
        return None
    with services.personal.write(member.id) as own:
        if source := sources.find(own, source_id):
            source.problem = problem
            if contents:
                sources.fill(own, source, contents, services.clock.now())
        return source


def _find(services: Services, member: Member, source_id: str) -> Source | None:
    with services.personal.read(member.id) as own:
        return sources.find(own, source_id) if own else None


def run_job(services: Services, job: jobs.Job) -> None:
    """Refresh one calendar, schedule its next refresh, and tell its owner of any new trouble."""
    with services.db.read() as session:
        member = session.get(Member, job.payload["member_id"])
    if member is None or not member.has_account:
        return
    before = _find(services, member, job.payload["source_id"])
    source = before and _refresh(services, member, before.id)
    if before is None or source is None:
        return
    now = services.clock.now()
    # One failed fetch is usually a blip. It makes the answers unknown, but sends no mail.
    blip = bool(source.problem and not before.problem)
    trouble = source.told if blip else _kind_of_trouble(source, now)

    def follow_up(act: Act) -> None:
        if not jobs.finish(act.session, job):
            return
        if source.sealed_address:
            wait = SECOND_TRY_AFTER if blip else REFRESH_EVERY
            _schedule_job(act.session, member, source.id, now + wait)
        elif now < sources.stale_at(source):
            _schedule_job(act.session, member, source.id, sources.stale_at(source))
        if trouble and trouble != source.told:
            # Mail waits in the coordinator's tables, so it names neither calendar nor event.
            why = sources.why_unusable(source, now) or "Some of its events cannot be read."
            notices.tell(
                act, member, "calendar_trouble", path="/calendar", about=source.id, why=why
            )

    services.store.change_by_clock(member.household_id, follow_up)
    if trouble != source.told:
        with services.personal.write(member.id) as own:
            if current := sources.find(own, source.id):
                current.told = trouble


def _kind_of_trouble(source: Source, now: datetime) -> str | None:
    """Return only the kind of trouble, so that a feed with ever-changing errors sends one mail."""
    return "unusable" if sources.why_unusable(source, now) else "doubtful" if source.doubt else None
