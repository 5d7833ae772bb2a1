"""The base of a form that changes something stored. Saving it late undoes nobody's change."""

import json
from collections.abc import Iterator
from typing import Any

from wtforms import Field, HiddenField

from mcp_bridge.companion.forms import Form

CLASH = "This was changed while you had it open. To replace that with what you put, save again."


class EditingForm(Form):
    """A form that is given the stored values as `data`, on every request.

    The page carries the values that it was opened with. Once the form is valid, a field that was
    left as it was holds what is stored now. One that was changed in both places asks first.
    """

    opened_with = HiddenField()

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        if not self.opened_with.data:
            self._note_what_is_stored()

    def validate(self, extra_validators: Any = None) -> bool:
        if not super().validate(extra_validators):
            return False
        opened_with = self._read_opened_with()
        for field in self._visible_fields():
            typed, stored = _comparable(field.data), _comparable(field.object_data)
            was = opened_with.get(field.name, stored)
            if field.flags.required and not stored:
                continue  # It was cleared meanwhile, so saving the form means setting it again.
            is_new_field = bool(opened_with) and field.name not in opened_with
            if is_new_field or (was != stored and typed == was):
                field.data, field.raw_data = field.object_data, None
            elif was != stored and typed != stored:
                self.add_error(CLASH, field.name)
        self._note_what_is_stored()
        return not self.errors

    def is_changed(self, name: str) -> bool:
        """Return True if a field of a valid form differs from what is stored."""
        return _comparable(self[name].data) != _comparable(self[name].object_data)

    def _visible_fields(self) -> Iterator[Field]:
        return (field for field in self if not isinstance(field, HiddenField))

    def _note_what_is_stored(self) -> None:
        stored = {field.name: _comparable(field.object_data) for field in self._visible_fields()}
        self.opened_with.data = json.dumps(stored)

    def _read_opened_with(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self.opened_with.data or "{}"))
        except (ValueError, TypeError, RecursionError):
            return {}


def _comparable(value: Any) -> str:
    """Return text that is the same for values that a form shows in the same way."""
    if isinstance(value, list):
        return ",".join(sorted(map(str, value)))
    return "" if value is None or value is False else "\n".join(str(value).splitlines())
