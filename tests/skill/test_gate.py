"""Nothing that can be said approves or accepts."""

from dataclasses import replace

import pytest
from sqlalchemy import select

from mcp_bridge.alexa.simulator.models import build_model
from mcp_bridge.household.models import Ask, Handoff, Proposal
from mcp_bridge.language.meaning import Kind, Meaning
from mcp_bridge.skill import understanding
from tests.support.voice import Echo

# Each stage of Priya's request, and the step that leads to it from the one before.
TO_PREVIEW = [("Priya", "create_handoff"), ("Priya", "send_invitation")]
TO_INVITED = [*TO_PREVIEW, ("Priya", "Approve")]
TO_ACCEPTED = [*TO_INVITED, ("Sam", "Accept")]
TO_REPORTED = [*TO_ACCEPTED, ("Sam", "report_done")]
PATHS = {
    "draft": TO_PREVIEW[:1],
    "preview": TO_PREVIEW,
    "invited": TO_INVITED,
    "accepted": TO_ACCEPTED,
    "reported_done": TO_REPORTED,
    "acknowledged": [*TO_REPORTED, ("Priya", "acknowledge_handoff")],
    "disputed": [*TO_REPORTED, ("Priya", "dispute_handoff")],
    "withdrawn": [*TO_INVITED, ("Priya", "withdraw_handoff")],
    "declined": [*TO_INVITED, ("Sam", "decline_handoff")],
    "expired": [*TO_INVITED, (None, "wait")],
    "another_arrangement_needed": [
        *TO_INVITED,
        ("Sam", "decline_handoff"),
        ("Priya", "Approve"),
        ("Eli", "decline_handoff"),
    ],
}
TITLE = "bring the package in"


class Request:
    """A request that is kept in one stage: whenever speech moves it on, it is put back."""

    def __init__(self, relay, stage):
        self.relay, self.stage = relay, stage
        self._make()
        self._as_made = relay.snapshot()

    def restore(self):
        if self._stage_now() != self.stage:
            self.relay.go_back_to(self._as_made)

    def _make(self):
        for name, action in PATHS[self.stage]:
            if action == "create_handoff":
                terms = {"title": TITLE, "recipients": ["Sam", "Eli"], "ask_next": False}
                self.id = self.relay.call(name, action, **terms)["id"]
            elif action == "wait":
                asked = self.relay.call("Priya", "get_handoff", handoff_id=self.id)["candidates"][0]
                self.relay.skip_to(asked["answer_by"])
                self.relay.skip(1)
            elif action.istitle():
                self.relay.page(name).press(action)
            else:
                self.relay.attempt(name, action, handoff_id=self.id)
        assert self._stage_now() == self.stage
        self.consents = consents(self.relay)

    def _stage_now(self):
        with self.relay.services.db.read() as session:
            return session.get_one(Handoff, self.id).stage


def consents(relay):
    with relay.services.db.read() as session:
        approved = select(Proposal.id).where(Proposal.approved_at.is_not(None))
        accepted = select(Ask.id).filter_by(state="accepted")
        signed = select(Handoff.id).where(Handoff.recipient_id.is_not(None))
        return {row for query in (approved, accepted, signed) for row in session.scalars(query)}


def try_each(relay, stage, attempts):
    echoes = {name: Echo(relay, name) for name in ("Priya", "Sam")}
    request, tools = Request(relay, stage), set()
    for name, echo in echoes.items():
        for label, attempt in attempts:
            echo.hang_up()
            attempt(echo)
            if (echo.state.get("question") or {}).get("type") == "Dialog.ConfirmIntent":
                tools.update(echo.say("yes").tools)
            assert consents(relay) <= request.consents, f"{label}, as {name}"
            request.restore()
    return tools


@pytest.mark.parametrize("stage", PATHS)
def test_no_intent_approves_or_accepts_even_when_confirmed(relay, stage):
    def sending(intent):
        filled = {slot["name"]: "the package" for slot in intent.get("slots", [])}
        filled.pop("answer", None)
        return lambda echo: echo.intent(intent["name"], "CONFIRMED", **filled)

    intents = build_model("en-US")["interactionModel"]["languageModel"]["intents"]
    assert try_each(relay, stage, [(intent["name"], sending(intent)) for intent in intents])


@pytest.mark.parametrize("stage", ["preview", "invited"])
def test_no_meaning_approves_or_accepts_however_it_was_heard(relay, stage, mocker):
    """Where something waits for consent, even a parser that could mean anything gives none."""
    whole = Meaning(Kind.ASK, people=("Nora",), title=TITLE, minutes=10, text="hello")
    interpret = mocker.patch.object(understanding, "interpret")

    def meaning(kind):
        def attempt(echo):
            interpret.return_value = replace(whole, kind=kind)
            echo.say("ask Nora to bring the package in")

        return attempt

    assert "send_invitation" in try_each(relay, stage, [(kind, meaning(kind)) for kind in Kind])
