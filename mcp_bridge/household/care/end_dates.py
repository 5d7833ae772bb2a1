"""The end date of a standing approval: two warnings, and then the word that it has come."""

from datetime import datetime, time, timedelta
from itertools import groupby

from sqlalchemy import select

from mcp_bridge.common import wording
from mcp_bridge.household import history
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import disclosures, routines, sharing_warnings, standing
from mcp_bridge.household.care.models import Saying, StandingApproval
from mcp_bridge.household.models import Member
from mcp_bridge.household.timers import timer

WARNING_TIMER = "standing_approvals_end_soon"
END_TIMER = "standing_approval_ends"
WARNED_BEFORE = (timedelta(days=14), timedelta(days=3))
WARNED_AT = time(9)


def set_timers(act: Act, approval: StandingApproval) -> None:
    """Set the timers of an approval that has just been given."""
    act.schedule(END_TIMER, approval.ends_at, approval_id=approval.id)
    _schedule_warning(act, act.members[approval.author_id])


def ends_soon(act: Act, approval: StandingApproval) -> bool:
    today = routines.today(act, act.members[approval.author_id])
    return approval.last_day - today <= max(WARNED_BEFORE)


def warning_topic(approval: StandingApproval) -> str:
    """Return the topic of the author's warning. Approvals that end on one day share it."""
    return f"ends:{approval.last_day}"


def _warnings_left(author: Member, approval: StandingApproval) -> list[datetime]:
    moments = (
        datetime.combine(approval.last_day - n, WARNED_AT, author.zone) for n in WARNED_BEFORE
    )
    return [each for each in moments if each > (approval.warned_at or approval.given_at)]


def _schedule_warning(act: Act, author: Member) -> None:
    ahead = [at for each in standing.all_of(act, author) for at in _warnings_left(author, each)]
    if ahead:
        key = f"{WARNING_TIMER}:{author.id}"
        act.schedule(WARNING_TIMER, min(ahead), key, author_id=author.id)


@timer(WARNING_TIMER)
def _warn(act: Act, author_id: str) -> None:
    """Warn of each end date that is near. Five approvals that end together make one mail."""
    author = act.members.get(author_id)
    if author is None:
        return
    due = [
        approval
        for approval in sorted(standing.all_of(act, author), key=warning_topic)
        if any(moment <= act.now for moment in _warnings_left(author, approval))
    ]
    for approval in due:
        approval.warned_at = act.now
        if not approval.on_hold and (event := standing.awaited_event(approval, author)):
            people = standing.named_in(act, approval)
            words = f"After {wording.day(approval.last_day)} you will no longer be told if {event}."
            disclosures.tell(act, author, people, Saying.ENDS_SOON, words, about=approval.id)
    for day, same_day in groupby(due, warning_topic):
        ending = list(same_day)
        purposes = [standing.wording_of(each).purpose for each in ending]
        last_day = wording.day(ending[0].last_day)
        how = sharing_warnings.how_to(act, author, "renew it" if len(ending) == 1 else "renew them")
        sharing_warnings.warn(
            act, author, "care_ends_soon", topic=day, purposes=purposes, last_day=last_day, how=how
        )
    _schedule_warning(act, author)


def end_overdue(act: Act, author: Member) -> None:
    """End `author`'s approvals that are past their end date, without waiting for their timers."""
    theirs = select(StandingApproval.id).filter_by(author_id=author.id)
    for approval_id in act.session.scalars(theirs.where(StandingApproval.ends_at <= act.now)).all():
        _run_out(act, approval_id)


@timer(END_TIMER)
def _run_out(act: Act, approval_id: str) -> None:
    approval = act.session.get(StandingApproval, approval_id)
    if approval is None:
        return
    author = act.members[approval.author_id]
    standing.narrow(act, approval, approval.recipient_ids, Saying.RAN_OUT)
    line = f"The standing approval reached its end date: {approval.sentence}"
    history.record(act, "standing_ended", line, about=approval.id, readers=[author.id])
    sharing_warnings.take_back(act, author, warning_topic(approval))
    purpose = standing.wording_of(approval).purpose
    how = sharing_warnings.how_to(act, author, "set it up again")
    values = {"approval": approval, "purpose": purpose, "how": how}
    sharing_warnings.warn(act, author, "care_ran_out", topic=approval.key, **values)
