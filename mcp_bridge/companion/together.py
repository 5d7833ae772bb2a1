"""One press that approves, or accepts, several cards. Each is still checked and done by itself."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from werkzeug.datastructures import MultiDict

from mcp_bridge.accounts import passkeys
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.companion import cards, context
from mcp_bridge.companion.signed_in import current_actor
from mcp_bridge.coordinator import accepting, approving
from mcp_bridge.delivery import outbox
from mcp_bridge.household import notices, proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import AgreementState
from mcp_bridge.personal.receipts import joint_digest
from mcp_bridge.storage import new_id


@dataclass(frozen=True)
class Group:
    """The cards that one button answers."""

    press: str
    cards: list[cards.Card]

    @property
    def digest(self) -> str:
        return joint_digest(card.digest for card in self.cards)


@dataclass(frozen=True)
class Outcome:
    title: str
    sentence: str
    went_through: bool


def groups(act: Act, waiting: Sequence[cards.Card]) -> list[Group]:
    """Return the groups of cards that can be answered together, each with its oldest first."""
    # A receipt holds a passkey's signature of that acceptance alone, so one cannot serve several.
    uses_passkey = passkeys.is_required(act.session, act.me.id)
    found = []
    for press in ("approve",) if uses_passkey else ("approve", "accept"):
        alike = [card for card in reversed(waiting) if card.press == press]
        if len(alike) > 1:
            found.append(Group(press, alike[: proposals.MOST_TOGETHER]))
    return found


def press(form: MultiDict[str, str]) -> list[Outcome]:
    """Answer each card that a group's form names. Everyone who is told gets one message."""
    ids, digests, titles = map(form.getlist, ("card", "digest", "title"))
    if not 0 < len(ids) == len(digests) == len(titles) <= proposals.MOST_TOGETHER:
        raise Refusal("invalid_arguments", "That form was incomplete, so nothing was done.")
    shown = dict(zip(ids, digests, strict=True))
    if form.get("press") == "accept":
        # One bundle for the household, so that several people's answers can share a mail.
        answer, bundle = _accepter(shown), f"answers:{current_actor().household_id}"
        release = notices.release_answers
    else:
        answer, bundle = _approver(shown, form.get("passkey")), new_id("bundle")
        release = notices.release
    try:
        with outbox.gathering(bundle):
            return [_outcome(answer, id, title) for id, title in zip(ids, titles, strict=True)]
    finally:
        context.change("answer_together", lambda act: release(act, bundle))


def _outcome(answer: Callable[[str], str], card_id: str, title: str) -> Outcome:
    try:
        return Outcome(title, answer(card_id), went_through=True)
    except Refusal as refusal:
        was_done = refusal.code in ("already_approved", "already_accepted")
        return Outcome(title, refusal.sentence, went_through=was_done)


def _approver(shown: Mapping[str, str], passkey: str | None) -> Callable[[str], str]:
    approve = approving.approver_of_several(context.services(), current_actor(), shown, passkey)
    return lambda card_id: f"Approved. {(approve(card_id).result or {}).get('sentence', '')}"


def _accepter(shown: Mapping[str, str]) -> Callable[[str], str]:
    def accept(card_id: str) -> str:
        result = accepting.accept(context.services(), current_actor(), card_id, shown[card_id])
        if result.agreement.state == AgreementState.STALE:
            raise Refusal("stale", result.sentence)
        return f"Accepted. {result.sentence}"

    return accept
