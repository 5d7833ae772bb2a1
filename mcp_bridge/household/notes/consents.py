"""An adult's choice of who may keep and read notes about them. Voice can only narrow or end it."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import select

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.wording import listed
from mcp_bridge.contract.common import Result
from mcp_bridge.contract.notes import NoteReaders
from mcp_bridge.household import history, members, notices, proposals, weekly_email
from mcp_bridge.household.act import Act
from mcp_bridge.household.consent import Approval
from mcp_bridge.household.models import Member, Proposal
from mcp_bridge.household.notes import audience, writing
from mcp_bridge.household.notes.models import Note, NoteConsent

KIND = "note_consent"


def candidates(act: Act) -> list[Member]:
    return [each for each in members.present(act) if each.has_account and each is not act.me]


def own(act: Act) -> NoteReaders:
    consent = act.session.get(NoteConsent, act.me.id)
    names = [each.name for each in _among_candidates(act, consent.reader_ids if consent else ())]
    on_hold = bool(consent and consent.on_hold)
    if on_hold:
        sentence = "After a restore, notes about you are hidden until you agree again."
    else:
        sentence = f"{listed(names) or 'Nobody'} may keep and read notes about you."
    return NoteReaders(sentence=sentence, given=consent is not None, readers=names, on_hold=on_hold)


def draft(act: Act, reader_ids: list[str]) -> Proposal:
    readers = _among_candidates(act, reader_ids)
    if not readers:
        raise Refusal("empty", "Choose at least one person.", field="readers")
    _refuse_helping_oneself(act, readers)
    for earlier in proposals.open_about(act, act.me.id, KIND):
        proposals.discard(act, earlier)
    title = f"let {listed(each.name for each in readers)} keep and read notes about you"
    return proposals.draft(act, KIND, act.me.id, {"readers": [m.id for m in readers]}, title)


def describe(act: Act, proposal: Proposal) -> dict[str, Any]:
    return {
        "facts": {
            "Who": listed(act.members[each].name for each in proposal.content["readers"]),
            "They read": "Every note about you, including earlier ones. A note that also names "
            "someone else can be read by that person.",
            "To hear them": "Say “read the notes about me”.",
            "To end it": "Say “stop keeping notes about me”. The notes are then erased.",
        }
    }


def carry_out(act: Act, approval: Approval) -> Result:
    _choose(act, _among_candidates(act, approval.proposal.content["readers"]))
    return own(act)


def drop_readers(act: Act, names: list[str]) -> Result:
    """Stop these people keeping and reading notes about the actor. The notes themselves stay."""
    dropped = [members.find(act, name) for name in names]
    if consent := act.session.get(NoteConsent, act.me.id):
        kept = [each for each in _among_candidates(act, consent.reader_ids) if each not in dropped]
        _choose(act, kept, on_hold=consent.on_hold)
    return own(act)


def end(act: Act) -> Result:
    """Withdraw the actor's consent, and erase every note about them."""
    if consent := act.session.get(NoteConsent, act.me.id):
        readers = _among_candidates(act, consent.reader_ids)
        act.session.delete(consent)
        line = f"{act.me.name} ended the notes about them, and those notes were erased."
        history.record(act, "notes_ended", line, readers=[each.id for each in readers])
        _tell(act, readers, act.me, "ended")
    erase_notes_about(act, act.me)
    return Result(sentence="Nobody may keep notes about you, and any that there were are erased.")


def erase_notes_about(act: Act, member: Member) -> None:
    writing.erase(act, audience.is_about(member.id))
    drafted_about = Proposal.content["about"].as_string().contains(member.id, autoescape=True)
    writing.erase_drafts(act, drafted_about)


def hold_all(act: Act) -> None:
    """Hide the notes about adults after a restore: the backup cannot know who has since said no."""
    given = select(NoteConsent).filter_by(household_id=act.household.id)
    for consent in act.session.scalars(given).all():
        consent.on_hold, subject = True, act.members[consent.member_id]
        told = [subject, *(act.members[each] for each in consent.reader_ids)]
        line = f"After a restore from a backup, the notes about {subject.name} were hidden."
        history.record(act, "notes_held", line, readers=[each.id for each in told], private=True)
        _tell(act, [subject], subject, "held")


def _refuse_helping_oneself(act: Act, readers: list[Member]) -> None:
    """Stop whoever is helping with a set-up from opening earlier notes to themselves."""
    helper = next((each for each in readers if each.id == act.me.reopener_id), None)
    if not (act.actor.helped_by and helper) or helper.id in audience.chosen_readers(act)[act.me.id]:
        return
    earlier = select(Note.id).filter_by(household_id=act.household.id)
    if act.session.scalar(earlier.where(audience.is_about(act.me.id)).limit(1)):
        sentence = (
            f"There are notes that {helper.name} may not read, so {helper.name} cannot be added "
            f"while helping. {act.me.name} can do it when signed in on their own."
        )
        raise Refusal("private", sentence, field="readers")


def _choose(act: Act, readers: list[Member], *, on_hold: bool = False) -> None:
    before = _among_candidates(act, audience.chosen_readers(act)[act.me.id])
    ids = [each.id for each in readers]
    act.session.merge(
        NoteConsent(
            member_id=act.me.id, household_id=act.household.id, reader_ids=ids, on_hold=on_hold
        )
    )
    who = listed(each.name for each in readers) or "nobody"
    line = f"{act.me.name} lets {who} keep and read notes about them."
    history.record(act, "note_readers", line, readers=ids)
    _tell(act, [each for each in readers if each not in before and not on_hold], act.me, "chosen")
    _tell(act, [each for each in before if each not in readers], act.me, "dropped")


def _among_candidates(act: Act, ids: Iterable[str]) -> list[Member]:
    return [each for each in candidates(act) if each.id in ids]


def _tell(act: Act, people: Iterable[Member], subject: Member, change: str) -> None:
    about = f"notes:{subject.id}"
    for person in people:
        weekly_email.rewrite(act, person.id)
        notices.call_off(act, about, member=person)
        notices.tell(
            act, person, "note_readers", path="/notes", about=about, who=subject.name, change=change
        )
