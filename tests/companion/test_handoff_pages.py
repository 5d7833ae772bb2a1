"""Asking, covering and answering, by a browser with no JavaScript."""

from tests.support.stories import CLINIC, stage, task


def ask(relay, asker, *names, title="bring the package in", **fields):
    recipients = [relay.member(name).id for name in names]
    form = relay.page(asker).get("/handoffs/new")
    return form.press("Check it", title=title, recipients=recipients, **fields)


def clinic(relay):
    return task(relay, CLINIC, "Maya")


def seek_cover(relay, name="Maya", **fields):
    form = relay.page(name).get(f"/tasks/{clinic(relay)['id']}/cover")
    return form.press("Check it", **fields)


def current_step(page):
    return page.element.select_one(".tracker [aria-current]")


def test_a_request_made_on_the_page_goes_through_all_seven_stages(relay):
    card = ask(relay, "Priya", "Sam").card()
    assert "Ask Sam" in card.text
    assert relay.mail("Sam") == []
    assert relay.page("Sam").get("/approvals").cards == []

    address = card.press("Approve").url
    reported = relay.page("Sam").press("Accept").press("I’ve done it")
    assert current_step(reported)["class"] == ["claimed"]

    settled = relay.page("Priya").get(address).press("Acknowledge")
    assert current_step(settled)["class"] == ["reached"]
    assert current_step(settled).get_text(strip=True) == "Acknowledged"


def test_delivery_is_told_apart_from_opening_and_from_accepting(relay):
    address = ask(relay, "Priya", "Sam").press("Approve").url
    priya, sam = relay.page("Priya"), relay.page("Sam")
    relay.settle()
    sam.get("/approvals", headers={"X-Live": "1"})
    assert "Sent, but not opened" in priya.get(address).text

    sam.get("/approvals")
    assert "Opened on their page" in priya.get(address).text
    assert stage(relay, "Priya") == "invited"

    sam.press("Accept")
    receipt = priya.get(address).element.select_one("a[href^='/receipts/']")
    assert priya.get(receipt["href"]).status == 200


def test_a_second_press_says_so_and_does_nothing_more(relay):
    form = relay.page("Priya").get("/handoffs/new")
    for _ in range(2):
        waiting = form.press("Check it", title="water the beans", recipients=relay.member("Sam").id)
    card = waiting.card()
    card.press("Approve")
    assert "already" in card.press("Approve").text
    assert len(relay.mail("Sam")) == 1

    invitation = relay.page("Sam").get("/approvals").card()
    invitation.press("Accept")
    assert "You have already accepted" in invitation.press("Accept").text
    assert "You have already accepted" in invitation.press("Decline").text


def test_a_stale_card_approves_nothing_and_shows_the_new_words(relay):
    old_card = ask(relay, "Priya", "Sam").card()
    change = old_card.element.select_one("a[href$='/edit']")["href"]
    relay.page("Priya").get(change).press("Check it", title="post the parcel")

    answer = old_card.press("Approve")
    assert "changed after the page was shown" in answer.text
    assert "post the parcel" in answer.card().text
    assert relay.mail("Sam") == []


def test_editing_a_sent_request_takes_it_back_until_it_is_approved_again(relay):
    address = ask(relay, "Priya", "Sam").press("Approve").url
    old_invitation = relay.page("Sam").get("/approvals").card()
    waiting = relay.page("Priya").get(f"{address}/edit").press("Check it", note="By the shed")

    assert "taken back" in old_invitation.press("Accept").text
    waiting.press("Approve")
    assert "By the shed" in relay.page("Sam").get("/approvals").card().text


def test_rejecting_sends_nothing_and_draws_no_progress(relay):
    card = ask(relay, "Priya", "Sam").card()
    address = card.element.select_one("a[href$='/edit']")["href"].removesuffix("/edit")
    assert card.press("Reject").cards == []
    assert relay.mail("Sam") == []
    reached = relay.page("Priya").get(address).element.select(".tracker .reached")
    assert [step.get_text(strip=True) for step in reached] == ["Drafted", "Previewed"]


def test_nobody_else_can_see_or_approve_a_draft(relay):
    card = ask(relay, "Priya", "Sam").card()
    form = card.element.form
    address = card.element.select_one("a[href$='/edit']")["href"].removesuffix("/edit")
    for name in ("Sam", "Maya"):
        other = relay.page(name)
        assert other.submit(form["action"], digest=form["data-digest"]).status == 404
        assert other.get(address).status == 404
        assert "package" not in other.get("/").element.main.select_one("#board").get_text()
        assert "bring the package in" not in other.get("/history").text


