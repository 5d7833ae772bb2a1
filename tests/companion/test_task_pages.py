"""Tasks, repeats, the board and the week. The demo's day is Monday 8 March 2027, 3 pm."""

import pytest

from tests.support import stories


def add(relay, name="Maya", title="collect the prescription", **fields):
    return relay.page(name).get("/tasks/new").press("Add the task", title=title, **fields)


def tasks(relay, title="collect the prescription"):
    return stories.tasks(relay, title, "Maya")


def starts(relay):
    return [task["start"][5:16] for task in tasks(relay)]


def errors(page):
    return {each["id"].removesuffix("-error") for each in page.element.select("p.error")}


def test_times_are_read_as_people_type_them(relay):
    for typed in ("3.30pm", "15:30", "half past three", " 3:30 PM "):
        add(relay, day="2027-03-09", start=typed, minutes="an hour and a half")
    assert {(task["start"], task["minutes"]) for task in tasks(relay)} == {
        ("2027-03-09T15:30:00-05:00", 90)
    }
    assert len(tasks(relay)) == 4


def test_a_form_keeps_what_was_typed_and_points_at_what_to_fix(relay):
    good = {"title": "see Zoë & 李", "day": "2027-03-09", "start": "4pm", "minutes": "20"}
    for field, change in [
        ("title", {"title": " "}),
        ("title", {"title": "x" * 10_000}),
        ("start", {"start": "teatime"}),
        ("start", {"day": "2027-03-14", "start": "2.30am"}),  # the clocks skip it
        ("start", {"day": "2020-01-01"}),
        ("day", {"day": "2027-02-30"}),
        ("day", {"day": "0001-01-01"}),
        ("day", {"day": "", "start": "9am"}),
        ("minutes", {"minutes": "a while"}),
        ("deadline", {"deadline": "4.10pm"}),
        ("last_day", {"last_day": "2027-04-01"}),
        ("last_day", {"repeats": "daily", "last_day": "2027-03-08"}),
        ("weekdays", {"repeats": "monthly", "weekdays": "MO"}),
    ]:
        typed = good | change
        page = add(relay, **typed)
        assert errors(page) == {field}, change
        assert {name: page.element.find(id=name).get("value", "") for name in good} == {
            name: typed[name] for name in good
        }
    assert tasks(relay, good["title"]) == []


def test_a_task_can_have_a_day_with_no_time_and_gain_or_lose_either(relay):
    page = add(relay, day="2027-03-12")
    assert "When Friday 12 March, at any time" in page.text
    for typed, shown in [
        ({"day": "2027-03-13"}, "Saturday 13 March, at any time"),
        ({"start": "4pm"}, "Saturday 13 March at 4:00 pm"),
        ({"start": ""}, "Saturday 13 March, at any time"),
        ({"place": "chemist"}, "Saturday 13 March, at any time"),
        ({"day": ""}, "Any time"),
    ]:
        saved = relay.page("Maya").get(f"{page.url}/edit").press("Save", **typed)
        assert f"When {shown}" in saved.text, typed


def test_whom_a_task_is_about_is_read_from_its_title_unless_someone_is_ticked(relay):
    assert "About Ruth" in add(relay, title="ring Mum").text
    page = add(relay, about_ids=relay.member("Ruth").id)
    assert "About Ruth" in page.text
    assert (
        "About" not in relay.page("Maya").get(f"{page.url}/edit").press("Save", about_ids=[]).text
    )


def test_a_request_keeps_its_day_and_whom_it_is_about_through_a_change(relay):
    ruth, arun = relay.member("Ruth").id, relay.member("Arun").id
    form = relay.page("Maya").get("/handoffs/new")
    form.press("Check", title="buy flowers", day="2027-03-12", recipients=arun, about_ids=ruth)
    [draft] = relay.call("Maya", "list_handoffs")["handoffs"]
    card = relay.page("Maya").get(f"/handoffs/{draft['id']}/edit").press("Check", note="Red").card()
    assert "Friday 12 March, at any time" in card.text

    card.press("Approve")
    relay.page("Arun").press("Accept")
    [task] = tasks(relay, "buy flowers")
    assert (task["day"], task["start"], task["about"]) == ("2027-03-12", None, ["Ruth"])


def test_a_double_click_adds_one_task(relay):
    form = relay.page("Maya").get("/tasks/new")
    assert form.press("Add", title="ring Jo").url == form.press("Add", title="ring Jo").url
    assert len(tasks(relay, "ring Jo")) == 1


def test_window_order_and_eligibility_are_saved(relay):
    arun = relay.member("Arun").id
    first = add(relay, title="get cash", day="2027-03-09", start="9am").url.rpartition("/")[2]
    address = add(relay, day="2027-03-09", start="11am", minutes="20").url
    edit = relay.page("Maya").get(f"{address}/edit")
    page = edit.press(
        "Save", earliest="10am", deadline="noon", after=first, needs_driver="y", eligible=arun
    )
    assert "From tomorrow at 10:00 am, and done by tomorrow at 12:00 pm" in page.text
    assert "Comes after Get cash" in page.text
    assert "Someone who drives; Arun" in page.text


def test_saving_an_untouched_form_changes_nothing(relay):
    afternoon = relay.call("Nora", "get_household")["tasks"]
    still_open = [task for task in afternoon if task["state"] == "open"]
    assert len(still_open) > 1
    for task in still_open:
        page = relay.page(task["owner"]).get(f"/tasks/{task['id']}/edit").press("Save")
        assert "nothing has changed" in page.text, task["title"]


