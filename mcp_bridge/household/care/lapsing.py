"""The end date of a standing approval: two warnings, and then the word that it has come."""

from datetime import datetime, time, timedelta
from itertools import groupby

from sqlalchemy import select

from mcp_bridge.common import wording
from mcp_bridge.household import history
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import circle, heads_up, standing, telling
from mcp_bridge.household.care.models import Saying, StandingApproval
from mcp_bridge.household.models import Member
from mcp_bridge.household.timers import timer

WARNING_TIMER = "standing_approvals_end_soon"
END_TIMER = "standing_approval_ends"
NOTICE = (timedelta(days=14), timedelta(days=3))
WARNED_AT = time(9)


def watch(act: Act, approval: StandingApproval) -> None:
    """Set the timers of an approval that has just been given."""
    act.schedule(END_TIMER, approval.ends_at, approval_id=approval.id)
    _schedule_warning(act, act.members[approval.author_id])


def ends_soon(act: Act, approval: StandingApproval) -> bool:
    today = standing.today(act, act.members[approval.author_id])
    return approval.last_day - today <= max(NOTICE)


def topic(approval: StandingApproval) -> str:
    """Return the topic of its author's heads-up, which all that end on the same day share."""
    return f"ends:{approval.last_day}"


def _warnings_left(author: Member, approval: StandingApproval) -> list[datetime]:
    moments = (datetime.combine(approval.last_day - n, WARNED_AT, author.zone) for n in NOTICE)
    return [each for each in moments if each > (approval.warned_at or approval.given_at)]


def _schedule_warning(act: Act, author: Member) -> None:
    ahead = [at for each in standing.all_of(act, author) for at in _warnings_left(author, each)]
    if ahead:
        key = f"{WARNING_TIMER}:{author.id}"
        act.schedule(WARNING_TIMER, min(ahead), key, author_id=author.id)


@timer(WARNING_TIMER)
def _warn(act: Act, author_id: str) -> None:
    """One timer serves all of a member's approvals, so that five set up together make one mail."""
    author = act.members.get(author_id)
    if author is None:
        return
    due = [
        approval
        for approval in sorted(standing.all_of(act, author), key=topic)
        if any(moment <= act.now for moment in _warnings_left(author, approval))
    ]
    for approval in due:
        approval.warned_at = act.now
        if not approval.on_hold:
            _warn_recipients(act, author, approval)
    for day, same_day in groupby(due, topic):
        ending = list(same_day)
        purposes = [standing.PURPOSES[Saying(each.saying)] for each in ending]
        last_day = wording.day(ending[0].last_day)
        how = heads_up.how_to(act, author, "renew it" if len(ending) == 1 else "renew them")
        heads_up.give(
            act, author, "care_ends_soon", topic=day, purposes=purposes, last_day=last_day, how=how
        )
    _schedule_warning(act, author)


def _warn_recipients(act: Act, author: Member, approval: StandingApproval) -> None:
    if event := standing.relied_on_for(approval, author):
        people = circle.reachable(act, author, approval.recipient_ids)
        words = f"After {wording.day(approval.last_day)} you will no longer be told if {event}."
        telling.tell(act, author, people, Saying.ENDS_SOON, words, about=approval.id)


def end_overdue(act: Act, author: Member) -> None:
    """End those that are past their end date, without waiting for their timers."""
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
    heads_up.take_back(act, author, topic(approval))
    purpose = standing.PURPOSES[Saying(approval.saying)]
    how = heads_up.how_to(act, author, "set it up again")
    values = {"approval": approval, "purpose": purpose, "how": how}
    heads_up.give(act, author, "care_ran_out", topic=approval.saying, **values)
