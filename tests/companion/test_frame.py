"""What holds for every page, whoever's view it is."""

import re
from pathlib import Path

from sqlalchemy.exc import OperationalError

from mcp_bridge import companion
from tests.care.helpers import give

SOURCE = Path(companion.__file__).parent


def test_every_response_forbids_framing_inline_code_and_other_hosts(relay):
    for path in ("/", "/approvals", "/sign-in", "/no-such-page"):
        headers = relay.page("Sam").get(path).response.headers
        policy = headers["Content-Security-Policy"]
        assert "default-src 'self'" in policy
        assert "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy
        assert headers["Cache-Control"] == "no-store"


def test_no_template_needs_inline_code():
    inline = re.compile(r"<style|\sstyle=|\son[a-z]+=|<script(?![^>]*(src=|application/json))")
    templates = list(SOURCE.glob("templates/**/*.html"))
    assert templates
    assert [path.name for path in templates if inline.search(path.read_text("utf-8"))] == []


def test_a_form_without_its_token_changes_nothing(relay):
    page = relay.page("Sam").post("/tasks/new", {"title": "forged"})
    assert (page.status, page.element.h1.get_text()) == (400, "That page was out of date")
    assert "forged" not in str(relay.call("Sam", "get_household")["tasks"])


def test_a_refresh_that_overtakes_the_first_page_after_a_sign_in_spoils_no_form(relay):
    sam = relay.browser()
    link = relay.sign_in_link("Sam")
    token = sam.get(link).csrf_token
    sam.post(link, {"csrf_token": token}, allow_redirects=False)
    sent_with_both = sam.session.cookies.get_dict()

    form = sam.get("/tasks/new")
    sam.session.cookies.clear()
    sam.session.cookies.update(sent_with_both)
    sam.get("/", headers={"X-Live": "1"})

    assert form.press("Add", title="sweep").status == 200
    assert sam.post("/tasks/new", {"csrf_token": token, "title": "dust"}).status == 400


def test_a_form_past_the_size_limit_is_refused(relay):
    page = relay.page("Sam").get("/tasks/new").press("Add", title="x" * 300_000)
    assert page.status == 413


def test_an_address_that_leads_nowhere_says_so(relay):
    clinic = relay.call("Maya", "get_household")["tasks"][0]["id"]  # another household's
    for path in (f"/tasks/{clinic}", f"/tasks/{clinic}/edit", "/handoffs/x"):
        page = relay.page("Sam").get(path)
        assert (page.status, "clinic" in page.text) == (404, False), path


def test_a_fault_of_ours_gets_a_kind_page_with_no_details(relay, mocker):
    sam = relay.page("Sam")
    mocker.patch("mcp_bridge.household.history.timeline", side_effect=RuntimeError("innards"))
    page = sam.get("/history")
    assert (page.status, page.element.h1.get_text()) == (500, "Something went wrong on our side")
    assert "innards" not in page.text


def test_an_error_page_still_appears_when_the_store_is_down(relay, mocker):
    sam = relay.page("Sam")
    down = OperationalError("SELECT", {}, OSError("disk I/O error"))
    for method in ("read", "write"):
        mocker.patch.object(relay.services.db, method, side_effect=down)
    page = sam.get("/history")
    mocker.stopall()
    assert page.status == 503
    assert "can’t reach its records" in page.text


def test_a_fault_is_logged_without_the_secret_in_its_address(relay, mocker, caplog):
    mocker.patch("mcp_bridge.accounts.feeds.verify", side_effect=RuntimeError)
    assert relay.browser().get("/feed/hush-hush.ics").status == 500
    assert "/feed/<secret>.ics" in caplog.text
    assert "hush-hush" not in caplog.text


def test_a_stalled_jobs_loop_shows_on_the_page(relay, mocker):
    warning = "Emails and reminders are not going out"
    assert warning not in relay.page("Sam").get("/").text
    mocker.patch("mcp_bridge.storage.jobs.uptime.is_running", return_value=False)
    assert warning in relay.page("Sam").get("/").text


def test_a_press_never_leads_off_the_site(relay):
    sam = relay.page("Sam")
    for referrer in ("http://example.test/x", f"{relay.url}//example.test/x"):
        task = relay.call("Sam", "add_task", title="sweep")
        token = sam.get("/").csrf_token
        answer = sam.post(
            f"/tasks/{task['id']}/report",
            {"csrf_token": token},
            headers={"Referer": referrer},
            allow_redirects=False,
        )
        assert re.match("/[^/]", answer.response.headers["Location"])


def test_the_menu_marks_the_section_that_a_page_belongs_to(relay):
    def marked(path):
        links = relay.page("Ruth").get(path).element.select("nav [aria-current]")
        return [link.get_text().strip() for link in links]

    assert marked("/") == ["Today"]
    assert marked("/sharing/time") == ["More", "Check-ins"]
    assert marked("/privacy") == []


def test_every_page_in_a_helpers_menu_opens(relay):
    elena = relay.member("Elena").id
    relay.page("Maya").get(f"/people/{elena}").press("Save", role="helper")
    links = {link["href"] for link in relay.page("Elena").get("/more").element.select("nav a")}
    assert "/calendar" in links
    assert [path for path in links if relay.page("Elena").get(path).status != 200] == []


def test_a_history_line_with_no_channel_names_only_its_actor(relay):
    first = relay.page("Maya").get("/history").element.select(".timeline .meta")[-1]
    assert " ".join(first.get_text().split()) == "3:00 pm · Maya"


def test_a_second_press_on_a_standing_approval_says_that_it_is_done(relay):
    again = give(relay, "Ruth", "all_right", "Maya").press("Approve")
    assert (again.status, again.element.h1.get_text()) == (200, "What I share")
    assert "already" in again.element.select_one(".notice").get_text()
