"""The forms that draft a handoff. None of them sends anything: each ends at an approval card."""

import secrets
from typing import Any

from wtforms import HiddenField, RadioField, SelectField, TextAreaField

from mcp_bridge.companion.editing_form import EditingForm
from mcp_bridge.companion.forms import CheckboxesField, checked_by
from mcp_bridge.companion.task_forms import JobForm, day_and_time, scope_field
from mcp_bridge.household import members
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import candidates, drafts
from mcp_bridge.household.handoffs.candidates import Whom
from mcp_bridge.household.handoffs.terms import Terms
from mcp_bridge.household.models import Handoff

TURNS = ("first", "second", "third")


class WhomForm(EditingForm):
    nonce = HiddenField(default=secrets.token_urlsafe)
    recipients = CheckboxesField(
        "Who do you want to ask?", description="With nobody ticked, we ask anyone who could do it."
    )
    manner = RadioField(
        "How should they be asked?",
        choices={"in_turn": "One at a time", "at_once": "All at once: the first yes has it"},
        default="in_turn",
    )
    first = SelectField("First", default="")
    second = SelectField("Second", default="")
    third = SelectField("Third", default="")
    note = TextAreaField("Anything they should know?", [checked_by(drafts.checked_note)])

    def offer(self, act: Act, owner_id: str) -> None:
        self.recipients.choices = {
            member.id: member.name
            for member in members.present(act)
            if member.has_account and member.id != owner_id
        }
        for turn in TURNS:
            self[turn].choices = {"": "Usual order", **self.recipients.choices}

    def whom(self, ask_next: bool = False) -> Whom:
        """Return whom the form asks. `ask_next` is not a field, for it is ticked on the card."""
        ticked, turns = self.recipients.data or [], [self[turn] for turn in TURNS]
        # A turn that was just chosen counts for more than what the form was filled in with.
        chosen = [turn.data for turn in turns if turn.data and turn.data != turn.object_data]
        in_order = [turn.data for turn in turns if turn.data in (*chosen, *ticked)]
        recipients = list(dict.fromkeys([*in_order, *ticked]))
        all_at_once = self.manner.data == "at_once" and not chosen
        return Whom(recipients, all_at_once, ask_next, anyone=not recipients)


class AskForm(JobForm, WhomForm):
    def offer(self, act: Act, owner_id: str) -> None:
        super().offer(act, owner_id)
        self.offer_people(act)


class CoverForm(WhomForm):
    scope = scope_field("Which needs cover?")


def values_of(act: Act, handoff: Handoff) -> dict[str, Any]:
    """Return the form's values for a handoff, leaving out anyone who has declined or left."""
    terms = Terms.of(handoff)
    recipients = candidates.still_to_ask(act, handoff)
    has_order = len(recipients) > 1 and not terms.all_at_once
    day, start = day_and_time(terms.start)
    return {
        **(dict(zip(TURNS, recipients, strict=False)) if has_order else {}),
        "title": terms.title,
        "day": day or terms.day,
        "about_ids": terms.about_ids or [],
        "start": start,
        "minutes": terms.minutes,
        "place": terms.place,
        "note": terms.note,
        "recipients": recipients,
        "manner": "at_once" if terms.all_at_once else "in_turn",
    }
