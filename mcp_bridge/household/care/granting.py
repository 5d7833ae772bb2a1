"""Giving a standing approval. It is a proposal like any other, but only the page can draft one."""

import re
from datetime import date, datetime, timedelta
from typing import Any

from pydantic import BaseModel
from sqlalchemy import select

from mcp_bridge.common import wording
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.wording import listed
from mcp_bridge.contract.common import Result
from mcp_bridge.delivery import outbox
from mcp_bridge.household import history, members, proposals, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import (
    address_book,
    alerts,
    disclosures,
    emergency,
    end_dates,
    routine_changes,
    routines,
    sharing_warnings,
    standing,
)
from mcp_bridge.household.care.address_book import Reader
from mcp_bridge.household.care.models import Saying, StandingApproval
from mcp_bridge.household.consent import Approval
from mcp_bridge.household.models import Proposal
from mcp_bridge.language.distress import distress
from mcp_bridge.storage import new_id

KIND = "standing"
LONGEST = timedelta(days=366)
MOST_A_DAY = 10
MOST_OWN = 30
WORDS_LIMIT = 120
_ASKING = re.compile(
    r"^(please,? )?((can|could|would|will) (some(one|body)|any(one|body)|(one of )?you) )?"
    r"(please )?|(,? ?\bplease)?[.?! ]*$",
    re.IGNORECASE,
)


class StandingTerms(BaseModel):
    """Everything that a standing approval's card shows, and that approving covers."""

    saying: Saying
    sentence: str
    recipient_ids: list[str]
    recipient_names: list[str]
    assistant_ids: list[str]
    assistant_names: list[str]
    daily_limit: int
    last_day: date
    helped_by: str | None
    words: str | None = None
    replaces: str | None = None  # the ID of the author's own sentence that this one changes


def propose(
    act: Act,
    saying: Saying,
    *,
    recipients: list[str],
    assistants: dict[str, str],
    daily_limit: int,
    last_day: date,
    helped_by: str | None = None,
    words: str | None = None,
    pronoun: str = "them",
    replaces: str | None = None,
) -> Proposal:
    """Put up a card for a standing approval. `assistants` names, by ID, those that may use it.

    `words` are for a sentence or request of the author's own, and `pronoun` for "please ring her".
    """
    if act.actor.channel != "page":
        raise Refusal("page_only", "A standing approval can be given only on your page.")
    words = _checked_words(act, words or "", replaces) if saying in standing.OWN else None
    people = address_book.find_reachable(act, recipients)
    if saying == Saying.OWN_REQUEST and (outsiders := [p.name for p in people if not p.is_member]):
        sentence = f"Only members can accept a request, so leave out {listed(outsiders)}."
        raise Refusal("not_eligible", sentence, field="recipients")
    if saying == Saying.MISSED:
        _require_routine(act)
        assistants, daily_limit = {}, 1
    elif saying != Saying.CHECKED_IN and not assistants:
        raise Refusal("no_assistant", "Choose which assistant may send this.", field="assistants")
    if not 1 <= daily_limit <= MOST_A_DAY:
        sentence = f"Choose a daily limit from 1 to {MOST_A_DAY}."
        raise Refusal("invalid", sentence, field="daily_limit")
    if not routines.today(act, act.me) <= last_day <= latest_end(act):
        sentence = "Choose an end date from today to a year from now."
        raise Refusal("invalid", sentence, field="last_day")
    terms = StandingTerms(
        saying=saying,
        sentence=_sentence(act, saying, words, pronoun),
        words=words,
        replaces=replaces if words else None,
        recipient_ids=[person.id for person in people],
        recipient_names=address_book.names(people),
        assistant_ids=list(assistants),
        assistant_names=list(assistants.values()),
        daily_limit=daily_limit,
        last_day=last_day,
        helped_by=text.optional_line(helped_by, "helper's name", members.NAME_LIMIT),
    )
    subject_id = f"{act.me.id}:{saying}"
    for earlier in proposals.open_about(act, subject_id):
        proposals.discard(act, earlier)
    title = f"let Family Relay tell {listed(terms.recipient_names)} a fixed sentence"
    if saying == Saying.OWN_REQUEST:
        title = f"let Family Relay send {listed(terms.recipient_names)} a fixed request"
    content = terms.model_dump(mode="json")
    proposal = proposals.draft(act, KIND, subject_id, content, title, expires_at=_end(act, terms))
    proposals.submit(act, proposal)
    return proposal


def _checked_words(act: Act, typed: str, replaces: str | None) -> str:
    words = text.one_line(typed, "sentence", WORDS_LIMIT, field="words")
    words = words.strip('"“”').replace("“", "‘").replace("”", "’")  # We put them in quotes.
    if not any(map(str.isalnum, _ASKING.sub("", words))):
        raise Refusal("empty", "The sentence says nothing. Say what it should be.", field="words")
    if distress(words):
        sentence = (
            "That may be a call for help, which gets emergency guidance and is never sent like "
            "this. Use other words, or turn on “I asked for help”."
        )
        raise Refusal("emergency", sentence, field="words")
    own = [each for each in standing.all_of(act, act.me) if each.words and each.id != replaces]
    if len(own) >= MOST_OWN:
        sentence = f"You can have {MOST_OWN} sentences of your own at most. End one first."
        raise Refusal("too_many", sentence, field="words")
    return words


