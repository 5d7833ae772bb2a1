"""What becomes of tasks and requests when a member leaves."""

import pytest

from mcp_bridge.coordinator import membership
from tests.support.stories import PACKAGE, cards, hand_over, handoff, invite, subjects, task, tasks
from tests.support.voice import converse

LUNCH = "make lunch"
WEEKDAYS = {"every": "week", "weekdays": ["MO", "TU", "WE", "TH", "FR"]}


def test_whoever_asked_is_told_when_the_owner_leaves(relay):
    id = hand_over(relay, asker="Eli")
    membership.remove(relay.services, relay.actor("Priya"), relay.member("Sam").id)
    assert subjects(relay, "Eli", "has left") == ["Sam has left, so some tasks need cover"]
    assert handoff(relay, id)["status"] == "Sam accepted, but it now needs cover."


def test_nobody_is_offered_someone_who_has_left(relay):
    hand_over(relay, asker="Eli")
    id = invite(relay, "walk the dog", ["Nora", "Eli", "Sam"], ask_next=False)
    membership.remove(relay.services, relay.actor("Priya"), relay.member("Eli").id)
    relay.call("Nora", "decline_handoff", handoff_id=id)
    assert subjects(relay, "Priya", "Nora declined") == ["Nora declined. Approve asking Sam?"]
    edited = relay.call("Priya", "update_handoff", handoff_id=id, note="Please")
    assert [each["name"] for each in edited["candidates"]] == ["Sam"]
    back = {"task_id": task(relay, PACKAGE)["id"], "hand_back": True}
    assert "has left" in relay.refused("Sam", "propose_transfer", **back)["sentence"]


def remove(relay, name):
    membership.remove(relay.services, relay.actor("Priya"), relay.member(name).id)
    relay.settle()


def test_whoever_a_leaver_was_asking_reads_that_the_job_still_needs_someone(relay):
    id = invite(relay, asker="Eli")
    remove(relay, "Eli")
    assert subjects(relay, "Sam", "has left") == [f"Still needs someone: {PACKAGE}"]
    assert handoff(relay, id, "Sam")["status"].endswith("The job still needs someone.")
    assert task(relay, PACKAGE)["covered"] is False


@pytest.mark.parametrize("others", [[], ["Eli"]])
def test_someone_who_leaves_while_being_asked_is_not_said_to_have_been_silent(relay, others):
    id = invite(relay, recipients=["Sam", *others], all_at_once=True)
    remove(relay, "Sam")
    assert subjects(relay, "Priya", "Sam has left the household.")
    page = relay.page("Priya").get(f"/handoffs/{id}").text
    assert "Sam has left the household." in page
    assert "answer in time" not in page


@pytest.mark.parametrize(("queue", "offered"), [(["Eli", "Nora"], ["Ask Nora"]), (["Eli"], [])])
def test_a_card_stops_offering_to_ask_someone_who_has_left(relay, queue, offered):
    id = invite(relay, recipients=["Sam", *queue], ask_next=False)
    relay.call("Sam", "decline_handoff", handoff_id=id)
    remove(relay, "Eli")
    assert [card.element.h2.get_text().strip() for card in cards(relay, "Priya")] == offered


@pytest.mark.parametrize("reported_first", [True, False])
def test_an_organiser_acknowledges_for_an_asker_who_has_left(relay, reported_first):
    id = hand_over(relay, asker="Eli")
    steps = [lambda: relay.call("Sam", "report_done", handoff_id=id), lambda: remove(relay, "Eli")]
    for step in steps if reported_first else reversed(steps):
        step()
    assert f"Sam reported it done: {PACKAGE}" in subjects(relay, "Priya")
    assert relay.refused("Nora", "acknowledge_handoff", handoff_id=id)["code"] == "not_allowed"
    relay.page("Priya").get("/").press("Acknowledge")
    assert handoff(relay, id, "Sam")["status"] == "Priya acknowledged that it is done."


def test_organisers_hear_when_the_owner_declines_a_leavers_change(relay):
    hand_over(relay, asker="Eli", start="2027-03-09T08:00")
    relay.call("Eli", "update_task", task_id=task(relay, PACKAGE)["id"], start="2027-03-09T14:00")
    relay.page("Eli").press("Approve")
    remove(relay, "Eli")
    relay.page("Sam").press("Decline")
    assert subjects(relay, "Priya", "Sam declined") == ["Now Eli's: another arrangement is needed"]


def test_organisers_hear_of_a_leavers_overdue_task(relay):
    relay.call("Arun", "add_task", title=PACKAGE, start="2027-03-07T18:00")
    relay.call("Arun", "add_task", title=PACKAGE, start="2027-04-02T09:00")
    membership.delete_account(relay.services, relay.actor("Arun"), None)
    assert subjects(relay, "Maya", "7 March") == subjects(relay, "Maya", "2 April") != []


