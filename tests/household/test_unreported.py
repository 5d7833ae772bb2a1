"""What is past its time stays in sight, its owner is asked first, and few mails go."""

import pytest

from mcp_bridge.coordinator import membership
from tests.care.helpers import hold_alerts
from tests.support.stories import PACKAGE, hand_over, handoff, subjects, task, tasks
from tests.support.voice import converse

HOUR, DAY = 60, 24 * 60
DAILY = {"every": "day"}


def tablets(relay):
    """Ruth's own repeat, first due tomorrow at eight."""
    when = {"start": "2027-03-09T08:00", "repeat": DAILY}
    return relay.call("Ruth", "add_task", title="take my tablets", **when)["id"]


def watched_tablets(relay, minutes=60):
    id = tablets(relay)
    draft = relay.call("Ruth", "propose_watch", task_id=id, people=["Sarah"], minutes=minutes)
    relay.call("Ruth", "request_approval", proposal_ids=[draft["proposal_id"]])
    relay.page("Ruth").press("Approve", "take my tablets")
    return id


def piles(relay, name, title):
    return [each for each in relay.call(name, "get_household")["overdue"] if each["title"] == title]


def misses(relay, name):
    return [each for each in subjects(relay, name) if "has not reported" in each]


def row(relay, name, title):
    page = relay.page(name).get("/")
    section = page.element.find("h2", string="Earlier, and not reported").parent
    [page.element] = [each for each in section("li") if title in each.get_text()]
    return page


def test_the_owner_is_asked_first_and_the_asker_then_hears_not_reported(relay):
    hand_over(relay, start="2027-03-08T18:00", minutes=30)
    relay.skip_to("2027-03-08T18:15-05:00")
    assert not piles(relay, "Priya", PACKAGE)

    relay.skip_to("2027-03-08T19:31-05:00")
    assert subjects(relay, "Sam")[-1] == f"Did you do it? {PACKAGE}"
    assert not misses(relay, "Priya")

    relay.skip(HOUR)
    told = relay.mail("Priya")[-1]
    assert told.subject == f"Sam has not reported “{PACKAGE}”"
    assert "not done" not in told.text
    relay.skip(3 * DAY)
    assert len(misses(relay, "Priya")) == 1


def test_a_report_in_time_spares_the_asker(relay):
    id = hand_over(relay, start="2027-03-08T18:00")
    relay.skip_to("2027-03-08T19:30-05:00")
    relay.call("Sam", "report_done", handoff_id=id)
    relay.skip(3 * HOUR)
    assert not misses(relay, "Priya")


def test_the_asker_waits_until_the_owner_can_have_been_asked(relay):
    hand_over(relay, start="2027-03-08T22:00")
    hold_alerts(relay.page("Sam").get("/notifications"), "22:30", "08:00")
    relay.skip_to("2027-03-09T08:30-05:00")
    assert subjects(relay, "Sam", "Did you do it?")
    assert not misses(relay, "Priya")
    relay.skip(HOUR)
    assert misses(relay, "Priya")


def test_a_day_with_no_time_is_overdue_after_midnight_and_asked_about_in_the_morning(relay):
    hand_over(relay, day="2027-03-09")
    relay.skip_to("2027-03-09T23:59-05:00")
    assert not piles(relay, "Sam", PACKAGE)
    relay.skip(8 * HOUR)
    assert piles(relay, "Sam", PACKAGE)
    assert not subjects(relay, "Sam", "Did you do it?")
    relay.skip(3 * HOUR)
    assert subjects(relay, "Sam", "Did you do it?")
    assert misses(relay, "Priya")


def test_a_repeat_that_is_never_reported_brings_one_mail_and_one_line(relay):
    hand_over(relay, start="2027-03-09T12:00", repeat=DAILY)
    relay.skip(5 * DAY)
    assert len(misses(relay, "Priya")) == len(subjects(relay, "Sam", "Did you do it?")) == 1
    assert "and 4 before it" in row(relay, "Priya", "Bring the package in").text

    row(relay, "Sam", "Bring the package in").press("I’ve done it")
    relay.skip(DAY)
    assert len(misses(relay, "Priya")) == 2


def test_after_an_outage_the_owner_is_still_asked_first_and_only_once(relay):
    hand_over(relay, start="2027-03-09T12:00", repeat=DAILY)
    clock = relay.services.clock
    clock.set(clock.now().replace(day=15))
    assert len(subjects(relay, "Sam", "Did you do it?")) == 1
    assert not misses(relay, "Priya")
    relay.skip(2 * HOUR)
    assert len(misses(relay, "Priya")) == 1
    assert subjects(relay, "Priya", "That makes 7 in a row")


def test_an_organiser_hears_of_a_leavers_task_that_nobody_took(relay):
    hand_over(relay, asker="Nora", start="2027-03-08T18:00")
    for name in ("Nora", "Sam"):
        membership.remove(relay.services, relay.actor("Priya"), relay.member(name).id)
    relay.skip(5 * HOUR)
    assert subjects(relay, "Priya", "Sam has left the household, and nobody had taken it on")


