"""The one reminder that an asker can send to each person who has not answered.

It needs no approval of its own, since it only repeats approved words to an approved recipient.
"""

from sqlalchemy import select

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.wording import listed
from mcp_bridge.contract.common import Result
from mcp_bridge.contract.handoffs import Asked
from mcp_bridge.household import history, members, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.agreements import asks
from mcp_bridge.household.agreements.kind import kind_of
from mcp_bridge.household.models import Agreement, AgreementState, Ask, Transfer


def nudge(act: Act, person: str | None, subject_id: str | None) -> Result:
    """Remind one person, or everyone, of one of the actor's requests, or of all of them."""
    member = members.find(act, person) if person else None
    silent = [
        ask for ask in _unanswered(act, subject_id) if not member or ask.member_id == member.id
    ]
    if not silent:
        whom = member.name if member else "anybody"
        raise Refusal("nothing_to_do", f"You are not waiting for an answer from {whom}.")
    fresh = [ask for ask in silent if not ask.nudged_at]
    if not fresh:
        sentence = f"You have already reminded {_names(act, silent)}. You may want to phone."
        raise Refusal("already_reminded", sentence, about=subject_id)
    reminded, sentences = [], []
    for ask in fresh:
        if obstacle := _obstacle(act, ask):
            sentences.append(f"{obstacle} You may want to phone.")
        else:
            _remind(act, ask)
            reminded.append(ask)
    if not reminded:
        raise Refusal("not_reached", " ".join(dict.fromkeys(sentences)), about=subject_id)
    sentences.insert(0, f"I'm reminding {_names(act, reminded)}.")
    return Result(sentence=" ".join(dict.fromkeys(sentences)))


def can_nudge(act: Act, ask: Ask) -> bool:
    is_mine = ask.agreement.author_id == act.me.id and ask.member_id != act.me.id
    return is_mine and not ask.nudged_at and _is_unanswered(act, ask)


def _is_unanswered(act: Act, ask: Ask) -> bool:
    is_present = act.members[ask.member_id].has_account
    return is_present and ask.state != Asked.DECLINED and not ask.note and asks.is_open(act, ask)


def _unanswered(act: Act, subject_id: str | None) -> list[Ask]:
    """Return the first ask of each card that the actor's open agreements have on a page."""
    rows = (
        select(Agreement)
        .filter_by(household_id=act.household.id, state=AgreementState.OPEN, author_id=act.me.id)
        .where(Agreement.transfers.any(Transfer.asks.any(asks.is_in_date(act))))
    )
    cards: dict[tuple[str, str], Ask] = {}
    for agreement in act.session.scalars(
        rows.filter_by(subject_id=subject_id) if subject_id else rows
    ):
        for ask in agreement.asks:
            if _is_unanswered(act, ask):
                cards.setdefault((ask.member_id, ask.request_id), ask)
    return list(cards.values())


def _obstacle(act: Act, ask: Ask) -> str | None:
    """Return a sentence on why a reminder would not get to the member now, if it would not."""
    member = act.members[ask.member_id]
    if asks.is_out_of_reach(act, member):
        return f"{member.name} has no email address or notifications here."
    if (hears := asks.first_hears(act, ask)) > act.now:
        return f"{member.name} has quiet hours until {text.clock(hears, act.me.zone)}."
    return None


def _remind(act: Act, ask: Ask) -> None:
    ask.nudged_at, agreement = act.now, ask.agreement
    kind = kind_of(agreement)
    kind.write(act, ask, kind.reminder_mail)
    line = f"{act.me.name} asked for {act.members[ask.member_id].name} to be reminded."
    history.record(act, "nudged", line, about=agreement.subject_id, readers=[ask.member_id])


def _names(act: Act, asked: list[Ask]) -> str:
    return listed(dict.fromkeys(act.members[ask.member_id].name for ask in asked))