def _sentence(act: Act, saying: Saying, words: str | None, pronoun: str) -> str:
    """Return what the recipients get. "Could someone get milk?" asks them to "get milk"."""
    if words is None:
        return standing.sentence(act.me, saying, pronoun)
    if saying == Saying.OWN_REQUEST:
        return re.sub(r"\bme\b", lambda _: act.me.name, _ASKING.sub("", words))
    return f"{act.me.name} says, “{words}{'' if words.endswith(('.', '?', '!')) else '.'}”"


def latest_end(act: Act) -> date:
    """Return the latest last day that a standing approval given today may have."""
    return routines.today(act, act.me) + LONGEST


def get(act: Act, proposal_id: str) -> Proposal:
    proposal = proposals.get(act, proposal_id)
    if proposal.kind != KIND:
        raise Refusal("not_found", "I can't find that draft.")
    return proposal


def describe(act: Act, proposal: Proposal) -> dict[str, Any]:
    terms = StandingTerms.model_validate(proposal.content)
    people = address_book.reachable(act, act.me, terms.recipient_ids)
    return {
        "terms": terms,
        "gaps": sharing_warnings.gaps(act, people, terms.saying),
        "downtime_sentence": alerts.downtime_sentence(act.me.name),
        "unanswered_sentence": emergency.unanswered_sentence(act.me.name),
    }


def carry_out(act: Act, approval: Approval) -> Result:
    """Store the standing approval, in place of any earlier one for the same sentence."""
    proposal = approval.proposal
    terms = StandingTerms.model_validate(proposal.content)
    people = address_book.find_reachable(act, terms.recipient_ids)
    if terms.saying == Saying.MISSED:
        _require_routine(act)
        _mention_pauses(act, people)
    same = select(StandingApproval).filter_by(author_id=act.me.id, saying=terms.saying)
    earlier = act.session.scalar(same.filter_by(sentence=terms.sentence) if terms.words else same)
    if earlier:
        _retire(act, earlier, terms)
    if terms.replaces:
        standing.end(act, terms.replaces)
    given = StandingApproval(
        id=new_id("stand"),
        author_id=act.me.id,
        **terms.model_dump(exclude={"recipient_names", "replaces"}),
        ends_at=_end(act, terms),
        via_operator=act.actor.via_operator,
        given_at=act.now,
    )
    if earlier and earlier.last_day == terms.last_day:
        given.warned_at = earlier.warned_at
    act.session.add(given)
    end_dates.set_timers(act, given)
    sharing_warnings.take_back(act, act.me, terms.saying)
    if earlier and all(each.last_day != earlier.last_day for each in standing.all_of(act, act.me)):
        sharing_warnings.take_back(act, act.me, end_dates.warning_topic(earlier))
    verb = "asked" if terms.saying == Saying.OWN_REQUEST else "told"
    what = f"Until {_until(terms)}, {listed(terms.recipient_names)} can be {verb}: {terms.sentence}"
    helped = f", with help from {terms.helped_by}" if terms.helped_by else ""
    line = f"{act.me.name} gave a standing approval{helped}. {what}"
    history.record(act, "standing_given", line, about=proposal.subject_id)
    return Result(sentence=what)


def _end(act: Act, terms: StandingTerms) -> datetime:
    return routines.midnight(act.me, terms.last_day + timedelta(days=1))


def _until(terms: StandingTerms) -> str:
    return f"{wording.day(terms.last_day)} {terms.last_day.year}"


def _retire(act: Act, earlier: StandingApproval, terms: StandingTerms) -> None:
    """Make way for `terms`. Whoever last heard that alerts were stopping hears that they go on."""
    standing.narrow(act, earlier, set(earlier.recipient_ids) - set(terms.recipient_ids))
    event = standing.awaited_event(earlier, act.me)
    is_renewed = earlier.warned_at is not None and terms.last_day > earlier.last_day
    if event and (earlier.on_hold or is_renewed or sharing_warnings.is_unlinked(act, earlier)):
        outbox.cancel(act.session, earlier.id)  # Any word that it is stopping.
        staying = address_book.reachable(act, act.me, earlier.recipient_ids)
        words = f"Until {_until(terms)} you will be told if {event}."
        disclosures.tell(act, act.me, staying, Saying.GOES_ON, words, about=new_id("renewal"))
    if earlier.recipient_ids:
        act.session.delete(earlier)
    act.session.flush()


def _require_routine(act: Act) -> None:
    if routines.of(act, act.me).deadline is None:
        raise Refusal("no_routine", "First choose the time that you mean to check in by.")


def _mention_pauses(act: Act, people: list[Reader]) -> None:
    """Tell newly named people of any pause, so that they do not take silence for good news."""
    aware = standing.recipients(act, act.me, Saying.MISSED)
    new = [person for person in people if person not in aware]
    for days in routines.pauses_ahead(act, act.me):
        routine_changes.announce_pause(act, days, new)
