"""The base of every form: it keeps what was typed, and shows a refusal beside its field."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask_wtf import FlaskForm
from wtforms import SelectMultipleField
from wtforms.widgets import CheckboxInput, ListWidget

from mcp_bridge.refusal import Refusal


class Form(FlaskForm):  # type: ignore[misc]
    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        """Turns a refusal into an error on this form, and carries on after the block."""
        try:
            yield
        except Refusal as refusal:
            self.add_error(refusal.sentence, refusal.field)

    def add_error(self, message: str, field: str | None = None) -> None:
        if field and field in self:
            self[field].errors = [*self[field].errors, message]
        else:
            self.form_errors.append(message)


class CheckboxesField(SelectMultipleField):  # type: ignore[misc]
    widget = ListWidget(prefix_label=False)
    option_widget = CheckboxInput()


def trimmed(text: Any) -> Any:
    """A field filter: drops the spaces that phones add."""
    return text.strip() if isinstance(text, str) else text