def test_every_task_of_a_leaver_stays_in_sight_until_it_is_dealt_with(relay):
    late = relay.call("Sam", "add_task", title="post the form", start="2027-03-07T18:00")["id"]
    relay.call("Sam", "add_task", title="renew the permit", start="2027-05-02T09:00")
    weekly = {"start": "2027-03-30T09:00", "repeat": {"every": "week"}}
    relay.call("Sam", "add_task", title="mow the lawn", **weekly)
    remove(relay, "Sam")

    def listed(path):
        page = relay.page("Priya").get(path).text
        return [page.count(each) for each in ("Post the form", "Renew the permit", "Mow the lawn")]

    assert listed("/") == listed("/week") == [1, 1, 1]
    relay.skip(9 * 24 * 60)
    assert listed("/week") == [1, 1, 1]
    relay.page("Priya").get(f"/tasks/{late}").press("Cancel the task").press("Approve")
    assert listed("/") == [0, 1, 1]


def test_the_mail_about_a_deleted_account_names_each_job_once(relay):
    hand_over(relay, LUNCH, "Elena", "Maya", start="2027-03-09T12:00", repeat=WEEKDAYS)
    relay.call("Elena", "add_task", title="never approved", start="2027-03-12T09:00")
    relay.skip_to("2027-03-09T13:00-05:00")
    membership.delete_account(relay.services, relay.actor("Elena"), None)

    (mail,) = [each for each in relay.mail("Maya") if each.subject.startswith("Elena has left")]
    lines = [line.strip() for line in mail.text.splitlines() if line[:1] == " "]
    assert lines == [
        f"“{LUNCH}”, every weekday, next on Wednesday 10 March at 12:00 pm",
        "A task on Friday 12 March at 9:00 am",
    ]
    assert "Needs cover: Elena has left the household" in relay.page("Maya").get("/week").text


def test_a_leavers_repeat_with_no_time_is_named_by_its_next_day(relay):
    hand_over(relay, LUNCH, asker="Eli", day="2027-03-09", repeat=WEEKDAYS)
    relay.skip_to("2027-03-11T13:00-05:00")
    page = relay.page("Priya").get(f"/people/{relay.member('Sam').id}/remove").text
    assert "Make lunch Today · repeats What happens" in page
    remove(relay, "Sam")
    assert subjects(relay, "Eli", "every weekday, next on Thursday 11 March")


@pytest.mark.parametrize(("leaves", "hears"), [("08T16:00", "09T03:15"), ("09T08:00", "09T13:15")])
def test_others_are_reminded_of_each_task_of_a_leaver_until_it_is_covered(relay, leaves, hears):
    relay.page("Sam").submit("/account/reminders", minutes="")
    hand_over(relay, LUNCH, asker="Eli", start="2027-03-09T15:15", repeat=WEEKDAYS)
    relay.skip_to(f"2027-03-{leaves}-05:00")
    remove(relay, "Sam")

    def reminders():
        names = ("Priya", "Eli", "Nora")
        return [subjects(relay, name).count(f"Still not covered: {LUNCH}") for name in names]

    assert reminders() == [0, 0, 0]
    relay.skip_to(f"2027-03-{hears}-05:00")
    assert reminders() == [1, 1, 0]

    wednesday = tasks(relay, LUNCH)[1]["id"]
    relay.page("Priya").get(f"/tasks/{wednesday}/stand-in").press("Note it", name="Jean")
    relay.skip_to("2027-03-11T04:00-05:00")
    assert reminders() == [2, 2, 0]


def test_an_organiser_who_alone_could_do_a_leavers_task_is_shown_how(relay):
    both = [relay.member(name).id for name in ("Priya", "Sam")]
    job = {"title": LUNCH, "day": "2027-03-09", "start": "noon", "eligible": both}
    path = relay.page("Sam").get("/tasks/new").press("Add the", **job).url
    remove(relay, "Sam")
    converse(
        relay,
        "Priya",
        """
        > find cover for make lunch
        < Nobody else could be asked. To do it yourself, open the task
        > I'll make lunch tomorrow
        < Offer to take “make lunch” from Sam tomorrow at noon. Is that right?
        > no
        """,
    )

    priya = relay.page("Priya")
    tile = priya.get(path).element.find("strong", string="Do it myself").find_parent("a")
    priya.get(tile["href"]).press("Check").press("Approve").press("Accept")
    assert task(relay, LUNCH)["owner"] == "Priya"


def test_a_task_cannot_be_handed_back_to_someone_who_has_left(relay):
    hand_over(relay, asker="Nora")
    at = f"/tasks/{task(relay, PACKAGE)['id']}"
    assert "Hand it back" in relay.page("Sam").get(at).text
    remove(relay, "Nora")
    assert "Hand it back" not in relay.page("Sam").get(at).text
    assert "Hand it back" not in relay.page("Sam").get(f"{at}/cover?back").text


def test_a_disputed_task_of_a_leaver_says_that_they_have_left(relay):
    id = hand_over(relay)
    relay.call("Sam", "report_done", handoff_id=id)
    relay.call("Priya", "dispute_handoff", handoff_id=id)
    remove(relay, "Sam")
    assert handoff(relay, id)["status"].endswith("It is still listed under Sam, who has left.")
