from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from mcp_bridge.alexa.simulator.matching import match
from mcp_bridge.language import sayings
from mcp_bridge.language.interpret import interpret
from mcp_bridge.language.meaning import Context
from mcp_bridge.language.names import KnownPerson

NOW = datetime(2027, 3, 15, 9, tzinfo=ZoneInfo("Europe/London"))
PEOPLE = (KnownPerson("Ruth"), KnownPerson("Dana"), KnownPerson("Oluwaseun"))


@pytest.mark.parametrize("locale", ["en-US", "en-GB"])
@pytest.mark.parametrize("name", ["Dana", "Oluwaseun"])
def test_every_sentence_on_the_fridge_is_understood(name, locale):
    for sentences in sayings.addressed_to(name).values():
        for sentence, kind in sentences.items():
            heard = match(sentence, locale)
            meaning = interpret(heard.intent, heard.slots, Context(NOW, PEOPLE, speaker="Ruth"))
            assert meaning.kind == kind, sentence
            assert name not in sentence or meaning.person == name, sentence
