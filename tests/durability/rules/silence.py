"""The check, made after every step of every machine, that nothing ends in silence."""

import re
from datetime import datetime, time, timedelta

from sqlalchemy import select

from mcp_bridge.delivery.models import Delivery, Message
from mcp_bridge.demo.clock import ZONE
from mcp_bridge.household import overview
from mcp_bridge.household.models import Agreement, Handoff, Member, Proposal, Task

TOLD_WITHIN = timedelta(hours=2, minutes=5)  # for a single task that somebody asked for
IN_A_DIGEST_WITHIN = timedelta(hours=34)
IN_VIEW = timedelta(days=14)

_ROUTINE = re.compile("digest|reminder|unreported")  # It may come in the same step by chance.
# Each table's column for whoever must hear, and the states that they must hear of.
_ENDINGS = (
    (Proposal.state, Proposal.author_id, {"waiting"}, {"expired"}),
    (Handoff.stage, Handoff.asker_id, {"invited"}, {"declined", "expired", "needs_arrangement"}),
    (Agreement.state, Agreement.author_id, {"open"}, {"declined", "expired"}),
)


class Silence:
    def __init__(self, services, pages, run):
        self.services, self.pages, self.run = services, pages, run
        self.ours = {"household_id": pages[0].household_id}
        self.present = {page.member_id for page in pages}
        self.states = {}
        self.unchanged_since = {}  # each task's version and state, and when it was first seen so
        self.reopened = set()  # Whoever reopens a task knows of it.

    def check(self, step):
        with self.services.db.engine.connect() as connection:
            self.rows = lambda query: connection.execute(query.filter_by(**self.ours)).all()
            members = self.rows(select(Member.id, Member.role, Member.removed_at))
            self.present = {each.id for each in members if not each.removed_at}
            self.organisers = {each.id for each in members if each.role == "organiser"}
            tasks = self.rows(select(Task.__table__))
            self.each_ending_is_told(step)
            self.each_miss_is_told(tasks, step.after.now)
        if step.before.now != step.after.now or step.before.tasks != step.after.tasks:
            self.each_open_task_is_listed(tasks, step.after.now)

    def each_open_task_is_listed(self, tasks, now):
        near = [t for t in tasks if t.state == "open" and (_end(t) or now) < now + IN_VIEW]
        for page in (page for page in reversed(self.pages) if page.member_id in self.present):
            with self.services.store.reading(page) as act:
                shown = overview.full(act)
            carried_over = [task for task in shown.earlier if not task.overdue]
            ids = {task.id for task in (*shown.tasks, *carried_over, *shown.overdue)}
            piles = {(pile.series_id, pile.owner_id) for pile in shown.overdue if pile.size > 1}
            near = [t for t in near if t.id not in ids and (t.series_id, t.owner_id) not in piles]
            if not near:
                return
        raise AssertionError(f"an open task is on nobody's list: {near}")

    def each_ending_is_told(self, step):
        new = select(Message.recipient_id, Message.template)
        sent = self.rows(new.where(Message.id.in_([mail.id for mail in step.mail])))
        told = {each.recipient_id for each in sent if not _ROUTINE.search(each.template)}
        for column, who, live, ended in _ENDINGS:
            for id, state, member_id in self.rows(select(column.class_.id, column, who)):
                if self.states.get(id) in live and state in ended and member_id in self.present:
                    self.run.reached[f"told of {state}"] += 1
                    assert member_id in told, f"nobody was told that {id} is {state}"
                self.states[id] = state

    def each_miss_is_told(self, tasks, now):
        for task in tasks:
            stands = task.version, task.state
            if self.unchanged_since.get(task.id, (None,))[0] != stands:
                self.unchanged_since[task.id] = stands, now
            if task.state != "open" or task.could_not:
                self.reopened.add(task.id)
            end = _end(task)
            if task.id in self.reopened or end is None:
                continue
            waited = now - max(end, self.unchanged_since[task.id][1])
            is_awaited = task.asker_id in self.present and task.start and not task.series_id
            if is_awaited and waited > TOLD_WITHIN:
                self.run.reached["asker told of a miss"] += 1
                assert task.asker_id in self.heard(end, "unreported_news"), "a miss went untold"
            if waited > IN_A_DIGEST_WITHIN:
                self.run.reached["miss in a digest"] += 1
                can_act = {task.owner_id, task.asker_id, *self.organisers} & self.present
                assert can_act & self.heard(end, "morning_digest"), "a miss went untold"

    def heard(self, since, template):
        """Those to whom such a message has gone, or is on its way."""
        reaches = Message.deliveries.any(Delivery.state.in_(("queued", "sent")))
        sent = select(Message.recipient_id).where(Message.created_at >= since, reaches)
        return {row.recipient_id for row in self.rows(sent.filter_by(template=template))}


def _end(task):
    if task.start:
        return max(task.start + timedelta(minutes=task.minutes or 0), task.deadline or task.start)
    return task.day and datetime.combine(task.day + timedelta(days=1), time(), ZONE)
