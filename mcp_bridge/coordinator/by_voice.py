"""Gathers what an assistant must know to serve a member who may have nothing but a voice."""

from mcp_bridge.accounts import reach
from mcp_bridge.contract.care import ByVoice
from mcp_bridge.household import set_up_help
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import echo_reminders, hearing, own_sentences
from mcp_bridge.household.visitors import speakers


def view(act: Act) -> ByVoice:
    reopener = set_up_help.reopener(act, act.me)
    return ByVoice(
        has_page=reach.has_page(act.session, act.me),
        unheard=hearing.count_held(act),
        sentences=own_sentences.ready(act),
        has_reminders=echo_reminders.has_any(act),
        at_the_echo=speakers.view(act),
        reopener=reopener.name if reopener else None,
    )
