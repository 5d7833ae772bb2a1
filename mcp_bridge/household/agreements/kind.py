"""What may differ between kinds of agreement. `household.kinds` has the table of them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.handoffs import Asked
from mcp_bridge.household import notices
from mcp_bridge.household.act import Act
from mcp_bridge.household.calendar_questions import CalendarAnswers, CalendarQuestions, Gain
from mcp_bridge.household.models import Agreement, AgreementState, Ask, Task, Transfer
from mcp_bridge.household.tasks import calendar_slots


class AgreementKind(ABC):
    """The defaults suit an agreement that is off as soon as one person drops out of it."""

    noun = "request"
    """What people call it, as in "That request is off"."""
    listed_as = "handoff"
    """Its `kind` in the list of things that wait for a member."""
    needs_everyone = True
    """If False, one no does not end it: the engine calls `move_on` and `pass_over` instead."""
    stale_reason = "A task that it depended on changed before everyone agreed."
    stale_refusal = "The task changed after it was shown. Please read it again."

    # A kind that asks anybody but its author names these templates.
    card: str
    request_mail: str
    reminder_mail: str

    @abstractmethod
    def path(self, agreement: Agreement) -> str:
        """Return the path of the page that shows how the agreement stands."""

    @abstractmethod
    def settle(self, act: Act, agreement: Agreement, calendars: CalendarAnswers) -> str:
        """Call `engine.hand_over` for each transfer, do what follows, and return a sentence.

        Every transfer has passed the final check. The sentence is for whoever pressed last.
        """

    # Asking

    def describe(self, act: Act, ask: Ask) -> dict[str, Any]:
        """Return the values for `card`, which extends `cards/accept.html`."""
        raise NotImplementedError

    def write(self, act: Act, ask: Ask, template: str) -> None:
        """Queue a message to the member who is asked. It must be `about` the ask's ID."""
        raise NotImplementedError

    def remind(self, act: Act, ask: Ask) -> None:
        self.write(act, ask, self.reminder_mail)

    def is_urgent(self, act: Act, agreement: Agreement) -> bool:
        """Return True if its messages should be sent as urgent."""
        return False

    def refuse_answer(self, act: Act, agreement: Agreement, ask: Ask | None) -> Refusal:
        """Return why the actor cannot answer. `ask` is their own, if they were ever asked."""
        if ask is None:
            return Refusal("not_found", "I can't find that request.")
        about = agreement.subject_id
        if ask.state in (Asked.ACCEPTED, Asked.DECLINED):
            sentence = f"You have already {ask.state} this."
            return Refusal(f"already_{ask.state}", sentence, about=about)
        code = "expired" if agreement.state == AgreementState.OPEN else agreement.state
        sentence = f"That {self.noun} is off, so there is nothing to answer."
        return Refusal(code, sentence, about=about)

    # Checking

    def task(self, act: Act, transfer: Transfer) -> Task:
        return act.session.get_one(Task, transfer.task_id)

    def is_stale(self, act: Act, agreement: Agreement) -> bool:
        """Return True if it can no longer settle, because one of its tasks has changed."""
        return any(
            self.task(act, transfer).version != transfer.task_version
            for transfer in agreement.transfers
        )

    def gains(self, act: Act, agreement: Agreement) -> list[Gain]:
        """Return the tasks whose takers' calendars are asked when the actor presses."""
        return [
            Gain(ask.member_id, transfer.task_id, self.times(act, transfer))
            for transfer in agreement.transfers
            for ask in transfer.takes
            if ask.state == Asked.ACCEPTED or ask.member_id == act.me.id
        ]

    def times(self, act: Act, transfer: Transfer) -> list[calendar_slots.TaskSlot]:
        """Return the times at which a transfer's task would need its taker."""
        if transfer.reschedules and transfer.start:
            return [calendar_slots.at(transfer.start, transfer.minutes, transfer.task_id)]
        return calendar_slots.to_take(act, self.task(act, transfer), transfer.whole_series)

    def parties(self, act: Act, agreement: Agreement) -> set[str]:
        """Return the IDs of the members whose leaving the household would end it."""
        owners = {transfer.from_id for transfer in agreement.transfers}
        return {agreement.author_id, *owners, *(ask.member_id for ask in agreement.asks)}

    # What follows. By default nothing does.

    def on_opened(self, act: Act, ask: Ask) -> None:
        """React to the member's having had the card on their screen."""
        return

    def on_accepted(self, act: Act, ask: Ask) -> None:
        """React to one member's yes, before the engine looks at whether it was the last."""
        return

    def pass_on_note(self, act: Act, ask: Ask, answer: Asked) -> None:
        """Mail the author the note that comes with an answer."""
        agreement = ask.agreement
        author, path = act.members[agreement.author_id], self.path(agreement)
        values: dict[str, Any] = {"ask": ask, "answer": answer, "member": act.me}
        notices.tell(act, author, "answer_note", path=path, about=agreement.id, **values)

    def on_ended(self, act: Act, agreement: Agreement, why: str) -> None:
        """Tell people that it ended without settling. Its `state` says how, and `why` in words."""
        return

    # Only for a kind that does not need everyone.

    def next_candidates(self, act: Act, agreement: Agreement) -> CalendarQuestions:
        """Return whose calendars `move_on` would need."""
        return CalendarQuestions()

    def move_on(self, act: Act, ask: Ask, calendars: CalendarAnswers) -> None:
        """Go on after an ask was declined or has expired."""
        raise NotImplementedError

    def on_late_no(self, act: Act, ask: Ask) -> None:
        """React to a no that comes after the asking has moved on."""
        raise NotImplementedError

    def pass_over(self, act: Act, ask: Ask) -> None:
        """Go on without a member who left the household before their turn."""
        raise NotImplementedError


def all_kinds() -> Mapping[str, AgreementKind]:
    # The table imports modules that import this one, so it is looked up when it is needed.
    table: Mapping[str, AgreementKind] = resolve_name("mcp_bridge.household.kinds:AGREEMENTS")
    return table


def kind_of(agreement: Agreement) -> AgreementKind:
    return all_kinds()[agreement.kind]