def test_a_form_opened_before_another_change_asks_before_replacing_it(relay):
    address = add(relay, day="2027-03-09", start="11am").url
    older = relay.page("Maya").get(f"{address}/edit")
    relay.page("Maya").get(f"{address}/edit").press("Save", start="1pm")

    warned = older.press("Save", start="2pm")
    assert "changed while you had it open" in warned.text
    assert starts(relay) == ["03-09T13:00"]
    warned.press("Save")
    assert starts(relay) == ["03-09T14:00"]


def test_a_form_opened_before_another_change_undoes_none_of_it(relay):
    address = add(relay, day="2027-03-09", start="11am", minutes="20").url
    older = relay.page("Maya").get(f"{address}/edit")
    newer = {"day": "2027-03-10", "start": "1pm", "minutes": "30", "fixed": "y"}
    relay.page("Maya").get(f"{address}/edit").press("Save", **newer)

    older.press("Save", place="chemist", minutes="45").press("Save")
    [task] = tasks(relay)
    assert (task["start"][5:16], task["minutes"], task["place"]) == ("03-10T13:00", 45, "chemist")
    assert relay.page("Maya").get(f"{address}/edit").element.find(id="fixed").has_attr("checked")


def test_moving_somebody_elses_task_waits_for_approval_and_their_agreement(relay):
    address = add(relay, "Arun", day="2027-03-09", start="11am").url
    card = relay.page("Maya").get(f"{address}/edit").press("Save", start="2pm").card()
    assert "New time Tomorrow at 2:00 pm" in card.text
    assert starts(relay) == ["03-09T11:00"]

    card.press("Approve")
    assert "has not agreed to the new time" in relay.page("Maya").get("/week").text
    relay.page("Arun").press("Accept", "Can you still do it?")
    assert tasks(relay)[0]["covered"]


@pytest.fixture
def repeat(relay):
    """The page of the first of a series on Tuesdays and Fridays."""
    return add(relay, day="2027-03-09", start="6.45am", repeats="weekly", weekdays=["TU", "FR"])


def test_one_occurrence_can_be_skipped_brought_back_and_moved(relay, repeat):
    rest = ["03-12T06:45", "03-16T06:45", "03-19T06:45"]
    skipped = repeat.press("Skip this one")
    assert starts(relay) == rest
    skipped.press("Bring it back")
    relay.page("Maya").get(f"{repeat.url}/edit").press("Save", start="8am")
    assert starts(relay) == ["03-09T08:00", *rest]


def test_a_series_can_be_moved_paused_resumed_and_ended(relay, repeat):
    maya = relay.page("Maya")
    maya.get(f"{repeat.url}/edit").press("Save", start="7am", scope="series")
    paused = maya.get(f"{repeat.url}/pause").press("Pause it", until="2027-03-17")
    assert starts(relay) == ["03-19T07:00"]
    resumed = paused.press("End the pause")
    assert len(starts(relay)) == 4
    resumed.press("End it for good")
    assert starts(relay) == []


def test_a_series_is_given_other_days_and_a_last_day(relay, repeat):
    form = relay.page("Maya").get(f"{repeat.url}/repeat")
    assert "nothing has changed" in form.press("Save").text
    assert errors(form.press("Save", last_day="2027-03-08")) == {"last_day"}
    saved = form.press("Save", weekdays=["WE", "FR"], last_day="2027-03-17")
    assert "Every Wednesday and Friday, until Wednesday 17 March 2027" in saved.text
    assert starts(relay) == ["03-10T06:45", "03-12T06:45", "03-17T06:45"]


def test_days_saved_from_an_old_page_keep_a_last_day_that_was_set_since(relay, repeat):
    older = relay.page("Maya").get(f"{repeat.url}/repeat")
    older.press("Save", last_day="2027-03-13")
    older.press("Save", weekdays=["WE", "FR"])
    assert starts(relay) == ["03-10T06:45", "03-12T06:45"]


def test_a_repeat_that_the_page_does_not_offer_is_kept_when_it_gets_a_last_day(relay):
    often = {"start": "2027-03-09T08:00", "repeat": {"every": "day", "interval": 3}}
    made = relay.call("Maya", "add_task", title="collect the prescription", **often)
    relay.page("Maya").get(f"/tasks/{made['id']}/repeat").press("Save", last_day="2027-03-13")
    assert starts(relay) == ["03-09T08:00", "03-12T08:00"]


def test_a_neighbours_yes_is_shown_as_hearsay_and_changes_no_owner(relay):
    address = add(relay).url
    relay.page("Maya").get(f"{address}/stand-in").press("Note it", name="Jean")
    assert "Maya says Jean agreed" in relay.page("Arun").get("/").text
    assert tasks(relay)[0]["owner"] == "Maya"


def test_the_week_begins_with_what_is_not_covered_soonest_first(relay):
    add(relay, title="ring the bank", day="2027-03-10", start="9am")
    add(relay, title="do the shop", day="2027-03-12", start="9am").press("I can’t do it")
    add(relay, day="2027-03-09", start="9am")
    week = relay.page("Maya").get("/week").press("I can’t do")

    first = week.element.select_one("#week section")
    assert first.h2.get_text() == "Not covered"
    assert [link.get_text() for link in first("a")] == ["Collect the prescription", "Do the shop"]


def test_the_history_shows_refusals_and_pages_back_without_a_gap(relay):
    draft = relay.call("Priya", "create_handoff", title="feed the cat", recipients=["Sam"])
    relay.refused("Priya", "send_invitation", handoff_id=draft["id"])
    for number in range(65):
        relay.call("Priya", "add_task", title=f"chore {number}")

    newest = relay.page("Priya").get("/history")
    older = relay.page("Priya").get(newest.element.find("a", string="Older")["href"])
    assert all((newest.text + older.text).count(f"“chore {n}”") == 1 for n in range(65))
    assert "send_invitation was refused" in older.element.select_one(".refused").get_text()
