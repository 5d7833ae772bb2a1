"""A request from draft to acknowledgement, over MCP and on the page."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from mcp_bridge.household import history
from tests.support.stories import (
    PACKAGE,
    cards,
    draft,
    hand_over,
    handoff,
    invite,
    subjects,
    submit,
    task,
    tasks,
)

DAY = 24 * 60


def test_a_request_passes_through_every_stage(relay):
    id = draft(relay)
    assert handoff(relay, id)["stage"] == "draft"
    assert relay.call("Priya", "preview_handoff", handoff_id=id)["stage"] == "preview"
    submit(relay, id)
    assert relay.mail("Sam") == []

    relay.page("Priya").press("Approve")
    assert (handoff(relay, id)["stage"], task(relay, PACKAGE)["owner"]) == ("invited", "Priya")
    assert subjects(relay, "Sam", PACKAGE) == [f"Priya is asking you: {PACKAGE}"]

    relay.page("Sam").press("Accept")
    assert (handoff(relay, id)["stage"], task(relay, PACKAGE)["owner"]) == ("accepted", "Sam")
    assert relay.call("Sam", "report_done", handoff_id=id)["stage"] == "reported_done"
    assert relay.call("Priya", "acknowledge_handoff", handoff_id=id)["stage"] == "acknowledged"

    with relay.services.store.reading(relay.actor("Priya")) as act:
        lines = history.timeline(act, about=[id])[::-1]
    assert len({line.at for line in lines}) == 1, "the order must not rest on the clock"
    assert [(line.kind, line.channel) for line in lines if line.kind != "opened"] == [
        ("drafted", "mcp"),
        ("previewed", "mcp"),
        ("waiting", "mcp"),
        ("send_invitation", "mcp"),
        ("approved", "page"),
        ("invited", "page"),
        ("accepted", "page"),
        ("report", "mcp"),
        ("acknowledge", "mcp"),
    ]


def test_a_draft_leaves_no_trace_for_anybody_else(relay):
    def sams_view():
        pages = [relay.page("Sam").get(path).text for path in ("/", "/history", "/privacy-wall")]
        return relay.call("Sam", "get_household"), relay.call("Sam", "list_handoffs"), pages

    before = sams_view()
    id = submit(relay, draft(relay, start="2027-03-09T10:00", place="depot"))
    assert sams_view() == before
    assert relay.refused("Sam", "get_handoff", handoff_id=id)["code"] == "not_found"


def test_after_approval_the_tool_returns_what_was_sent_and_sends_nothing_more(relay):
    id = invite(relay)
    relay.settle()  # Accepting would call back an invitation that had not yet left.
    relay.page("Sam").press("Accept")

    assert relay.call("Priya", "send_invitation", handoff_id=id)["stage"] == "invited"
    assert len(subjects(relay, "Sam", "is asking")) == 1
    assert handoff(relay, id)["stage"] == "accepted"


def test_a_double_click_approves_once(relay):
    submit(relay, draft(relay))
    card = relay.page("Priya").get("/approvals").card(PACKAGE)
    with ThreadPoolExecutor(4) as clicks:
        pages = list(clicks.map(lambda _: card.press("Approve"), range(4)))
    assert all(page.status < 500 for page in pages)
    assert len(subjects(relay, "Sam", PACKAGE)) == 1
    assert len(tasks(relay, PACKAGE)) == 1


def test_a_page_from_before_an_edit_approves_nothing(relay):
    id = submit(relay, draft(relay))
    card = relay.page("Priya").get("/approvals").card(PACKAGE)
    relay.call("Priya", "update_handoff", handoff_id=id, title="repaint the house")
    assert "changed after the page was shown" in card.press("Approve").text
    assert relay.mail("Sam") == []


def test_an_edit_voids_the_approval_and_the_invitation(relay):
    id = invite(relay)
    card = relay.page("Sam").get("/approvals").card(PACKAGE)
    edited = relay.call("Priya", "update_handoff", handoff_id=id, title="repaint the house")
    assert edited["stage"] == "draft"
    assert "taken back" in card.press("Accept").text
    assert subjects(relay, "Sam", "repaint") == []
    assert subjects(relay, "Sam", "need not answer") == [f"Being changed: {PACKAGE}"]

    submit(relay, id)
    relay.page("Priya").press("Approve", "repaint the house")
    relay.page("Sam").press("Accept", "repaint the house")
    assert task(relay, "repaint the house")["owner"] == "Sam"
    assert tasks(relay, PACKAGE) == []


def test_an_edit_that_changes_nothing_keeps_the_approval(relay):
    id = invite(relay, start="2027-03-09T10:00")
    same = relay.call("Priya", "update_handoff", handoff_id=id, start="2027-03-09T15:00:00Z")
    assert same["stage"] == "invited"


def test_asker_and_recipient_have_separate_rights(relay):
    id = invite(relay)
    for name, tool in [
        ("Priya", "decline_handoff"),
        ("Nora", "decline_handoff"),
        ("Sam", "withdraw_handoff"),
        ("Sam", "update_handoff"),
        ("Sam", "send_invitation"),
    ]:
        assert relay.refused(name, tool, handoff_id=id)["code"] == "not_allowed", (name, tool)
    relay.page("Sam").press("Accept")
    assert relay.refused("Priya", "report_done", handoff_id=id)["code"] == "not_allowed"
    assert relay.refused("Priya", "acknowledge_handoff", handoff_id=id)["code"] == "wrong_stage"
    relay.call("Sam", "report_done", handoff_id=id)
    for tool in ("acknowledge_handoff", "dispute_handoff"):
        assert relay.refused("Sam", tool, handoff_id=id)["code"] == "not_allowed"


def test_another_households_ids_look_like_ones_that_do_not_exist(relay):
    id = invite(relay)
    task_id = task(relay, PACKAGE)["id"]
    unknown = relay.refused("Maya", "get_handoff", handoff_id="ho_0")
    for tool in ("get_handoff", "send_invitation", "decline_handoff", "withdraw_handoff"):
        assert relay.refused("Maya", tool, handoff_id=id) == unknown
    for tool in ("update_task", "propose_transfer", "report_done"):
        assert relay.refused("Maya", tool, task_id=task_id)["code"] == "not_found"
    assert handoff(relay, id)["stage"] == "invited"


def test_a_decline_leaves_the_task_with_the_asker_who_is_told(relay):
    id = invite(relay)
    assert relay.call("Sam", "decline_handoff", handoff_id=id)["stage"] == "declined"
    assert (task(relay, PACKAGE)["owner"], task(relay, PACKAGE)["covered"]) == ("Priya", False)
    assert subjects(relay, "Priya", "Sam declined") == [
        "Still yours: another arrangement is needed"
    ]


def test_a_dispute_reopens_the_task_and_keeps_its_owner(relay):
    id = hand_over(relay)
    relay.call("Sam", "report_done", handoff_id=id)
    disputed = relay.call("Priya", "dispute_handoff", task_id=task(relay, PACKAGE)["id"])
    assert (disputed["stage"], disputed["task"]["state"]) == ("disputed", "open")
    assert disputed["task"]["owner"] == "Sam"
    assert relay.call("Sam", "report_done", handoff_id=id)["stage"] == "reported_done"


def test_a_mistaken_report_is_undone_and_the_history_keeps_both(relay):
    id = hand_over(relay)
    relay.call("Sam", "report_done", handoff_id=id)
    assert relay.call("Sam", "undo_report", handoff_id=id)["stage"] == "accepted"
    told = relay.page("Priya").get("/history").text
    assert f"Sam reported “{PACKAGE}” done" in told
    assert f"Sam took back the report on “{PACKAGE}”" in told


def test_withdrawing_tells_everyone_who_was_asked(relay):
    id = invite(relay, recipients=["Sam", "Eli"], all_at_once=True)
    assert relay.call("Priya", "withdraw_handoff", handoff_id=id)["stage"] == "withdrawn"
    for name in ("Sam", "Eli"):
        assert subjects(relay, name, "withdrawn") == [f"No longer needed: {PACKAGE}"]
        assert relay.page(name).get("/approvals").cards == []


def test_withdrawing_an_accepted_request_calls_the_task_off(relay):
    relay.call("Priya", "withdraw_handoff", handoff_id=hand_over(relay))
    assert tasks(relay, PACKAGE) == []
    assert subjects(relay, "Sam", "withdrawn") == [f"No longer needed: {PACKAGE}"]


def test_doing_it_yourself_releases_whoever_was_being_asked(relay):
    id = invite(relay)
    relay.call("Priya", "report_done", task_id=task(relay, PACKAGE)["id"])
    assert handoff(relay, id)["stage"] == "withdrawn"
    assert relay.page("Sam").get("/approvals").cards == []


def test_a_waiting_approval_is_mailed_reminded_once_and_expires_unsent(relay):
    id = submit(relay, draft(relay))
    submit(relay, id)
    card = relay.page("Priya").get("/approvals").card(PACKAGE)
    relay.skip(3 * DAY)
    assert subjects(relay, "Priya", PACKAGE) == [
        "Waiting for your approval",
        "Reminder: still waiting for your approval",
        "Expired and not sent",
    ]
    assert "expired" in card.press("Approve").text
    assert relay.refused("Priya", "send_invitation", handoff_id=id)["code"] == "expired"
    assert subjects(relay, "Sam", PACKAGE) == []


def test_a_rejected_or_discarded_draft_is_never_sent(relay):
    rejected = submit(relay, draft(relay))
    relay.page("Priya").press("Reject")
    discarded = draft(relay)
    relay.call("Priya", "discard_draft", proposal_id=handoff(relay, discarded)["proposal_id"])
    assert relay.refused("Priya", "send_invitation", handoff_id=rejected)["code"] == "rejected"
    assert relay.refused("Priya", "send_invitation", handoff_id=discarded)["code"] == "discarded"
    assert relay.call("Priya", "list_handoffs")["handoffs"] == []
    assert relay.mail("Sam") == []


def test_the_same_request_said_twice_leaves_one_card_and_any_other_leaves_its_own(relay):
    first = submit(relay, draft(relay))
    unconfirmed = handoff(relay, draft(relay))
    relay.call("Priya", "discard_draft", proposal_id=unconfirmed["proposal_id"])
    assert handoff(relay, first)["stage"] == "preview"
    second = submit(relay, draft(relay, PACKAGE.capitalize()))
    assert [each["id"] for each in relay.call("Priya", "list_handoffs")["handoffs"]] == [second]

    relay.page("Priya").press("Approve")
    submit(relay, draft(relay))
    assert "You have already asked this" in cards(relay, "Priya")[0].text
    for other in ({"recipients": ["Eli"]}, {"start": "2027-03-09T10:00"}, {"note": "The big one"}):
        submit(relay, draft(relay, **other))
    submit(relay, draft(relay, asker="Nora"), "Nora")
    assert len(cards(relay, "Priya")) == 4


def test_cover_for_two_tasks_of_one_name_is_two_cards(relay):
    one, other = (relay.call("Priya", "add_task", title=PACKAGE)["id"] for _ in range(2))
    for task_id in (one, other, one):
        submit(relay, relay.call("Priya", "propose_transfer", task_id=task_id)["id"])
    assert len(relay.page("Priya").get("/approvals").cards) == 2


def test_queued_sent_and_opened_are_told_apart(relay):
    def delivery():
        relay.settle()
        return handoff(relay, id)["candidates"][0]["delivery"]

    relay.mailbox.stop()
    id = invite(relay)
    assert delivery() == "queued"
    relay.mailbox.start()
    relay.mailbox.wait_for("sam@example.test", PACKAGE, seconds=30)
    assert delivery() == "sent"
    relay.page("Sam").get("/approvals")
    assert delivery() == "opened"


def test_markup_in_a_title_stays_text(relay):
    title = "M&S <3 <b>now</b> {{ 7*7 }}"
    invite(relay, title)
    assert subjects(relay, "Sam", title) == [f"Priya is asking you: {title}"]
    assert relay.page("Sam").get("/approvals").card(title).element.find("b") is None


def test_bad_requests_name_their_cause_and_leave_no_draft(relay):
    for arguments, code, cause in [
        ({"recipients": ["Zed"]}, "unknown_person", "Zed"),
        ({"recipients": ["Maya"]}, "unknown_person", "Maya"),
        ({"recipients": ["Priya"]}, "already_owner", "already yours"),
        ({"title": " \n\u200b"}, "empty", "empty"),
        ({"title": "x" * 10_000}, "too_long", "200 characters"),
        ({"note": "x" * 10_000}, "too_long", "note"),
        ({"start": "2027-03-08T14:00"}, "in_the_past", "passed"),
        ({"start": "0001-01-01T00:00:00+14:00"}, "in_the_past", "passed"),
        ({"start": "9999-12-31T23:59:00-12:00"}, "too_far_ahead", "three years"),
        ({"start": "soonish"}, "invalid_arguments", "start"),
        ({"minutes": -5}, "bad_length", "length"),
        ({"repeat": {"every": "week"}}, "needs_time", "needs a day"),
        ({"repeat": {"every": "hour", "interval": 8}}, "needs_time", "needs the time"),
        ({"approved": True}, "invalid_arguments", "no argument 'approved'"),
    ]:
        request = {"title": PACKAGE, "recipients": ["Sam"]} | arguments
        refusal = relay.refused("Priya", "create_handoff", **request)
        assert (refusal["code"], cause in refusal["sentence"]) == (code, True), refusal
    assert relay.call("Priya", "list_handoffs")["handoffs"] == []


@pytest.mark.parametrize("press", ["Accept", "Decline"])
def test_a_restart_loses_nothing(start_relay, press):
    with start_relay() as relay:
        id = invite(relay)
        relay.skip(5)
    with start_relay() as relay:
        assert relay.call("Sam", "get_household")["now"] == "2027-03-08T15:05:00-05:00"
        relay.page("Sam").press(press)
        assert handoff(relay, id)["stage"].startswith(press.lower())
