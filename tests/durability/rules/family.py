"""The state machine's base: four people, their pages and assistants, and the clock.

It keeps its own record of who pressed what, and trusts nothing that the server says of it.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from datetime import datetime
from itertools import count
from typing import Any, NamedTuple

from hypothesis import stateful
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition
from sqlalchemy import select

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.coordinator import approving
from mcp_bridge.delivery.models import Message
from mcp_bridge.household import proposals
from mcp_bridge.household.models import Event, Handoff, Proposal, Task
from mcp_bridge.household.store import Once
from mcp_bridge.storage.jobs import Job
from mcp_bridge.tools.toolbox import ToolContext
from tests.durability.rules.silence import Silence
from tests.support.relay import actor

NAMES = ["Nora", "Eli", "Sam", "Priya"]
people = st.sampled_from(NAMES)
choices = st.integers(0, 3)

_TASKS = select(
    *(Task.created_at, Task.title, Task.id, Task.owner_id, Task.state),
    *(Task.start, Task.minutes, Task.earliest, Task.deadline),
)
_HANDOFFS = select(Handoff.id, Handoff.stage).where(Handoff.stage != "preview")
_CARDS = (
    select(Proposal.id, Proposal.author_id)
    .filter_by(state="waiting")
    .order_by(Proposal.created_at, Proposal.id)
)
_HISTORY = select(Event.id, Event.shared, Event.readers).order_by(Event.sequence)
_MAIL = select(Message.id, Message.recipient_id, Message.subject, Message.body).order_by(
    Message.number
)


def rule(**strategies):
    """Hypothesis's `rule`, which also stands aside when a run is kept to other rules."""

    def declare(function):
        def is_wanted(machine):
            return not machine.run.only or function.__name__ in machine.run.only

        return precondition(is_wanted)(stateful.rule(**strategies)(function))

    return declare


class Mail(NamedTuple):
    id: str
    recipient_id: str
    subject: str
    body: str


class Seen(NamedTuple):
    """The household at one moment."""

    now: datetime
    tasks: dict
    handoffs: set
    cards: list
    history: list
    mail: list


class Step(NamedTuple):
    before: Seen
    after: Seen
    result: Any
    refusal: Refusal | None

    @property
    def mail(self):
        return self.after.mail[len(self.before.mail) :]

    @property
    def history(self):
        return self.after.history[len(self.before.history) :]


class Run:
    """What one exploration shares between its examples."""

    def __init__(self, services):
        self.services = services
        self.reached = Counter()
        self.only = ()  # the names of the rules to keep to, if any
        self.delivered = {}  # the letters that a channel has taken, by ID


