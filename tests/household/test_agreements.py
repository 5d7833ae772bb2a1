"""The engine, through two small kinds that exist only here: an offer and a swap."""

from datetime import datetime, timedelta

import pytest
from sqlalchemy import select

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.common import Result
from mcp_bridge.coordinator import accepting, answering, approving
from mcp_bridge.household import departure, gate, kinds, proposals
from mcp_bridge.household.agreements import asks, building, engine
from mcp_bridge.household.agreements.kind import AgreementKind
from mcp_bridge.household.calendar_questions import CalendarAnswers
from mcp_bridge.household.models import Agreement, Ask, AskRole, Task
from tests.support.stories import make_busy

NOON = datetime.fromisoformat("2027-03-12T12:00-05:00")
HOUR = timedelta(hours=1)


class Exchange(AgreementKind):
    request_mail, reminder_mail = "asked", "reminded"

    def __init__(self):
        self.written = []

    def path(self, agreement):
        return "/"

    def write(self, act, ask, template):
        self.written.append((act.members[ask.member_id].name, template))

    def settle(self, act, agreement, calendars):
        for transfer in agreement.transfers:
            engine.hand_over(act, transfer, calendars, asker_id=None)
        return "Settled."


def exchange(act, proposal):
    """Each task's taker takes it, and its owner releases it."""
    transfers, until = [], datetime.fromisoformat(proposal.content["until"])
    request = (proposal.subject_id, proposal.digest)
    for task_id, taker_id in proposal.content["takers"]:
        task = act.session.get(Task, task_id)
        take = building.ask(taker_id, *request, answer_by=until)
        release = building.ask(task.owner_id, *request, role=AskRole.RELEASE, answer_by=until)
        transfers.append(building.transfer(task, [take, release]))
    if start := proposal.content["start"]:
        transfers[0].start, transfers[0].reschedules = datetime.fromisoformat(start), True
    return building.agreement("exchange", proposal, transfers)


def carry_out(act, approval):
    return Result(
        sentence=engine.begin(act, exchange(act, approval.proposal), approval) or "Asked."
    )


class Exchanging:
    """Sam has the dog walk and Eli the car wash. Sam proposes, and Eli is asked."""

    def __init__(self, relay, kind):
        self.relay, self.services, self.kind = relay, relay.services, kind
        self.sam, self.eli = relay.actor("Sam"), relay.actor("Eli")
        self.walk, self.wash = (
            relay.call(name, "add_task", title=title, start=start.isoformat())["id"]
            for name, title, start in [("Sam", "dog walk", NOON), ("Eli", "wash", NOON + 3 * HOUR)]
        )

    def offer(self, start=None):
        self.propose([(self.wash, self.sam.member_id)], start)

    def swap(self):
        self.propose([(self.wash, self.sam.member_id), (self.walk, self.eli.member_id)])

    def propose(self, takers, start=None):
        until = self.services.clock.now() + 2 * HOUR
        content = {"takers": takers, "until": until.isoformat(), "start": start}
        proposal = self.services.store.change(
            self.sam, "draft", lambda act: proposals.draft(act, "exchange", "ex_1", content, "it")
        )
        approving.approve(self.services, self.sam, proposal.id, proposal.digest, {})

    def digest(self):
        with self.services.store.reading(self.eli) as act:
            return asks.card_digest(act, asks.to_answer(act, "ex_1"))

    def accept(self, digest=None, **options):
        return accepting.accept(self.services, self.eli, "ex_1", digest or self.digest(), **options)

    def rows(self, column):
        with self.services.db.read() as session:
            return session.scalars(select(column)).all()

    def task(self, task_id):
        with self.services.db.read() as session:
            return session.get(Task, task_id)

    def owners(self):
        names = {self.sam.member_id: "Sam", self.eli.member_id: "Eli"}
        return [names[self.task(each).owner_id] for each in (self.walk, self.wash)]


