"""What waits on the page, and why it cannot be done by voice."""

from datetime import datetime
from urllib.parse import urlsplit

from mcp_bridge.common.wording import counted, listed
from mcp_bridge.contract.handoffs import HandoffView
from mcp_bridge.contract.household import TaskView, Waiting
from mcp_bridge.skill.speech.phrases import quoted
from mcp_bridge.skill.speech.tasks import named

NOT_BY_VOICE = "I can't approve anything. Only you can, on your Family Relay page."
NOT_ACCEPTED_BY_VOICE = "I can't accept for you, so nothing has changed."
NOTHING_WAITS = "Nothing is waiting for you."
NOTHING_TO_APPROVE = "Nothing is waiting for your approval."
ACCEPTING_IS_ON_THE_PAGE = "You accept on your Family Relay page, and no request is waiting there."
HEARSAY = (
    "I haven't changed anything, because a task changes hands only when they accept on their own "
    "page. If they have no account, you can note that they agreed on the task's page."
)


def waiting_for_you(number: int) -> str:
    return f"{counted(number, 'thing')} {'is' if number == 1 else 'are'} waiting for you."


def card(waiting: Waiting) -> str:
    if waiting.action == "approve":
        return f"To approve on your page: {_title(waiting)}."
    return f"{waiting.asker or 'Someone'} is asking you: {quoted(waiting.title)}."


def due(task: TaskView, now: datetime) -> str:
    return f"Not yet reported done: {named(task, now)}."


def came_back(handoff: HandoffView) -> str:
    return f"About {quoted(handoff.title)}: {handoff.status}"


def to_acknowledge(task: TaskView) -> str:
    return f"{task.owner} reported {quoted(task.title)} done, which you can acknowledge."


def still_unapproved(cards: list[Waiting]) -> str:
    if len(cards) == 1:
        return f"This is waiting there, and has not been sent: {_title(cards[0])}."
    return f"{counted(len(cards), 'thing')} are waiting there, and none has been sent."


def to_agree_late(task: TaskView) -> str:
    return (
        f"To agree to the change, open {quoted(task.title)} on your Family Relay page, "
        f"and press {quoted('I can still do it')}."
    )


def one_tap(cards: list[Waiting]) -> str:
    titles = listed((quoted(waiting.title) for waiting in cards[:3]), "or")
    return f"To take on {titles}, press Accept on your Family Relay page. It's one tap."


def the_page(url: str) -> str:
    return (
        f"Your Family Relay page is a website, at {urlsplit(url).netloc}. You sign in there on a "
        "phone or computer, to approve what goes out in your name and accept what you're asked."
    )


def _title(waiting: Waiting) -> str:
    return waiting.title if "“" in waiting.title else quoted(waiting.title)
