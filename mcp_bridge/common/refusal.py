"""An expected "no", with a stable code for programs and a sentence for people."""

from typing import Any


class Refusal(Exception):
    """Raising one undoes the change in progress, and is recorded in the history."""

    keeps_changes = False

    def __init__(
        self,
        code: str,
        sentence: str,
        *,
        about: str | None = None,
        field: str | None = None,
        **details: Any,
    ) -> None:
        super().__init__(sentence)
        self.code = code
        self.sentence = sentence
        self.about = about
        self.field = field
        self.details = details


class ApprovalRequired(Refusal):
    """The one refusal that leaves something behind: a card on the approvals page."""

    keeps_changes = True

    def __init__(self, sentence: str, *, about: str, **details: Any) -> None:
        super().__init__("approval_required", sentence, about=about, **details)
