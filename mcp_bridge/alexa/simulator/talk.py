"""Holds and stores a member's conversations, for /talk, `family-relay say` and `ask dialog`."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from mcp_bridge.accounts import tokens
from mcp_bridge.alexa.simulator import conversations
from mcp_bridge.alexa.simulator.conversations.models import StoredReminders, StoredTurn
from mcp_bridge.alexa.simulator.dialog import Endpoint, take_turn
from mcp_bridge.alexa.simulator.envelopes import Speaker
from mcp_bridge.alexa.simulator.reminders import Account, Reminders
from mcp_bridge.alexa.simulator.reply import EchoReply, Json
from mcp_bridge.alexa.simulator.tokens import simulator_token
from mcp_bridge.common.actor import MODEL_ASSISTANT, Actor
from mcp_bridge.common.clock import Clock
from mcp_bridge.storage import Database

Model = Callable[[str, str, Json], EchoReply]
"""A language model in the skill's place. Takes a token, a sentence and its last reply's state."""


@dataclass
class Talk:
    db: Database
    endpoint: Endpoint
    model: Model | None = None
    clock: Clock | None = None
    """The demo's, for its simulated reminders. Elsewhere nothing would sound, so there are none."""

    def say(
        self,
        actor: Actor,
        token: str,
        conversation: str,
        text: str,
        locale: str,
        worst_seed: int | None = None,
    ) -> StoredTurn:
        """Take one turn with the skill. `actor` is the assistant that `token` belongs to."""
        with self.db.read() as session:
            state = conversations.state_of(session, actor, conversation)
            stored = session.get(StoredReminders, actor.member_id) if self.clock else None
        before = Account.model_validate(stored.state if stored else {})
        reminders = Reminders(self.clock.now, before.model_copy(deep=True)) if self.clock else None
        speaker = Speaker(
            actor.member_id, token, locale, worst_seed=worst_seed, reminders=reminders
        )
        reply = take_turn(self.endpoint, speaker, text, state)
        with self.db.write() as session:
            if reminders and reminders.account != before:
                after = reminders.account.model_dump(mode="json")
                session.merge(StoredReminders(member_id=actor.member_id, state=after))
            return conversations.record(session, actor, conversation, text, reply)

    def state_of(self, actor: Actor, conversation: str) -> Json:
        with self.db.read() as session:
            return conversations.state_of(session, actor, conversation)

    def say_on_page(self, person: Actor, conversation: str, text: str, locale: str) -> StoredTurn:
        """Take a turn with a new assistant token, since a page's cookie means nothing to MCP."""
        with self.db.write() as session:
            token = simulator_token(
                session,
                person.member_id,
                via_operator=person.via_operator,
                with_help=bool(person.helped_by),
            )
        return self.say(self._assistant(token), token, conversation, text, locale)

    def ask_model(self, person: Actor, conversation: str, text: str) -> StoredTurn:
        assert self.model is not None
        with self.db.write() as session:
            token = tokens.issue(
                session,
                person.member_id,
                MODEL_ASSISTANT,
                lifetime=timedelta(minutes=10),
                via_operator=person.via_operator,
            )
        actor = self._assistant(token)
        reply = self.model(token, text, self.state_of(actor, conversation))
        with self.db.write() as session:
            return conversations.record(session, actor, conversation, text, reply)

    def _assistant(self, token: str) -> Actor:
        actor = tokens.verify(self.db, token)
        assert actor is not None, "the token was issued a moment ago"
        return actor
