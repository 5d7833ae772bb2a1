"""Many drafts, one notification, one press. The demo's day is Monday 8 March 2027, 3 pm."""

from datetime import datetime, timedelta

from tests.support.stories import CLINIC, cards, invite, subjects, task

HELPERS = ("Sam", "Nora", "Eli")


def draft(relay, title, to="Sam", **details):
    made = relay.call("Priya", "create_handoff", title=title, recipients=[to], **details)
    return made["proposal_id"]


def put_up(relay, *titles):
    ids = [draft(relay, title) for title in titles]
    relay.call("Priya", "request_approval", proposal_ids=ids)
    return ids


def test_planning_fifteen_tasks_takes_seventeen_calls_four_presses_and_five_mails(relay):
    now = datetime.fromisoformat(relay.call("Priya", "get_household")["now"])
    starts = {f"job {n:02}": now + timedelta(hours=4 + 9 * n) for n in range(15)}
    ids = [
        draft(relay, title, HELPERS[n % 3], start=start.isoformat())
        for n, (title, start) in enumerate(starts.items())
    ]
    asked = relay.call("Priya", "request_approval", proposal_ids=ids)
    assert asked["approval_url"] == f"{relay.url}/approvals"
    relay.skip(2)
    [notification] = relay.mail("Priya")
    assert all(title in notification.text for title in starts)
    assert [relay.mail(name) for name in HELPERS] == [[], [], []]

    page = relay.page("Priya").get("/approvals")
    assert all(page.card(title) for title in starts)
    assert "All 15 went through" in page.press("Approve all 15").text
    for name in HELPERS:
        [mail] = relay.mail(name)
        assert mail.text.count("job ") == 5
    handoffs = relay.call("Priya", "list_handoffs")["handoffs"]
    answer_by = {
        each["title"]: datetime.fromisoformat(each["candidates"][0]["answer_by"])
        for each in handoffs
    }
    in_order = [answer_by[title] for title in starts]
    assert in_order == sorted(in_order)
    assert in_order[-1] > now + timedelta(hours=24)
    assert all(answer_by[title] < start for title, start in starts.items())

    for name in HELPERS:
        assert "All 5 went through" in relay.page(name).get("/approvals").press("Accept all").text
    assert [task(relay, title)["owner"] for title in starts] == list(HELPERS) * 5
    assert len(relay.mail("Priya")) == 2


def test_drafts_of_every_kind_go_up_together_and_nothing_is_sent(relay):
    cover = relay.call("Maya", "propose_transfer", task_id=task(relay, CLINIC, "Maya")["id"])
    message = relay.call("Maya", "propose_notify", recipients=["Arun"], text="Back at six")
    ids = [cover["proposal_id"], message["proposal_id"]]
    assert relay.call("Maya", "request_approval", proposal_ids=ids * 2)["waiting"] == ids
    assert len(cards(relay, "Maya")) == 2
    assert not task(relay, CLINIC, "Maya")["covered"]
    assert relay.mail("Arun") == []

    plan = relay.call("Nora", "propose_change", kind="late", minutes=25)
    relay.call("Nora", "request_approval", proposal_ids=[plan["proposal_id"]])
    assert "Approved" in relay.page("Nora").press("Approve this plan").text


def test_a_draft_that_is_closed_is_named_and_somebody_elses_is_not_found(relay):
    dropped, kept = draft(relay, "bins"), draft(relay, "dog")
    relay.call("Priya", "discard_draft", proposal_id=dropped)
    assert relay.refused("Sam", "request_approval", proposal_ids=[kept])["code"] == "not_found"
    assert relay.refused("Priya", "request_approval", proposal_ids=[dropped])["code"] == "discarded"
    asked = relay.call("Priya", "request_approval", proposal_ids=[dropped, kept])
    assert asked["waiting"] == [kept]
    assert "bins”: That draft was discarded" in asked["sentence"].replace("””", "”")


def test_no_mail_comes_about_a_card_that_its_author_has_dealt_with(relay):
    put_up(relay, "bins", "dog", "milk")
    relay.page("Priya").press("Approve", "bins")
    relay.page("Priya").press("Reject", "dog")
    relay.skip(2)
    [mail] = relay.mail("Priya")
    assert [chore in mail.text for chore in ("bins", "dog", "milk")] == [False, False, True]


def test_the_mail_about_a_card_that_cannot_wait_goes_at_once(relay):
    soon = draft(relay, "get Mia", start="2027-03-08T15:30")
    relay.call("Priya", "request_approval", proposal_ids=[soon])
    assert subjects(relay, "Priya") == ["Waiting for your approval"]


def test_reminders_and_expiries_that_fall_due_together_come_together(relay):
    put_up(relay, "bins", "dog", "milk")
    relay.skip(24 * 60)
    assert subjects(relay, "Priya") == [
        "Waiting for your approval (and 2 more)",
        "Reminder: still waiting for your approval (and 2 more)",
        "Expired and not sent (and 2 more)",
    ]


def test_one_press_approves_only_what_was_shown_and_names_what_it_could_not(relay):
    changed = relay.call("Priya", "create_handoff", title="bins", recipients=["Sam"])
    relay.call("Priya", "request_approval", proposal_ids=[changed["proposal_id"]])
    put_up(relay, "dog", "milk")
    page = relay.page("Priya").get("/approvals")
    relay.call("Priya", "update_handoff", handoff_id=changed["id"], title="sell the car")
    put_up(relay, "arrived later")

    for _ in range(2):
        after = page.press("Approve all 3")
        assert "1 of 3 did not go through" in after.text
        assert "bins" in after.element.find(id="failed").text
        assert "changed after the page was shown" in after.element.find(id="failed").text
    assert len(after.cards) == len(cards(relay, "Sam")) == 2
    [mail] = relay.mail("Sam")
    assert "sell the car" not in mail.text


def test_a_withdrawn_request_does_not_stop_the_others_being_accepted(relay):
    withdrawn, _ = invite(relay, "bins"), invite(relay, "dog")
    page = relay.page("Sam").get("/approvals")
    relay.call("Priya", "withdraw_handoff", handoff_id=withdrawn)
    assert "Bins" in page.press("Accept all").element.find(id="failed").text
    assert task(relay, "dog")["owner"] == "Sam"


def test_news_of_answers_waits_only_a_quarter_of_an_hour_for_someone_who_is_silent(relay):
    for title, name in (("bins", "Sam"), ("dog", "Sam"), ("milk", "Eli")):
        invite(relay, title, [name])
    relay.page("Sam").get("/approvals").press("Accept all")
    assert relay.mail("Priya") == []
    relay.skip(15)
    [mail] = relay.mail("Priya")
    assert mail.subject.startswith("Sam accepted")
    assert mail.subject.endswith("(and 1 more)")


def test_a_form_that_is_incomplete_or_somebody_elses_approves_nothing(relay):
    ids = put_up(relay, "bins", "dog")
    digests = [
        card.element.find("input", {"name": "digest"})["value"] for card in cards(relay, "Priya")
    ]
    assert "incomplete" in relay.page("Priya").submit("/approvals", card=ids).text
    theirs = relay.page("Sam").submit("/approvals", card=ids, digest=digests, title=ids)
    assert "2 of 2 did not go through" in theirs.text
    assert len(cards(relay, "Priya")) == 2
