"""Check-ins, messages and missed check-in alerts."""

from datetime import date, datetime

from mcp_bridge.common.wording import listed
from mcp_bridge.contract.care import AlertView, MessageResult, SharedView
from mcp_bridge.skill.speech.phrases import day_name, moment, quoted

SEND_IT = "Shall I send it?"
READY_IT = "Shall I put it on your page to approve?"
PAUSE_THEM = "Shall I pause them?"
RESUME_THEM = "Shall I start them again?"
NO_ALERT = "No missed check-in alert is open for you."
SAY_SO = "Shall I say so?"
NOT_PAUSED = "Welcome back. Your missed check-in alerts weren't paused, so nothing has changed."
LATEST_FIRST = "Here is what I've passed on, the latest first."
IT_IS_UNSENT = "It has not been sent."
DISCARD_IT = "Shall I throw it away?"
NOTHING_UNSENT = "I have no such message waiting. One that has gone can't be taken back."
CHECK_YOU_IN = "Shall I check you in now?"
NOT_CHECKED_IN = "Okay, I haven't checked you in."
NO_RECORD_OF_THAT = "I have no record of that."
ONLY_THEIRS = "I haven't recorded anything: people can check in only for themselves."
ONLY_YOURS = "I can do that only for the person whose account this is."


def not_their_echo(visitor: str, me: str) -> str:
    return f"I'm acting as {me}, not {visitor}. {ONLY_THEIRS}"


def note_as_check_in(said: str) -> str:
    return f"Shall I check you in, and note {quoted(said.rstrip('.'))}?"


def whole_message(text: str) -> str:
    """Completes what "tell Sarah not to come" leaves, and changes none of the speaker's words."""
    is_a_fragment = text.lower().startswith(("not to ", "to not ", "never to "))
    return f"I'm asking you {text}" if is_a_fragment else text


def read_back(draft: MessageResult) -> str:
    return " ".join([f"To {listed(draft.recipients)}: {_spoken(draft.text)}", *draft.warnings])


def what_to_tell(names: list[str]) -> str:
    return f"What shall I tell {listed(names)}?"


def unsent(names: list[str]) -> str:
    return (
        f"It has not been sent. It will go to {listed(names)} once you approve it on your "
        f"Family Relay page. {call_instead(names)}"
    )


def the_page_and_unsent(names: list[str]) -> str:
    return (
        "It's the Family Relay website, where you approve messages from a phone or computer. "
        f"Your message to {listed(names)} has not been sent. {call_instead(names)}"
    )


def call_instead(names: list[str]) -> str:
    return f"If you'd rather talk, you can say “Alexa, call {names[0]}”."


def shared(view: SharedView, now: datetime) -> str:
    outcome = "" if view.state == "sent" else f" That one is {view.detail}."
    return f"To {view.to}, {moment(view.at, now)}: {_spoken(view.text)}{outcome}"


def delivery(view: SharedView, now: datetime) -> str:
    unknown = " I can't tell whether it has been read." if view.state == "sent" else ""
    state = "has been sent" if view.state == "sent" else f"is {view.detail}"
    return f"Your last message to {view.to}, {moment(view.at, now)}, {state}.{unknown}"


def said_in_check_in(at: datetime, said: str, now: datetime) -> str:
    return f"When you checked in {moment(at, now)}, you said: {_spoken(said)}"


def pause(first: date, last: date, today: date) -> str:
    start = f"from {day_name(first, today)} " if first > today else ""
    return (
        f"That pauses your missed check-in alerts {start}until the end of {day_name(last, today)}. "
        "Anyone who gets them will see the dates, but not why."
    )


def paused_until(last: date, today: date) -> str:
    return f"Your missed check-in alerts are paused until the end of {day_name(last, today)}."


def on_it(alert: AlertView) -> str:
    return f"I'll tell the others that you're getting in touch with {alert.about}."


def whose_alert(alerts: list[AlertView]) -> str:
    return f"For {listed((alert.about for alert in alerts), 'or')}?"


def cannot_answer_a_cry(names: list[str]) -> str:
    return (
        f"I can't pass that on after a call for help from {listed(names)}, so nobody has been "
        "told. Please ring anyone else who should know."
    )


def all_clear_on_page(alert: AlertView) -> str:
    return (
        f"Nobody has been told yet. The all-clear for {alert.about} goes out in your name, "
        "so it's one tap on your Family Relay page."
    )


def _spoken(text: str) -> str:
    """A text that quotes somebody already needs no second pair of marks."""
    text = " ".join(text.split())
    ended = text if text.rstrip("”").endswith((".", "?", "!")) else f"{text}."
    return ended if "“" in text else quoted(ended)
