from datetime import timedelta

from mcp_bridge.alexa.simulator import conversations
from mcp_bridge.alexa.simulator.reply import EchoReply

REQUEST = "ask Sam to bring the package in"


def talk(relay, name, *texts):
    page = relay.page(name).get("/talk")
    for text in texts:
        page = page.press("Send", text=text)
    return page


def test_typing_shows_each_mcp_call_with_its_result_and_time(relay):
    page = talk(relay, "Priya", REQUEST).press("Yes")
    summary = " ".join(page.element("summary")[-1].get_text().split())
    assert summary.startswith("send_invitation refused: approval_required")
    assert summary.endswith(" ms")
    assert f"{relay.url}/approvals" in page.element("pre")[-1].get_text()
    assert relay.mail("Sam") == []


def test_a_conversation_is_its_speakers_alone_and_can_be_cleared(relay):
    page = talk(relay, "Priya", REQUEST)
    assert "package" not in talk(relay, "Sam").text
    assert "package" not in page.press("Clear").text
    assert "Sign in" in relay.browser().get("/talk").text


def test_what_is_typed_stays_text(relay):
    page = talk(relay, "Priya", "ask Sam to buy M&S <3 <b>cakes</b>")
    assert "M&S <3 <b>cakes</b>" in page.text
    assert page.element.select("#conversation b") == []


def test_a_yes_from_a_stale_page_confirms_nothing(relay):
    stale = talk(relay, "Priya", REQUEST)
    talk(relay, "Priya", "ask Eli to sell the car")
    assert "send_invitation" not in stale.press("Yes").text


def test_an_unanswered_question_lapses(relay, monkeypatch):
    page = talk(relay, "Priya", REQUEST)
    monkeypatch.setattr(conversations, "SESSION_LASTS", timedelta(0))
    assert "send_invitation" not in page.press("Yes").text


def test_another_process_can_take_the_next_turn(start_relay):
    with start_relay() as first, start_relay() as second:
        asked = talk(first, "Priya", REQUEST)
        asked.url = f"{second.url}/talk"
        assert "send_invitation" in asked.press("Yes").text


def test_only_the_latest_turns_are_kept_and_not_for_long(relay, monkeypatch):
    monkeypatch.setattr(conversations, "KEPT_TURNS", 2)
    assert "first" not in talk(relay, "Priya", "first", "help", "help").text
    kept_for = conversations.KEPT_FOR
    monkeypatch.setattr(conversations, "KEPT_FOR", timedelta(0))
    with relay.services.db.write() as session:
        conversations.prune(session)
    monkeypatch.setattr(conversations, "KEPT_FOR", kept_for)
    assert "Nothing said yet" in talk(relay, "Priya").text


def test_a_model_is_offered_only_where_there_is_one_and_keeps_its_own_state(relay):
    assert "language model" not in talk(relay, "Priya").text

    def counting(token, text, state):
        turns = state.get("turns", 0) + 1
        return EchoReply(f"Turn {turns}", state={"turns": turns})

    relay.voice.talk.model = counting
    page = talk(relay, "Priya").press("Send", text="one", engine="model")
    assert "Turn 2" in page.press("Send", text="two").text


def test_the_pages_that_the_manifest_names_need_no_sign_in(empty_relay):
    for path, words in (("/privacy", "Amazon"), ("/terms", "no warranty")):
        page = empty_relay.browser().get(path)
        assert (page.status, page.url) == (200, empty_relay.url + path)
        assert words in page.text
