"""Gathers what an assistant must know to serve a member who may have nothing but a voice."""

from mcp_bridge.accounts import reach
from mcp_bridge.contract.care import ByVoice
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import echo_reminders, hearing, own_sentences


def view(act: Act) -> ByVoice:
    return ByVoice(
        has_page=reach.has_page(act.session, act.me),
        unheard=hearing.count_held(act),
        sentences=own_sentences.ready(act),
        has_reminders=echo_reminders.has_any(act),
    )
