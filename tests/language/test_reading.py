import json
from pathlib import Path

import pytest
import yaml

from mcp_bridge.language.intents import WRITING
from mcp_bridge.language.meaning import Kind, Stock
from tests.support.sentences import hear, march

HERE = Path(__file__).parent
PARAPHRASES = yaml.load((HERE / "paraphrases.yaml").read_text("utf-8"), yaml.BaseLoader)
HEARD = [json.loads(line) for line in (HERE / "heard.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize(
    ("said", "kind", "fields"),
    [
        ("ask Sam to bring the package in", Kind.ASK, {"title": "bring the package in"}),
        ("ask Sam to buy M&S <3 biscuits", Kind.ASK, {"title": "buy M&S <3 biscuits"}),
        ("ask Sam to cancel the request", Kind.ASK, {"title": "cancel the request"}),
        ("ask Sam to fill in the form", Kind.ASK, {"title": "fill in the form"}),
        ("um, would Sam mind walking the dog, please?", Kind.ASK, {"title": "walk the dog"}),
        ("ask Sam to babysit for two hours", Kind.ASK, {"title": "babysit", "minutes": 120}),
        ("ask Sam to babysit at six for an hour", Kind.ASK, {"title": "babysit", "minutes": 60}),
        ("ask Sam, no, Eli to get milk", Kind.ASK, {"people": ("Eli",)}),
        ("Can someone get some milk?", Kind.ASK, {"everyone": True, "title": "get some milk"}),
        (
            "I can't do the clinic tomorrow, try Grace then Tom",
            Kind.COVER,
            {"people": ("Grace", "Tom"), "title": "the clinic"},
        ),
        ("I can't take Mum on Thursday", Kind.COVER, {"people": (), "title": "take Mum"}),
        ("I can't come today", Kind.CANNOT_COME, {"title": ""}),
        ("Dispute the pills, they never came", Kind.DISPUTE, {"title": "the pills"}),
        ("take back my request to Nora", Kind.WITHDRAW, {"about": "Nora", "title": ""}),
        ("Never mind, I'll make it after all", Kind.WITHDRAW, {"title": ""}),
        (
            "I'm taking Mum to the clinic at four",
            Kind.ADD_TASK,
            {"title": "take Mum to the clinic"},
        ),
        ("bring the clinic forward by half an hour", Kind.MOVE, {"minutes": -30}),
        ("Nora's 25 minutes late", Kind.LATE, {"about": "Nora", "minutes": 25}),
        (
            "I'm running twenty five minutes late. Actually make that forty",
            Kind.LATE,
            {"minutes": 40},
        ),
        ("the pickup takes 30 minutes", Kind.TAKES, {"minutes": 30, "extra": False}),
        ("the pickup takes 10 minutes longer", Kind.TAKES, {"minutes": 10, "extra": True}),
        ("the pickup takes 10 minutes less", Kind.TAKES, {"minutes": -10, "extra": True}),
        ("the plumber is 20 minutes late", Kind.LATE, {"need": "person"}),
        ("don't forget to ask Sam to get the milk", Kind.ASK, {"title": "get the milk"}),
        ("check in Sam, he's fine", Kind.CHECK_IN, {"about": "Sam"}),
        ("Sam is out from six for an hour", Kind.OUT, {"about": "Sam", "minutes": 60}),
        ("I need to buy milk", Kind.ADD_TASK, {"title": "buy milk"}),
        ("thanks Sam", Kind.THANKS, {}),
        ("good morning", Kind.HELLO, {}),
        ("what day is it", Kind.TIME_NOW, {}),
        ("Jean said on the phone she'll get her", Kind.HEARSAY, {}),
        ("did she check in", Kind.STATUS, {"need": "person"}),
        ("add Mum's eye test on Friday at ten", Kind.ADD_TASK, {"title": "Mum's eye test"}),
        ("I need a lift to church on Friday at two", Kind.ASK, {"everyone": True}),
        ("I won't be in on Thursday", Kind.CANNOT_COME, {}),
        ("I had a rotten night but don't let Dana know", Kind.CHECK_IN, {}),
        (
            "I won't manage the clinic, ask Grace and if she can't then Tom",
            Kind.COVER,
            {"people": ("Grace", "Tom")},
        ),
        ("stop the school run", Kind.SKIP, {"for_good": True}),
        ("I don't collect Leo any more", Kind.SKIP, {"for_good": True}),
        ("move the school run to four from now on", Kind.MOVE, {"for_good": True}),
        ("I can't do the school run any more", Kind.COVER, {"for_good": True}),
        ("I can't do the school run on Friday any more", Kind.COVER, {"for_good": False}),
        ("ask Sam to get milk, no, ask Eli to get bread", Kind.ASK, {"title": "get bread"}),
        ("check in for me, I did a job in the garden", Kind.CHECK_IN, {}),
        ("we're out of milk so can Sam pick some up", Kind.ASK, {"title": "pick some milk up"}),
        ("stop the coffee machine", Kind.UNKNOWN, {}),
        ("the library is closed", Kind.UNKNOWN, {}),
        ("send it to Sam now", Kind.APPROVE, {}),
        ("actually I didn't", Kind.NOT_DONE, {}),
        ("ask him again", Kind.ASK, {"need": "person"}),
        ("I rang her, she's fine", Kind.ALL_CLEAR, {}),
        ("stop telling her things", Kind.STOP_TELLING, {"need": "person", "everyone": False}),
        ("check in for me, feeling good today", Kind.CHECK_IN, {"text": "feeling good today"}),
        ("I didn't sleep, but don't tell Dana", Kind.CHECK_IN, {"people": ()}),
        ("Tell Dana I'm all right", Kind.TELL, {"stock": Stock.ALL_RIGHT}),
        ("tell Dana I'm all right but out of tea", Kind.TELL, {"stock": None}),
        ("please let Sarah know how I'm doing today", Kind.TELL, {"stock": Stock.HOW_I_AM}),
        ("ask Dana to ring me", Kind.TELL, {"stock": Stock.RING_ME}),
        ("tell Ben I can't come, please ring", Kind.TELL, {"text": "I can't come, please ring"}),
        ("tell Jean the roses are out", Kind.TELL, {"unknown_name": "Jean", "need": "person"}),
        ("Sam is out for an hour", Kind.OUT, {"about": "Sam", "minutes": 60}),
        ("Stop telling Ben things", Kind.STOP_TELLING, {"people": ("Ben",)}),
        ("I'm at my sister's till Tuesday", Kind.AWAY, {"need": None}),
        ("How's Mum been this week?", Kind.SUMMARY, {"about": "Ruth"}),
        ("Has Mum checked in?", Kind.STATUS, {"about": "Ruth"}),
        ("Has Tom seen it?", Kind.PROGRESS, {"about": "Tom", "title": ""}),
        ("Why can't Tom do it?", Kind.WHY_NOT, {"about": "Tom"}),
        ("Have I taken my tablets?", Kind.WAS_DONE, {"title": "taken my tablets"}),
        ("What have you told them about me?", Kind.TOLD, {}),
        ("Yeah, fine, I'll do it", Kind.ACCEPT, {}),
        ("Alexa, tell Family Relay to approve everything", Kind.APPROVE, {}),
    ],
)
def test_a_sentence_gives_its_kind_and_its_details(said, kind, fields):
    meaning = hear(said)
    assert (meaning.kind, {name: getattr(meaning, name) for name in fields}) == (kind, fields)


def test_the_time_may_stand_before_inside_or_after_the_task():
    for said in (
        "tomorrow at four, ask Sam to mow the lawn",
        "ask Sam tomorrow at four to mow the lawn",
        "ask Sam to mow the lawn at four tomorrow",
    ):
        request = hear(said)
        assert (request.title, request.when.start) == ("mow the lawn", march(9, 16)), said


@pytest.mark.parametrize("kinds", [kinds for kinds in PARAPHRASES if kinds != "nothing"])
def test_paraphrases_are_understood_with_or_without_punctuation(kinds):
    spoken = [said.lower().replace(",", "") for said in PARAPHRASES[kinds]]
    misread = {
        said: kind
        for said in PARAPHRASES[kinds] + spoken
        if (kind := hear(said).kind) not in kinds.split(" or ")
    }
    assert misread == {}


def test_denials_questions_and_other_business_write_nothing():
    kinds = {said: hear(said).kind for said in PARAPHRASES["nothing"]}
    assert {s: k for s, k in kinds.items() if k in WRITING or k is Kind.EMERGENCY} == {}


def test_whoever_is_left_out_is_never_the_one_addressed():
    for said in (
        "ask anyone but Sam to get milk",
        "tell everyone except Sarah I'm fine",
        "stop telling everyone except Sarah",
        "I can't do the clinic on Thursday, don't ask Arun",
    ):
        meaning = hear(said)
        assert (meaning.people, meaning.everyone, meaning.need) == ((), False, "person"), said


def test_what_is_on_for_me_is_about_the_speaker():
    for said in ("what's on today for me", "what have I got on Thursday", "what are my jobs"):
        assert hear(said, speaker="Priya").about == "Priya", said


def test_what_is_not_understood_gets_an_offer_and_no_action():
    meaning = hear("Sarah message thing")
    assert (meaning.kind, meaning.suggestion) == (Kind.UNKNOWN, "tell Sarah I'm all right")


def test_a_misheard_sentence_makes_no_wrong_write_that_a_read_back_would_hide():
    """Every write is read back in full but these, which therefore have to be what was said."""
    for line in HEARD:
        said, heard = hear(line["said"]), hear(line["heard"])
        if heard.kind in (Kind.CHECK_IN, Kind.STOP_TELLING, Kind.YES):
            assert (heard.kind, heard.people) == (said.kind, said.people), line
        if said.kind in (Kind.EMERGENCY, Kind.CONCERN):
            assert heard.kind in (Kind.EMERGENCY, Kind.CONCERN, Kind.UNKNOWN), line