@pytest.fixture
def family(relay, monkeypatch):
    kind = Exchange()
    monkeypatch.setitem(kinds.AGREEMENTS, "exchange", kind)
    entry = proposals.ProposalKind(describe=dict, carry_out=carry_out, agreement=exchange)
    monkeypatch.setitem(kinds.PROPOSALS, "exchange", entry)
    return Exchanging(relay, kind)


def test_two_tasks_change_hands_together_with_one_press_each(family):
    family.swap()
    assert family.owners() == ["Sam", "Eli"]
    assert family.kind.written == [("Eli", "asked")]
    assert len(family.relay.call("Eli", "get_household")["waiting"]) == 1

    assert family.accept(note="Gladly.").sentence == "Settled."
    assert family.owners() == ["Eli", "Sam"]
    assert len(list(filter(None, family.rows(Ask.receipt)))) == 2
    assert set(family.rows(Ask.note)) == {"Gladly.", None}
    with pytest.raises(Refusal, match="already accepted"):
        family.accept("again")


def test_an_offer_at_a_new_time_waits_for_the_owner_to_release_the_task(family):
    family.offer((NOON + 4 * HOUR).isoformat())
    assert family.task(family.wash).start == NOON + 3 * HOUR
    family.accept()
    assert family.owners() == ["Sam", "Sam"]
    assert family.task(family.wash).start == NOON + 4 * HOUR


def test_a_release_needs_the_page_and_the_digest_that_was_shown(family):
    family.offer()

    def code_for(actor, digest):
        with pytest.raises(Refusal) as refused:
            family.services.store.change(
                actor, "accept", lambda act: gate.accept(act, "ex_1", digest, [], CalendarAnswers())
            )
        return refused.value.code

    assert code_for(family.relay.actor("Eli", "mcp"), family.digest()) == "page_only"
    assert code_for(family.eli, "0" * 64) == "stale"
    assert code_for(family.relay.actor("Nora"), family.digest()) == "not_found"
    assert family.owners() == ["Sam", "Eli"]


def decline(family):
    answering.decline(family.services, family.eli, "decline", lambda _: "ex_1", lambda *_: None)


def stay_silent(family):
    family.relay.skip(120)
    assert family.kind.written == [("Eli", "asked"), ("Eli", "reminded")]


def change_a_task(family):
    family.relay.call("Sam", "update_task", task_id=family.walk, minutes=90)


def fall_busy_after_signing(family):
    make_busy(family.relay, "Sam", NOON + 3 * HOUR)
    assert "Sam is not available then" in family.accept().sentence


def leave(family):
    def remove_sam(act):
        sam = act.members[family.sam.member_id]
        sam.removed_at = act.now
        departure.release(act, sam)

    family.services.store.change(family.eli, "remove", remove_sam)


@pytest.mark.parametrize(
    ("mishap", "state"),
    [
        (decline, "declined"),
        (stay_silent, "expired"),
        (change_a_task, "stale"),
        (fall_busy_after_signing, "stale"),
        (leave, "withdrawn"),
    ],
)
def test_neither_task_moves_unless_both_can(family, mishap, state):
    family.swap()
    digest = family.digest()
    mishap(family)
    assert family.rows(Agreement.state) == [state]
    assert "invited" not in family.rows(Ask.state)
    with pytest.raises(Refusal):
        family.accept(digest)
    assert family.owners() == ["Sam", "Eli"]


def test_a_kind_may_let_someone_accept_after_their_time_to_answer(family):
    family.kind.needs_everyone = False
    family.kind.move_on = lambda *_: None
    family.propose([(family.walk, family.eli.member_id)])
    with family.relay.services.db.write() as session:
        for ask in session.scalars(select(Ask).filter_by(state="invited")):
            ask.open_until = ask.transfer.start
            session.get(Task, ask.transfer.task_id).needs_cover = True
    family.relay.skip(180)
    assert "expired" in family.rows(Ask.state)
    family.accept()
    assert family.owners() == ["Eli", "Eli"]