def test_could_not_tells_the_asker_and_the_task_stays_until_she_lets_it_go(relay):
    id = hand_over(relay, start="2027-03-08T18:00")
    relay.skip(DAY)
    row(relay, "Sam", "Bring the package in").press("I couldn’t do it")
    assert subjects(relay, "Priya")[-1] == f"Sam couldn't do “{PACKAGE}”"
    assert "Let it go" not in row(relay, "Sam", "Bring the package in").text

    shown = row(relay, "Priya", "Bring the package in")
    assert "Sam says they couldn't do it" in shown.text
    shown.press("Let it go")
    assert not piles(relay, "Sam", PACKAGE)
    assert subjects(relay, "Sam")[-1] == f"Priya let “{PACKAGE}” go"
    assert handoff(relay, id)["stage"] == "withdrawn"


@pytest.mark.parametrize(
    ("name", "outcome", "cause"),
    [
        ("Ruth", "could_not", "is still to come"),
        ("Ruth", "let_go", "is not past its time"),
        ("Maya", "could_not", "Only Ruth can say"),
        ("Priya", "done", "I can't find that task"),
    ],
)
def test_what_cannot_be_settled_is_refused_with_the_cause(relay, name, outcome, cause):
    refusal = relay.refused(name, "settle_tasks", task_ids=[tablets(relay)], outcome=outcome)
    assert cause in refusal["sentence"]


def test_a_pile_is_cleared_with_one_press_and_the_repeat_goes_on(relay):
    tablets(relay)
    relay.skip(4 * DAY)
    assert "You let 4 tasks go" in row(relay, "Maya", "tablets").press("Let all 4 go").text
    assert not piles(relay, "Ruth", "take my tablets")
    relay.skip(DAY)
    assert piles(relay, "Ruth", "take my tablets")[0]["size"] == 1


def test_anothers_report_is_their_word_everywhere_and_the_owner_can_undo_it(relay):
    id = hand_over(relay)
    path = f"/tasks/{task(relay, PACKAGE)['id']}"
    relay.page("Eli").get(path).press("I know it’s done")
    assert f"Eli says that “{PACKAGE}” was done" in relay.page("Priya").get(path).text
    assert "by Sam" not in relay.page("Priya").get(path).text
    assert handoff(relay, id)["status"].startswith("Eli reported it done")
    assert subjects(relay, "Priya")[-1] == f"Eli reported it done: {PACKAGE}"
    assert subjects(relay, "Sam")[-1] == f"Eli says that “{PACKAGE}” was done"

    relay.page("Sam").get(path).press("Undo")
    assert (task(relay, PACKAGE)["state"], task(relay, PACKAGE)["reported_by"]) == ("open", None)


def test_an_own_task_is_mailed_to_nobody_until_its_owner_approves(relay):
    relay.call("Ruth", "propose_watch", task_id=tablets(relay), people=["Sarah"])
    relay.skip(2 * DAY)
    [digest] = relay.mail("Maya")
    assert "A task (Ruth's)" in digest.text
    assert "tablets" not in digest.subject + digest.text
    assert not relay.mail("Sarah")


def test_those_chosen_hear_as_soon_as_was_approved_and_hear_of_a_late_report(relay):
    id = watched_tablets(relay, minutes=30)
    relay.skip_to("2027-03-09T08:29-05:00")
    assert subjects(relay, "Ruth", "Did you do it?")
    assert not misses(relay, "Sarah")
    relay.skip(2)
    assert misses(relay, "Sarah") == ["Ruth has not reported “take my tablets”"]

    relay.call("Ruth", "report_done", task_id=id)
    assert subjects(relay, "Sarah")[-1] == "Ruth has now reported “take my tablets” done"
    relay.skip(6 * DAY)
    assert len(misses(relay, "Sarah")) == 1 + 3


def test_stop_telling_ends_it_at_once_and_the_reader_is_warned(relay):
    watched_tablets(relay)
    converse(relay, "Ruth", "> stop telling Sarah about my tablets \n < Done")
    assert subjects(relay, "Sarah")[-1] == "You will no longer be told about “take my tablets”"
    relay.skip(DAY)
    assert not misses(relay, "Sarah")


def test_only_its_owner_chooses_who_is_told_and_the_form_keeps_a_bad_choice(relay):
    id = tablets(relay)
    refusal = relay.refused("Maya", "propose_watch", task_id=id, people=["Sarah"])
    assert "only Ruth can choose" in refusal["sentence"]

    form = relay.page("Ruth").get(f"/repeats/{id}").press("Read it over", minutes="120")
    assert "Say who should be told" in form.text
    done = form.press("Read it over", people=relay.member("Maya").id).press("Approve")
    assert "Maya will be told, 2 hours after its time" in done.text
    assert "Nobody is chosen" in done.press("Stop telling").text


def test_running_late_on_the_page_tells_the_asker_once_it_is_approved(relay):
    hand_over(relay, start="2027-03-08T18:00")
    [id] = [each["id"] for each in tasks(relay, PACKAGE)]
    relay.page("Sam").get(f"/tasks/{id}/late").press("Read it over", minutes="20")
    assert not subjects(relay, "Priya", "20 minutes late")
    relay.page("Sam").press("Approve", "20 minutes late")
    assert subjects(relay, "Priya", "20 minutes late")


def test_the_owner_can_hear_who_was_told_of_a_missed_repeat(relay):
    watched_tablets(relay)
    relay.skip_to("2027-03-09T08:31-05:00")
    relay.skip(HOUR)
    assert misses(relay, "Sarah")
    converse(
        relay,
        "Ruth",
        """
        > what have you told them about me
        < To Sarah, … Ruth has not reported “take my tablets”
        """,
    )
