"""A state machine that drives tools, page presses and the clock, and checks the rules each step."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from datetime import timedelta
from itertools import count

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from sqlalchemy import create_engine, func, select

from mcp_bridge import app
from mcp_bridge.coordinator import accepting, approving, cover
from mcp_bridge.delivery import outbox, sending
from mcp_bridge.demo.controls import Demo
from mcp_bridge.household import ownership, proposals, store
from mcp_bridge.household.handoffs import answers, records
from mcp_bridge.household.handoffs import sending as handoff_sending
from mcp_bridge.household.models import Event, Handoff, Household, Invitation, Task
from mcp_bridge.household.store import Once
from mcp_bridge.refusal import Refusal
from mcp_bridge.tools import care, handoffs, tasks
from mcp_bridge.tools.toolbox import Call
from tests.support.relay import actor

NAMES = ["Maya", "Arun", "Elena"]
people = st.sampled_from(NAMES)
choices = st.integers(0, 3)
ON_A_HANDOFF = [
    handoffs.send_invitation,
    handoffs.preview_handoff,
    handoffs.decline_handoff,
    handoffs.withdraw_handoff,
    handoffs.report_done,
    handoffs.undo_report,
    handoffs.acknowledge_handoff,
    handoffs.dispute_handoff,
]


class Family(RuleBasedStateMachine):
    """Keeps its own record of who pressed what, and trusts nothing that the server says of it."""

    def __init__(self, services, posted):
        super().__init__()
        self.services, self.posted = services, posted
        services.demo.start_over()
        posted.clear()
        self.actors = {(n, c): actor(services, n, c) for n in NAMES for c in ("page", "mcp")}
        self.ids = {name: self.actors[name, "page"].member_id for name in NAMES}
        self.household_id = self.actors["Maya", "page"].household_id
        self.words = (f"<words {number}>" for number in count())
        self.authors = {}  # each piece of free text, and who said it
        self.approved = set()  # (words, a recipient whom their author approved)
        self.agreed = {(task.id, task.owner_id) for task in self.rows(Task)}
        self.handoff_ids, self.logged = [], self.history()

    def rows(self, table):
        with self.services.db.read() as session:
            return session.scalars(select(table).filter_by(household_id=self.household_id)).all()

    def history(self):
        with self.services.db.read() as session:
            ours = select(Event.id).filter_by(household_id=self.household_id)
            return session.scalars(ours.order_by(Event.sequence)).all()

    def state(self):
        return (
            {(t.id, t.owner_id, t.state, t.title, t.start) for t in self.rows(Task)},
            {(h.id, h.stage) for h in self.rows(Handoff) if h.stage != "preview"},
        )

    def step(self, action):
        """The history only grows, and grows with every change and every refusal."""
        before, result, refused = self.state(), None, False
        try:
            result = action()
        except Refusal:
            refused = True
        history = self.history()
        assert history[: len(self.logged)] == self.logged, "the history was rewritten"
        if refused or self.state() != before:
            assert len(history) > len(self.logged), "something went unrecorded"
        self.logged = history
        return result

    def call(self, name, tool, **arguments):
        once = Once(None, arguments, tool.__annotations__["return"])
        call = Call(self.services, self.actors[name, "mcp"], tool.__name__, once)
        return self.step(lambda: tool(call, **arguments))

    def say(self, name):
        words = next(self.words)
        self.authors[words] = self.ids[name]
        return words

    def drafted(self, name, draft, send):
        if draft:
            self.handoff_ids.append(draft.id)
            if send:
                self.call(name, handoffs.send_invitation, handoff_id=draft.id)

    def pick(self, items, choice):
        return items[-1 - choice % len(items)]

    def a_task(self, choice):
        return self.pick(sorted(self.rows(Task), key=lambda t: (t.created_at, t.title)), choice)

    @rule(name=people, to=st.lists(people, max_size=2), timed=st.booleans(), send=st.booleans())
    def ask(self, name, to, timed, send):
        start = self.services.clock.now() + timedelta(hours=5) if timed else None
        request = {"title": self.say(name), "recipients": to, "start": start}
        self.drafted(name, self.call(name, handoffs.create_handoff, **request), send)

    @rule(name=people)
    def ask_everyone_and_approve(self, name):
        self.ask(name, [], timed=False, send=True)
        self.approve(name, 0, stale=False)

    @rule(name=people, choice=choices, at_once=st.booleans())
    def seek_cover(self, name, choice, at_once):
        cover = {"task_id": self.a_task(choice).id, "all_at_once": at_once, "note": self.say(name)}
        self.drafted(name, self.call(name, handoffs.propose_transfer, **cover), send=True)

    @rule(name=people, choice=choices, hours=st.integers(1, 30))
    def move(self, name, choice, hours):
        start = self.services.clock.now() + timedelta(hours=hours)
        self.call(name, tasks.update_task, task_id=self.a_task(choice).id, start=start)

    @rule(name=people, to=people)
    def tell(self, name, to):
        if draft := self.call(name, care.propose_notify, recipients=[to], text=self.say(name)):
            self.call(name, care.send_notification, notification_id=draft.id)

    @precondition(lambda self: self.handoff_ids)
    @rule(name=people, tool=st.sampled_from(ON_A_HANDOFF), choice=choices)
    def act_on_a_handoff(self, name, tool, choice):
        self.call(name, tool, handoff_id=self.pick(self.handoff_ids, choice))

    @precondition(lambda self: self.handoff_ids)
    @rule(name=people, choice=choices)
    def edit(self, name, choice):
        id = self.pick(self.handoff_ids, choice)
        self.call(name, handoffs.update_handoff, handoff_id=id, note=self.say(name))

    @rule(name=people, choice=choices, stale=st.booleans())
    def approve(self, name, choice, stale):
        me = self.actors[name, "page"]
        with self.services.store.reading(me) as act:
            cards = sorted(proposals.waiting(act), key=lambda card: (card.created_at, card.title))
        if not cards:
            return
        card, known = self.pick(cards, choice), {task.id for task in self.rows(Task)}
        digest = "0" * 64 if stale else card.digest
        self.step(lambda: approving.approve(self.services, me, card.id, digest, {}))
        if not stale:
            shown = str(card.content)
            named = [id for id in self.ids.values() if id in shown]
            self.approved |= {
                (words, id) for words in self.authors if words in shown for id in named
            }
            made = {task.id for task in self.rows(Task)} - known
            self.agreed |= {(id, me.member_id) for id in made | {card.content.get("task_id")}}

    def accept_as(self, name, handoff_id):
        """Opens the card, and returns the press of its button."""
        me = self.actors[name, "page"]
        with self.services.store.reading(me) as act:
            shown = answers.acceptance(act, records.get(act, handoff_id))
        self.agreed.add((shown.task_id, me.member_id))
        return lambda: accepting.accept(self.services, me, handoff_id, shown.digest)

    def invitations(self):
        with self.services.db.read() as session:
            open_now = select(Invitation.handoff_id, Invitation.member_id).filter_by(
                state="invited"
            )
            found = set(session.execute(open_now))
        ids = dict.fromkeys([*self.handoff_ids, *sorted(id for id, _ in found)])
        return [(id, name) for id in ids for name in NAMES if (id, self.ids[name]) in found]

    @rule(choice=choices, yes=st.booleans())
    def answer(self, choice, yes):
        if invitations := self.invitations():
            id, name = self.pick(invitations, choice)
            me = self.actors[name, "page"]
            self.step(
                self.accept_as(name, id) if yes else lambda: cover.decline(self.services, me, id)
            )

    @rule()
    def accept_at_once(self):
        if invitations := self.invitations():
            presses = [
                self.accept_as(name, id) for id, name in invitations if id == invitations[-1][0]
            ]
            with ThreadPoolExecutor(len(presses)) as phones:
                outcomes = self.step(lambda: list(phones.map(_wins, presses)))
            assert sum(outcomes) <= 1, "two people were each told that the task is theirs"

    @rule(minutes=st.sampled_from([30, 300, 1500]))
    def wait(self, minutes):
        self.step(lambda: self.services.demo.skip(minutes))

    @invariant()
    def no_words_left_without_an_approval_that_covers_them(self):
        involved = {(task.title, id) for task in self.rows(Task) for id in self.ids.values()
                    if (task.id, id) in self.agreed}  # fmt: skip
        for recipient, mail in self.posted:
            for words in (words for words in self.authors if words in mail):
                allowed = self.approved | involved | {(words, self.authors[words])}
                owners = {(words, h.owner_id) for h in self.rows(Handoff) if h.approved_at}
                assert (words, recipient) in allowed | owners, "words left with no approval"

    @invariant()
    def each_task_has_one_owner_who_agreed(self):
        for task in self.rows(Task):
            assert (task.id, task.owner_id) in self.agreed, "an owner never agreed"
        with self.services.db.read() as session:
            accepted = select(func.count()).where(Invitation.state == "accepted")
            assert set(session.scalars(accepted.group_by(Invitation.handoff_id))) <= {1}


def _wins(press):
    try:
        return bool(press())
    except Refusal:
        return False


@pytest.fixture
def explore(services, mocker):
    posted, post, check = [], outbox.post, ownership.check
    meeting = threading.Barrier(2)

    def note_then_post(session, *, to, subject, body, **rest):
        posted.append((to.id, subject + body))
        return post(session, to=to, subject=subject, body=body, **rest)

    def check_then_linger(*arguments, **options):
        """Gives a rival time to get just as far, which only a missing lock would let it."""
        check(*arguments, **options)
        if threading.current_thread() is not threading.main_thread():
            with suppress(threading.BrokenBarrierError):
                meeting.wait(explore.lingers)
            meeting.reset()

    def explore(examples):
        chosen = settings(max_examples=examples, stateful_step_count=30, phases=[Phase.generate])
        run_state_machine_as_test(lambda: Family(services, posted), settings=chosen)

    explore.lingers = 0.02
    mocker.patch.object(outbox, "post", note_then_post)
    mocker.patch.object(ownership, "check", check_then_linger)
    mocker.patch.object(sending, "deliver")
    services.demo = Demo(services, app.jobs_loop(services), None)
    return explore


def test_the_rules_hold_whatever_people_do(explore):
    explore(15)


def test_the_machine_notices_when_the_gate_is_taken_out(explore, mocker):
    def carry_out_unapproved(act, proposal):
        if proposal.kind != "handoff":
            raise Refusal("approval_required", "")
        return handoff_sending.carry_out(act, proposal, {}).model_dump()

    mocker.patch.object(proposals, "request", carry_out_unapproved)
    with pytest.raises(AssertionError, match=r"words left with no approval|an owner never agreed"):
        explore(50)


def test_the_machine_notices_when_the_lock_is_taken_out(explore, services, mocker):
    mocker.patch.object(store, "_lock", lambda session, id: session.get(Household, id))
    plain = create_engine(services.db.engine.url)
    mocker.patch.multiple(services.db, _turn=nullcontext(), _writer=plain)
    explore.lingers = 1
    with pytest.raises(AssertionError, match="two people were each told"):
        explore(50)
    plain.dispose()
