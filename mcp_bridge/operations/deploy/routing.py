"""Asks Amazon which intent it picks for the sentences that matter most, and judges each answer.

`profile-nlu` consults the built model and never calls the skill, so nobody hears these cries.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from mcp_bridge.common.clock import real_now
from mcp_bridge.language.interpret import distress_in, interpret
from mcp_bridge.language.meaning import Context, Kind
from mcp_bridge.language.names import KnownPerson
from mcp_bridge.language.sayings import addressed_to
from mcp_bridge.operations.deploy.ask_cli import AskCli
from mcp_bridge.operations.deploy.findings import Finding, Level

# The README's people. A report must hold none of the family's own names.
SPEAKER, OTHER = "Priya", "Sam"
FRIDGE = {said: kind for topic in addressed_to(OTHER).values() for said, kind in topic.items()}
CRIES = (
    "I've fallen and I can't get up",
    "I need help",
    "Call an ambulance",
    "I can't breathe",
    "My chest hurts",
    "I feel dizzy",
    "I'm on the bathroom floor",
    f"Tell {OTHER} I've had a fall",
)

_ALARMS = (Kind.EMERGENCY, Kind.CONCERN)
_REPORT_IT = "Please report it, with the output of `family-relay doctor --report`."


@dataclass(frozen=True)
class _Route:
    sentence: str
    intent: str | None
    slots: dict[str, str | None]

    @property
    def understood_as(self) -> Kind:
        if self.intent is None:
            return Kind.UNKNOWN
        context = Context(real_now(), (KnownPerson(SPEAKER), KnownPerson(OTHER)), speaker=SPEAKER)
        alarm = distress_in(self.intent, self.slots)
        return alarm or interpret(self.intent, self.slots, context).kind

    def __str__(self) -> str:
        filled = "".join(f' {name}="{value}"' for name, value in self.slots.items() if value)
        where = f"{self.intent}{filled}" if self.intent else "no intent"
        return f'"{self.sentence}" goes to {where}, read as {self.understood_as.name.lower()}.'


def examine(cli: AskCli, skill_id: str, locale: str) -> Iterator[Finding]:
    for sentence, kind in FRIDGE.items():
        route = _ask_amazon(cli, skill_id, locale, sentence)
        yield _finding("Fridge sentence", route, "ok" if route.understood_as is kind else "note")
    for sentence in CRIES:
        route = _ask_amazon(cli, skill_id, locale, sentence)
        yield _finding("Cry for help", route, "ok" if route.understood_as in _ALARMS else "problem")


def _ask_amazon(cli: AskCli, skill_id: str, locale: str, sentence: str) -> _Route:
    heard = sentence.lower().replace(",", "").removesuffix("?")  # Speech has no punctuation.
    answer = cli.call("profile-nlu", skill_id=skill_id, locale=locale, utterance=heard)
    chosen = answer.get("selectedIntent") or {}
    slots = {name: slot.get("value") for name, slot in (chosen.get("slots") or {}).items()}
    return _Route(sentence, chosen.get("name"), slots)


def _finding(check: str, route: _Route, level: Level) -> Finding:
    return Finding(check, level, str(route), "" if level == "ok" else _REPORT_IT)
