"""Reports, acknowledgements, disputes and withdrawals. A report is only somebody's word."""

from datetime import datetime

from mcp_bridge.common.wording import listed
from mcp_bridge.contract.handoffs import Asked, HandoffView, Kind, Stage
from mcp_bridge.contract.household import TaskView
from mcp_bridge.language.meaning import Meaning
from mcp_bridge.skill.speech.phrases import moment, quoted
from mcp_bridge.skill.speech.tasks import in_full, named, not_yours

LEFT_AS_IT_IS = "All right. I haven't changed anything."
NOTHING_TO_REOPEN = "I can't find anything like that which you reported done."
NOTHING_TO_WITHDRAW = "I can't find a request of yours to withdraw."
REASON_ON_PAGE = "You can give the reason on your page."


def reporting(task: TaskView, now: datetime) -> str:
    return f"Report that you, {task.owner}, have done {named(task, now)}."


def shall_i(read_back: str) -> str:
    """A read-back as a question, so that a yes cannot be an answer to what came before it."""
    return f"Shall I {read_back[0].lower()}{read_back[1:].removesuffix('.')}?"


def on_record(task: TaskView, before: TaskView | None, now: datetime) -> str:
    if task.state != "open":
        return already(task, now)
    if before:
        return f"{already(before, now)} The next one is not reported yet."
    return "That is not reported yet."


def reopening(task: TaskView, now: datetime) -> str:
    return f"Take back your report that {named(task, now)} is done."


def acknowledging(task: TaskView, now: datetime) -> str:
    return f"Acknowledge that {task.owner} has done {named(task, now)}."


def disputing(task: TaskView, now: datetime) -> str:
    return f"Dispute that {task.owner} has done {named(task, now)}, and reopen it."


def withdrawing(handoff: HandoffView, now: datetime) -> str:
    told = [c.name for c in handoff.candidates if c.state in (Asked.INVITED, Asked.ACCEPTED)]
    telling = f", and tell {listed(told)}" if told else ""
    if handoff.kind is Kind.REQUEST and handoff.stage is Stage.ACCEPTED:
        return f"Call off {in_full(handoff, now)}{telling}."
    return f"Withdraw your request, {in_full(handoff, now)}{telling}."


def keeping(task: TaskView, now: datetime) -> str:
    return f"You'll do {named(task, now)} after all, and it needs no cover."


def nothing_to_report(meaning: Meaning, me: str) -> str:
    what = f"like {quoted(meaning.title)}" if meaning.title else "to report"
    record = "I have no record of that. " if meaning.may_be_a_question else ""
    return (
        f"{record}I'm acting as {me}, and I can't find a task of yours {what}. "
        "Nothing was recorded."
    )


def not_yours_to_report(task: TaskView, me: str) -> str:
    return (
        f"{not_yours(task, me)} Nothing was recorded. "
        f"{task.owner} can report it on their own page or their own Echo."
    )


def not_their_echo(visitor: str, me: str) -> str:
    return (
        f"I'm acting as {me}, not {visitor}, so nothing was recorded. "
        f"{visitor} can report it on their own page or their own Echo."
    )


def accept_first(task: TaskView) -> str:
    return (
        f"Nothing was recorded, because {quoted(task.title)} is still {task.owner}'s. "
        "Accept it on your Family Relay page, then tell me again."
    )


def not_yours_to_judge(task: TaskView, me: str) -> str:
    if task.asker is None:
        return f"Nobody asked {task.owner} to do {quoted(task.title)}, so their report stands."
    return f"{task.asker} asked for {quoted(task.title)}, so that's up to them. I'm acting as {me}."


def nothing_reported_to_you(meaning: Meaning) -> str:
    what = f" like {quoted(meaning.title)}" if meaning.title else ""
    return f"Nothing{what} has been reported done to you."


def not_reported(task: TaskView) -> str:
    return f"{task.owner} hasn't reported {quoted(task.title)} done."


def already(task: TaskView, now: datetime) -> str:
    when = f" {moment(task.reported_at, now)}" if task.reported_at else ""
    reported = f"{task.owner} reported {quoted(task.title)} done{when}"
    if task.state == "done" and task.asker:
        return f"{reported}, and {task.asker} acknowledged it."
    return f"{reported}."
