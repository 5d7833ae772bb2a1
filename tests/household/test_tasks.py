"""Adding, changing and repeating tasks, none of which is a way round the gate."""

from tests.support.stories import hand_over, pass_on, subjects, task, tasks

DAY = 24 * 60
WEEKDAYS = {"every": "week", "weekdays": ["MO", "TU", "WE", "TH", "FR"]}
RUN = "do the school run"


def update(relay, name, of, **change):
    return relay.call(name, "update_task", task_id=task(relay, of)["id"], **change)


def starts(relay, title=RUN):
    return [each["start"][5:16] for each in tasks(relay, title)]


def test_a_task_needs_only_a_title_and_is_the_callers(relay):
    before = relay.call("Sam", "get_household")["revision"]
    added = relay.call("Sam", "add_task", title="  water\nthe plants ")
    assert (added["title"], added["owner"], added["start"]) == ("water the plants", "Sam", None)
    assert relay.call("Nora", "get_household")["revision"] > before
    assert relay.refused("Sam", "add_task", title="x", owner="Nora")["code"] == "invalid_arguments"


def test_ones_own_task_changes_at_once_and_another_members_not_at_all(relay):
    relay.call("Sam", "add_task", title="water the plants")
    assert update(relay, "Sam", "water the plants", start="2027-03-09T08:00")["applied"]
    task_id = task(relay, "water the plants")["id"]
    assert relay.refused("Nora", "update_task", task_id=task_id, minutes=5)["code"] == "not_allowed"
    assert not update(relay, "Priya", "water the plants", cancelled=True)["applied"]
    assert starts(relay, "water the plants") == ["03-09T08:00"]


def test_a_task_moved_beyond_what_was_accepted_is_asked_again(relay):
    hand_over(relay, RUN, start="2027-03-09T08:00")
    assert not update(relay, "Priya", RUN, start="2027-03-09T14:00")["applied"]
    assert starts(relay) == ["03-09T08:00"]
    relay.page("Priya").press("Approve", "comes back to you")
    moved = task(relay, RUN)
    assert (moved["owner"], moved["covered"]) == ("Sam", False)
    assert "not agreed to the new time" in moved["status"]
    relay.page("Sam").press("Accept", "2:00")
    assert (task(relay, RUN)["owner"], task(relay, RUN)["covered"]) == ("Sam", True)
    assert relay.call("Sam", "report_done", task_id=moved["id"])["stage"] == "reported_done"


def test_declining_the_new_time_returns_the_task_as_needing_cover(relay):
    hand_over(relay, RUN, start="2027-03-09T08:00")
    update(relay, "Priya", RUN, start="2027-03-09T14:00")
    relay.page("Priya").press("Approve")
    relay.page("Sam").press("Decline")
    assert (task(relay, RUN)["owner"], task(relay, RUN)["status"]) == ("Priya", "needs cover")
    assert "Now yours: another arrangement is needed" in subjects(relay, "Priya")
    assert "went back to Priya, as needing cover" in relay.page("Sam").get("/history").text


def test_an_organisers_declined_change_goes_to_them_and_not_to_someone_who_never_saw_it(relay):
    hand_over(relay, RUN, asker="Eli", start="2027-03-09T08:00")
    update(relay, "Priya", RUN, start="2027-03-09T14:00")
    relay.page("Priya").press("Approve", "comes back to you")
    relay.page("Sam").press("Decline")
    assert (task(relay, RUN)["owner"], task(relay, RUN)["covered"]) == ("Priya", False)
    assert "Now Priya's: another arrangement is needed" in subjects(relay, "Eli")


def test_a_task_moved_within_its_window_is_only_announced(relay):
    update(relay, "Priya", "library visit", start="2027-03-08T16:00")
    relay.page("Priya").press("Approve")
    assert task(relay, "library visit")["covered"]
    assert relay.page("Eli").get("/approvals").cards == []
    assert subjects(relay, "Eli", "4:00 pm") == ["Priya changed a task: library visit"]


def test_a_repeat_keeps_its_local_time_when_the_clocks_change(relay):
    relay.call("Sam", "add_task", title=RUN, start="2027-03-09T06:45", repeat=WEEKDAYS)
    found = [each["start"] for each in tasks(relay, RUN)]
    assert found[3:5] == ["2027-03-12T06:45:00-05:00", "2027-03-15T06:45:00-04:00"]
    assert len(found) == 10