def test_going_on_asks_the_next_person_without_another_approval(relay):
    seek_cover(relay).press("Approve", ask_next="yes")
    relay.page("Arun").press("Decline")
    assert relay.page("Maya").get("/approvals").cards == []
    relay.page("Elena").press("Accept")
    assert clinic(relay)["owner"] == "Elena"


def test_choosing_to_wait_on_a_named_order_needs_an_approval_for_each_person(relay):
    order = {"task_id": clinic(relay)["id"], "recipients": ["Elena", "Arun"]}
    draft = relay.call("Maya", "propose_transfer", **order)
    relay.page("Maya").get(draft["url"]).press("Check it").press("Approve", ask_next="no")
    assert "approved: ask Elena: “" in relay.page("Maya").get("/history").text
    relay.page("Elena").press("Decline")
    assert "Ask Arun" in relay.page("Maya").get("/approvals").card().text
    assert relay.mail("Arun") == []


def test_people_are_asked_in_the_order_chosen(relay):
    elena, arun = relay.member("Elena").id, relay.member("Arun").id
    card = seek_cover(relay, recipients=[arun, elena], first=elena).card()
    assert "Elena, then Arun" in card.text
    card.press("Approve")
    assert relay.page("Arun").get("/approvals").cards == []
    assert CLINIC in relay.page("Elena").get("/approvals").card().text


def test_when_all_are_asked_at_once_the_slower_one_hears_who_has_it(relay):
    seek_cover(relay, manner="at_once").press("Approve")
    slower = relay.page("Arun").get("/approvals").card()
    relay.page("Elena").press("Accept")
    assert "Elena has already accepted" in slower.press("Accept").text
    assert clinic(relay)["owner"] == "Elena"


def test_a_task_can_be_handed_back_and_an_organiser_can_seek_cover_for_its_owner(relay):
    seek_cover(relay).press("Approve")
    relay.page("Arun").press("Accept")
    assert "Arun’s, until someone accepts" in seek_cover(relay).card().text
    relay.page("Maya").press("Reject")

    back = relay.page("Arun").get(f"/tasks/{clinic(relay)['id']}/cover?back").press("Check it")
    assert "Ask Maya to take this back" in back.card().text
    back.press("Approve")
    relay.page("Maya").press("Accept")
    assert clinic(relay)["owner"] == "Maya"


def test_withdrawing_is_immediate_but_taking_accepted_cover_back_needs_approval(relay):
    seek_cover(relay).press("Approve").press("Withdraw it")
    assert relay.page("Arun").get("/approvals").cards == []

    address = seek_cover(relay).press("Approve").url
    relay.page("Arun").press("Accept")
    waiting = relay.page("Maya").get(address).press("Take it back")
    assert clinic(relay)["owner"] == "Arun"
    waiting.press("Approve")
    assert clinic(relay)["owner"] == "Maya"


def test_a_report_can_be_undone_or_disputed_with_a_reason(relay):
    address = ask(relay, "Priya", "Sam").press("Approve").url
    priya, sam = relay.page("Priya"), relay.page("Sam")
    sam.press("Accept").press("I’ve done it").press("Undo")
    assert stage(relay, "Priya") == "accepted"

    sam.get(address).press("I’ve done it")
    dispute = priya.get(address).element.select_one("a[href$='/dispute']")["href"]
    priya.get(dispute).press("Dispute it")
    priya.get(f"{address}/reason").press("Send the reason", reason="It is still on the step")
    assert "Priya says: It is still on the step" in sam.get(address).text


def test_a_draft_that_an_assistant_left_can_be_finished_on_the_page(relay):
    draft = relay.call("Priya", "create_handoff", title="feed the cat", recipients=["Sam"])
    relay.page("Priya").get(draft["url"]).press("Check it").press("Approve")
    assert stage(relay, "Sam") == "invited"


def test_someone_who_cannot_do_it_is_refused_beside_the_field(relay):
    answer = seek_cover(relay, recipients=relay.member("Sarah").id, note="Bring her coat")
    assert "Sarah" in answer.element.select_one("#recipients-error").get_text()
    assert answer.element.textarea.get_text().strip() == "Bring her coat"


def test_markup_in_a_request_stays_text(relay):
    words = "go to M&S <3 <script>alert(1)</script>"
    address = ask(relay, "Priya", "Sam", title=words, note=words).press("Approve").url
    for path in ("/approvals", "/", "/week", "/history", address):
        page = relay.page("Sam").get(path)
        assert words[1:] in page.text, path
        assert page.element.main.script is None
