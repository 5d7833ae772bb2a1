import json

import httpx2
from click.testing import CliRunner

from mcp_bridge.cli import main
from mcp_bridge.demo import examples
from mcp_bridge.operations import last_server
from tests.support.databases import free_port

REQUEST = "ask Sam to bring the package in"


def say(relay, *arguments):
    return CliRunner(env=relay.environment).invoke(main, ["say", *arguments])


def turns(relay, name, *texts) -> list[dict]:
    result = say(relay, "--as", name, "--json", *texts)
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_each_text_is_a_turn_and_a_spoken_yes_sends_nothing(relay):
    read_back, answer = turns(relay, "priya@example.test", REQUEST, "yes")
    assert set(read_back) == {"intent", "speech", "tools", "ended"}
    assert "create_handoff" in read_back["tools"]
    assert read_back["ended"] is False
    assert "send_invitation" in answer["tools"]
    assert relay.mail("Sam") == []


def test_plain_output_is_a_transcript_whose_text_stays_text(relay):
    said, heard = say(relay, "--as", "priya", "ask Sam to buy M&S <3").stdout.splitlines()
    assert said == "Priya: ask Sam to buy M&S <3"
    assert heard.startswith("Alexa: ")
    assert "M&S <3" in heard


def test_a_text_after_the_session_ends_starts_a_new_one(relay):
    _, stop, yes = turns(relay, "Priya", REQUEST, "stop", "yes")
    assert stop["ended"] is True
    assert yes["intent"] == "AMAZON.YesIntent"


def test_silence_gets_the_reprompt_and_then_ends_the_session(relay):
    _, first, second = turns(relay, "Ruth", "I feel dizzy", ".silence", ".silence")
    assert (first["tools"], first["ended"]) == ([], False)
    assert "911" in first["speech"]
    assert (second["speech"], second["tools"], second["ended"]) == ("", ["asked_for_help"], True)


def test_the_worst_mode_misroutes_and_does_the_same_for_the_same_seed(relay):
    texts = ["Alexa, ask Family Relay what's on today", "who's coming", "what's my status"] * 2
    usual = turns(relay, "Ruth", *texts)
    worst = [turns(relay, "Ruth", "--worst", seed, *texts) for seed in "112"]
    assert worst[0] == worst[1]
    assert worst != [usual] * 3


def test_another_run_cannot_answer_this_ones_question_but_knows_what_it_means(relay):
    turns(relay, "Priya", REQUEST)
    assert "send_invitation" not in turns(relay, "Priya", "yes")[0]["tools"]
    turns(relay, "Nora", "ask Eli to feed the cat", "yes")
    assert "feed the cat" in turns(relay, "Nora", "never mind, withdraw it")[0]["speech"]


def test_odd_text_gets_an_answer_and_changes_nothing(relay):
    for text in ("", "x" * 300_000, "caf\udce9 \x00"):
        [turn] = turns(relay, "Priya", text)
        assert turn["speech"]
        assert set(turn["tools"]) <= {"get_household"}


def test_it_works_with_the_real_service_behind_a_public_name(start_relay):
    with start_relay(demo=False, url="https://relay.example.test") as relay:
        examples.seed_once(relay.services)
        assert "send_invitation" in turns(relay, "Priya", REQUEST, "yes")[1]["tools"]


def test_it_reaches_another_process_once_the_last_one_started_has_stopped(start_relay):
    with start_relay() as relay:
        last_server.write(relay.services.settings, free_port())
        assert turns(relay, "Priya", REQUEST)[0]["tools"][-1] == "create_handoff"


def test_an_unknown_name_or_a_stopped_server_is_explained(start_relay):
    with start_relay() as relay:
        unknown = say(relay, "--as", "Zebedee", "help")
    stopped = say(relay, "--as", "Priya", "help")
    assert (unknown.exit_code, stopped.exit_code) == (1, 1)
    assert "Zebedee" in unknown.stderr
    assert "No server answered" in stopped.stderr


def test_its_route_takes_neither_a_cookie_nor_another_assistants_token(relay):
    url, turn = f"{relay.url}/simulator/turns", {"conversation": "a", "text": "help"}
    other = {"Authorization": f"Bearer {relay.token('Priya')}"}
    assert httpx2.post(url, json=turn, headers=other).status_code == 401
    assert relay.page("Priya").session.post(url, json=turn, timeout=30).status_code == 401