def test_a_repeat_goes_on_for_good_and_the_31st_is_each_months_last_day(relay):
    relay.call(
        "Sam", "add_task", title="pay rent", start="2027-03-31T09:00", repeat={"every": "month"}
    )
    relay.skip(105 * DAY)
    assert starts(relay, "pay rent") == ["06-30T09:00"]


def test_a_series_is_accepted_once_and_one_occurrence_can_be_covered(relay):
    hand_over(relay, RUN, start="2027-03-09T08:00", repeat=WEEKDAYS)
    assert {each["owner"] for each in tasks(relay, RUN)} == {"Sam"}
    pass_on(relay, "Sam", tasks(relay, RUN)[1]["id"], "Eli")
    assert [each["owner"] for each in tasks(relay, RUN)[:3]] == ["Sam", "Eli", "Sam"]
    relay.skip(40 * DAY)
    assert {(each["owner"], each["covered"]) for each in tasks(relay, RUN)} == {("Sam", True)}


def test_a_routine_rests_at_reported_done_with_nobody_nagged(relay):
    hand_over(relay, RUN, start="2027-03-09T08:00", repeat=WEEKDAYS)
    before = subjects(relay, "Priya")
    for day in tasks(relay, RUN)[:2]:
        relay.call("Sam", "report_done", task_id=day["id"])
        relay.skip(DAY)
    assert subjects(relay, "Priya") == before


def test_skipping_removes_one_occurrence_and_can_be_undone(relay):
    relay.call("Sam", "add_task", title=RUN, start="2027-03-09T08:00", repeat=WEEKDAYS)
    before, second = starts(relay), tasks(relay, RUN)[1]["id"]
    relay.call("Sam", "update_task", task_id=second, cancelled=True)
    assert starts(relay) == [before[0], *before[2:]]
    relay.call("Sam", "update_task", task_id=second, cancelled=False)
    assert starts(relay) == before


def test_a_paused_series_leaves_no_backlog_and_no_reminders(relay):
    first = relay.call("Sam", "add_task", title=RUN, start="2027-03-09T08:00", repeat=WEEKDAYS)
    relay.call("Sam", "pause_series", task_id=first["id"], until="2027-03-17")
    assert [each["title"] for each in relay.call("Sam", "get_household")["paused"]] == [RUN]
    relay.skip(8 * DAY)
    assert starts(relay)[0] == "03-17T08:00"
    assert RUN not in [each["title"] for each in relay.call("Sam", "get_household")["earlier"]]
    assert subjects(relay, "Sam", RUN) == []


def test_a_whole_series_moves_and_ends(relay):
    relay.call("Sam", "add_task", title=RUN, start="2027-03-09T08:00", repeat=WEEKDAYS)
    update(relay, "Sam", RUN, start="2027-03-09T08:20", whole_series=True)
    relay.skip(40 * DAY)
    assert {start[6:] for start in starts(relay)} == {"08:20"}
    last = tasks(relay, RUN)[-1]["id"]
    relay.call("Sam", "update_task", task_id=last, cancelled=True, whole_series=True)
    relay.skip(40 * DAY)
    assert starts(relay) == []


def test_the_owner_is_reminded_once_before_setting_out_even_after_a_move(relay):
    relay.call(
        "Sam", "add_task", title="fetch the trophy", start="2027-03-08T18:00", place="school"
    )
    update(relay, "Sam", "fetch the trophy", start="2027-03-08T19:00")
    relay.skip(214)  # Ten minutes from home, and fifteen to spare: 6:35 pm.
    assert subjects(relay, "Sam", "trophy") == []
    relay.skip(1)
    assert subjects(relay, "Sam", "set out by Monday 8 March at 6:50 pm") == [
        "Coming up: fetch the trophy"
    ]
    relay.skip(DAY)
    assert len(subjects(relay, "Sam", "trophy")) == 1


def test_flagging_a_day_tells_the_organiser_in_fixed_words(relay):
    relay.call("Elena", "add_task", title="DICTATED WORDS", start="2027-03-08T17:00")
    (flagged,) = relay.call("Elena", "flag_for_cover")["tasks"]
    assert (flagged["owner"], flagged["covered"]) == ("Elena", False)
    assert subjects(relay, "Maya") == ["Elena needs cover"]
    assert subjects(relay, "Maya", "DICTATED") == []


def test_late_evening_is_still_today(relay):
    added = relay.call("Sam", "add_task", title="lock up", start="2027-03-08T07:00")
    relay.skip(8 * 60 + 56)
    relay.call("Sam", "report_done", task_id=added["id"])
    assert task(relay, "lock up")["reported_at"] == "2027-03-08T23:56:00-05:00"
