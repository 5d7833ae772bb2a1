import pytest

from mcp_bridge.alexa.simulator.models import (
    LOCALES,
    build_model,
    sample_faults,
    stale_files,
    write_stale_files,
)
from mcp_bridge.common.bundled import bundled
from mcp_bridge.language.intents import FALLBACK, FIXED, FREE_SPEECH, INTENTS


def test_the_generated_files_are_what_the_sources_give():
    assert list(stale_files(bundled("skill_package"))) == [], "Run: family-relay skill build"


def test_a_missing_or_edited_model_is_stale(tmp_path):
    assert len(stale_files(tmp_path)) == len(LOCALES)
    edited, _ = write_stale_files(tmp_path)
    edited.write_text(edited.read_text().replace("weekly", "monthly"))
    assert list(stale_files(tmp_path)) == [edited]


@pytest.mark.parametrize("locale", LOCALES)
def test_the_model_keeps_amazons_rules_and_every_intent_has_a_reading(locale):
    model = build_model(locale)
    assert sample_faults(model) == []
    names = {intent["name"] for intent in model["interactionModel"]["languageModel"]["intents"]}
    assert names == {*FIXED, *(n for n in INTENTS if INTENTS[n].opening), FREE_SPEECH} - {FALLBACK}
    dialogs = {intent["name"] for intent in model["interactionModel"]["dialog"]["intents"]}
    assert dialogs == {name for name in names if not name.startswith("AMAZON.")}


@pytest.mark.parametrize(
    ("sample", "fault"),
    [
        ("call 999", "only letters"),
        ("ask, {words}", "only letters"),
        ("{words}", "no fixed words"),
        ("ask {answer} to {words}", "another slot"),
        ("ask {person}", "undeclared slot"),
        ("ask{words}", "spaces around"),
        ("weekly summary", "a sample twice"),
    ],
)
def test_a_sample_that_amazon_would_refuse_is_reported(sample, fault):
    model = build_model("en-US")
    intents = model["interactionModel"]["languageModel"]["intents"]
    ask = next(intent for intent in intents if intent["name"] == "AskIntent")
    ask["samples"] = [*ask["samples"], sample]
    assert [found for found in sample_faults(model) if fault in found]


def test_an_unknown_locale_is_refused_by_name():
    with pytest.raises(ValueError, match="no model for fr-FR"):
        build_model("fr-FR")
