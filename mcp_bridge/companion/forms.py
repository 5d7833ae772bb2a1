"""The base of every form: it keeps what was typed, and shows a refusal beside its field."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from flask_wtf import FlaskForm
from wtforms import Field, SelectMultipleField, ValidationError
from wtforms.widgets import CheckboxInput, ListWidget

from mcp_bridge.common.refusal import Refusal

NOT_OFFERED = "Something that you chose is no longer on the list. Choose again."


class _Rewording:
    """Acts as a translation, to replace WTForms' message for a choice that is no longer offered."""

    def gettext(self, message: str) -> str:
        return NOT_OFFERED if "choice" in message.lower() else message

    def ngettext(self, singular: str, plural: str, count: int) -> str:
        return self.gettext(singular if count == 1 else plural)


class Form(FlaskForm):  # type: ignore[misc]
    class Meta:
        def get_translations(self, _: "Form") -> _Rewording:
            return _Rewording()

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        """Turn a refusal into an error on this form, and carry on after the block."""
        try:
            yield
        except Refusal as refusal:
            self.add_error(refusal.sentence, refusal.field)

    def add_error(self, message: str, field: str | None = None) -> None:
        if field and field in self:
            self[field].errors = [*self[field].errors, message]
        else:
            self.form_errors.append(message)


def checked_by(check: Callable[[Any], object]) -> Callable[[Form, Field], None]:
    """Make a validator of one of the rules' own checks, so that all errors are shown at once."""

    def validate(_: Form, field: Field) -> None:
        try:
            check(field.data)
        except Refusal as refusal:
            raise ValidationError(refusal.sentence) from None

    return validate


def one_or_more(message: str) -> Callable[[Form, Field], None]:
    """Make a validator for tick boxes, of which at least one must be ticked."""

    def validate(_: Form, field: Field) -> None:
        if not field.data:
            raise ValidationError(message)

    return validate


class CheckboxesField(SelectMultipleField):  # type: ignore[misc]
    widget = ListWidget(prefix_label=False)
    option_widget = CheckboxInput()


def trimmed(text: Any) -> Any:
    """Return the text without the spaces that phones add. Use it as a field's filter."""
    return text.strip() if isinstance(text, str) else text