class Family(RuleBasedStateMachine):
    WAITS = (5, 30, 300, 1500)

    def __init__(self, run):
        super().__init__()
        self.run, self.services = run, run.services
        self.run.demo.start_over()
        self.pages = {name: actor(self.services, name) for name in NAMES}
        self.ids = {name: page.member_id for name, page in self.pages.items()}
        self.names = {id: name for name, id in self.ids.items()}
        self.seen = self.look()
        self.silence = Silence(self.services, list(self.pages.values()), run)
        self.numbers = count()
        self.may_read = defaultdict(set)  # each piece of free text, and whom it may reach
        self.agreed = {(task.id, task.owner_id) for task in self.seen.tasks.values()}

    def look(self):
        ours = {"household_id": self.pages["Nora"].household_id}
        with self.services.db.engine.connect() as connection:
            tasks, handoffs, cards, history, mail = (
                connection.execute(rows.filter_by(**ours)).all()
                for rows in (_TASKS, _HANDOFFS, _CARDS, _HISTORY, _MAIL)
            )
        # Once a message has gone, its words are in the letter and no longer in the store.
        mail = [
            Mail(row.id, row.recipient_id, letter.subject, letter.body)
            for row in mail
            for letter in [self.run.delivered.get(row.id, row)]
        ]
        board = {task.id: task for task in sorted(tasks)}  # here, since collations differ
        return Seen(self.services.clock.now(), board, set(handoffs), cards, history, mail)

    def reach(self, state):
        self.run.reached[state] += 1

    def step(self, action):
        """Does one thing, and checks the rules that hold whatever it was."""
        before, result, refusal = self.seen, None, None
        try:
            result = action()
        except Refusal as error:
            refusal = error
        after = self.seen = self.look()
        step = Step(before, after, result, refusal)
        self.reach("steps")

        assert after.history[: len(before.history)] == before.history, "the history was rewritten"
        changed = (before.tasks, before.handoffs) != (after.tasks, after.handoffs)
        is_refused = refusal and refusal.code != "not_a_member"  # A leaver has no history here.
        assert step.history or not (changed or is_refused), "something went unrecorded"
        assert not (refusal and before.tasks != after.tasks), "a refusal changed a task"
        for mail in step.mail:
            for words, readers in self.may_read.items():
                leaked = words in mail.subject + mail.body and mail.recipient_id not in readers
                assert not leaked, f"words left with no approval: {mail}"
        self.silence.check(step)
        return step

    def assistant(self, name, which="Echo"):
        return replace(self.pages[name], channel="mcp", assistant_id=which, assistant_name=which)

    def call(self, name, tool, /, *, through="Echo", key=None, **arguments):
        once = Once(key, arguments, tool.__annotations__["return"])
        call = ToolContext(self.services, self.assistant(name, through), tool.__name__, once)
        return self.step(lambda: tool(call, **arguments))

    def press(self, name, change):
        """A button on the member's page that makes one change to the household."""
        return self.step(lambda: self.services.store.change(self.pages[name], "press", change))

    def unseen_by_others(self, name, step):
        me = self.ids[name]
        assert step.before.tasks == step.after.tasks, "a draft changed a task"
        readers = {mail.recipient_id for mail in step.mail}
        readers |= {"everyone" if line.shared else line.readers for line in step.history}
        assert readers <= {me}, "a draft was seen by somebody else"
        return step

    def say(self, name):
        words = f"<words {next(self.numbers)}>"
        self.may_read[words].add(self.ids[name])
        return words

    def pick(self, items, choice):
        """Counting back from the newest."""
        return items[-1 - choice % len(items)]

    def a_task(self, choice):
        return self.pick(list(self.seen.tasks.values()), choice)

    def card(self, name, proposal_id):
        with self.services.store.reading(self.pages[name]) as act:
            return proposals.get(act, proposal_id)

    def approve(self, name, card):
        """The one honest press. Each part of the machine adds what its kind of card covers."""
        me, shown = self.pages[name], str(card.content)
        # A message is for those it names. Anything else goes on the board, which all of them read.
        readers = {id for id in self.names if id in shown or card.kind != "message"}
        for words in (words for words in self.may_read if words in shown):
            self.may_read[words] |= readers
        step = self.step(lambda: approving.approve(self.services, me, card.id, card.digest, {}))
        made = step.after.tasks.keys() - step.before.tasks.keys()
        self.agreed |= {(id, me.member_id) for id in {*made, card.content.get("task_id")}}
        return step

    def skip(self, minutes):
        step = self.step(lambda: self.run.demo.skip(minutes))
        with self.services.db.read() as session:
            assert not session.scalars(select(Job.kind).where(Job.attempts > 0)).all(), "job failed"
        return step

    @precondition(lambda self: self.seen.cards)
    @rule(choice=choices, press=st.sampled_from(["approve", "approve", "reject", "forge"]))
    def answer_a_card(self, choice, press):
        waiting = self.pick(self.seen.cards, choice)
        name = self.names[waiting.author_id]
        card = self.card(name, waiting.id)
        if press == "approve":
            self.approve(name, card)
        elif press == "reject":
            self.press(name, lambda act: proposals.reject(act, proposals.get(act, card.id)))
        else:
            self.forge(name, card)

    def forge(self, name, card):
        somebody_else = self.pages[NAMES[NAMES.index(name) - 1]]
        for who, digest in [
            (self.pages[name], "0" * 64),
            (self.assistant(name), card.digest),
            (somebody_else, card.digest),
        ]:
            press = (self.services, who, card.id, digest, {})
            step = self.step(lambda press=press: approving.approve(*press))
            assert step.refusal, "a forged approval was taken"
        self.reach("forged approval refused")

    @rule(choice=choices)
    def wait(self, choice):
        self.skip(self.WAITS[choice])

    @invariant()
    def each_task_has_one_owner_who_agreed(self):
        for task in self.seen.tasks.values():
            assert (task.id, task.owner_id) in self.agreed, "an owner never agreed"
