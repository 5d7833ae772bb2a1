"""How long each person has, going on to the next, nudging, and who is asked first."""

from datetime import date, datetime, timedelta

from mcp_bridge.household.models import Member
from mcp_bridge.household.tasks import absences
from tests.support import clinic
from tests.support.offering import remove
from tests.support.stories import (
    CLINIC,
    PACKAGE,
    cards,
    hand_over,
    handoff,
    invite,
    seek_cover,
    subjects,
    task,
)
from tests.support.voice import converse


def states(relay, id):
    return {each["name"]: each["state"] for each in handoff(relay, id, "Maya")["candidates"]}


def first_to_be_asked(relay):
    made = relay.call("Maya", "create_handoff", title="post the letter")
    return made["candidates"][0]["name"]


def test_silence_holds_the_clinic_up_for_under_four_hours(relay):
    clinic.draft(relay)
    relay.page("Maya").press("Approve", ask_next="yes")
    relay.skip(4 * 60 - 1)
    relay.page("Elena").press("Accept")
    assert task(relay, CLINIC, "Maya")["owner"] == "Elena"


def test_each_time_to_answer_follows_its_own_task(relay):
    def time_to_answer(start):
        (sam,) = handoff(relay, invite(relay, f"job {start}", start=start))["candidates"]
        return datetime.fromisoformat(sam["answer_by"]) - relay.services.clock.now()

    waits = [time_to_answer(f"2027-03-{day}T15:00") for day in ("09", "14", "20")]
    assert waits[0] < timedelta(days=1) < waits[1] < timedelta(days=3) < waits[2]


def test_a_usual_choice_is_on_the_next_card_and_can_be_changed_back(relay):
    for choice in ("yes", "no"):
        id = clinic.draft(relay)
        relay.page("Maya").press("Approve", ask_next=choice, usual="yes")
        relay.call("Maya", "withdraw_handoff", handoff_id=id)
        made = relay.call("Maya", "propose_transfer", task_id=task(relay, CLINIC, "Maya")["id"])
        assert made["ask_next"] is (choice == "yes")


def test_a_nudge_by_voice_sends_one_reminder(relay):
    id = seek_cover(relay)
    converse(
        relay,
        "Maya",
        """
        > nudge Arun
        < Remind Arun of your request
        > yes
        < I'm reminding Arun.
        > chase Arun up
        > yes
        < You have already reminded Arun.
        """,
    )
    assert "Remind Arun" not in relay.page("Maya").get(f"/handoffs/{id}").text
    relay.skip(3 * 60)
    assert len(subjects(relay, "Arun", "Reminder")) == 1


def test_only_the_asker_can_nudge_and_only_someone_who_was_asked(relay):
    id = seek_cover(relay)
    assert relay.refused("Elena", "send_nudge", handoff_id=id)["code"] == "nothing_to_do"
    assert relay.refused("Maya", "send_nudge", person="Elena")["code"] == "nothing_to_do"
    assert relay.mail("Elena") == subjects(relay, "Arun", "Reminder") == []


def test_a_nudge_in_quiet_hours_says_so_and_is_not_used_up(relay):
    relay.page("Sam").get("/notifications").press("Save", quiet_from="10pm", quiet_until="7am")
    id = invite(relay)
    relay.skip_to("2027-03-08T23:00-05:00")
    assert "quiet hours until 7:00 am" in relay.refused("Priya", "send_nudge")["sentence"]
    relay.skip_to("2027-03-09T20:00-05:00")
    relay.page("Priya").get(f"/handoffs/{id}").press("Remind Sam")
    assert subjects(relay, "Sam", "you can still accept")


def test_someone_whom_the_approval_covered_is_asked_at_once(relay):
    id = seek_cover(relay, ask_next=True)
    converse(
        relay,
        "Maya",
        """
        > ask Elena now
        < Arun can still accept.
        > yes
        < I'm asking Elena now.
        """,
    )
    assert states(relay, id) == {"Arun": "invited", "Elena": "invited"}
    assert relay.refused("Maya", "ask_next_now", handoff_id=id, person="Elena")["code"] == (
        "already_asking"
    )


def test_anyone_else_is_asked_only_after_approval_and_the_first_card_stays_good(relay):
    id = seek_cover(relay, recipients=["Arun"])
    (aruns,) = cards(relay, "Arun")
    assert relay.refused("Arun", "ask_next_now", handoff_id=id)["code"] == "not_allowed"
    for button in ("Reject", "Approve"):
        assert relay.call("Maya", "ask_next_now", handoff_id=id, person="Elena")["proposal_id"]
        assert (states(relay, id), relay.mail("Elena")) == ({"Arun": "invited"}, [])
        relay.page("Maya").press(button)
    assert states(relay, id) == {"Arun": "invited", "Elena": "invited"}
    aruns.press("Accept")
    assert (task(relay, CLINIC, "Maya")["owner"], cards(relay, "Elena")) == ("Arun", [])


def test_a_no_while_the_next_card_waits_leaves_one_card(relay):
    id = seek_cover(relay)
    relay.page("Maya").get(f"/handoffs/{id}").press("Ask Elena now")
    relay.page("Arun").press("Decline")
    relay.page("Maya").press("Approve")
    assert states(relay, id) == {"Arun": "declined", "Elena": "invited"}


def test_whoever_has_done_least_lately_is_asked_first(relay):
    assert first_to_be_asked(relay) == "Arun"
    id = hand_over(relay, PACKAGE, "Arun", "Maya")
    relay.call("Arun", "report_done", handoff_id=id)
    assert first_to_be_asked(relay) == "Elena"
    relay.skip(31 * 24 * 60)
    assert first_to_be_asked(relay) == "Arun"


def test_someone_who_is_away_is_not_asked_and_nobody_learns_why(relay):
    thursday = date(2027, 3, 11)
    with relay.services.db.write() as session:
        arun = session.get_one(Member, relay.member("Arun").id)
        absences.store(arun, [absences.Absence(first_day=thursday, last_day=thursday)])
    assert states(relay, seek_cover(relay)) == {"Elena": "invited"}
    refusal = relay.refused(
        "Maya", "create_handoff", title="shop", recipients=["Arun"], day=str(thursday)
    )
    assert refusal["sentence"] == "Arun is not available then."


def test_the_accept_card_points_out_a_clash_to_its_reader_alone(relay):
    relay.call("Arun", "add_task", title="see the bank", start="2027-03-11T10:30")
    id = seek_cover(relay)
    assert "It clashes with “see the bank” at 10:30 am." in cards(relay, "Arun")[0].text
    assert "bank" not in relay.page("Maya").get(f"/handoffs/{id}").text


def test_asking_someone_new_by_voice_only_puts_a_card_up(relay):
    id = seek_cover(relay, recipients=["Arun"])
    converse(
        relay,
        "Maya",
        """
        > don't wait for Arun, ask Elena
        < Ask Elena now about “take Mum to the clinic”
        > yes
        < Elena will be asked once you approve it
        """,
    )
    assert states(relay, id) == {"Arun": "invited"}
    assert "Arun can still accept too" in cards(relay, "Maya")[0].text


def test_a_card_to_ask_somebody_else_outlives_the_leaving_of_the_next_in_line(relay):
    id = invite(relay, recipients=["Sam", "Eli"], ask_next=False)
    relay.call("Priya", "ask_next_now", handoff_id=id, person="Nora")
    remove(relay, "Eli")
    relay.page("Priya").press("Approve", "Nora")
    assert len(cards(relay, "Nora")) == 1


def test_a_task_can_change_after_the_person_on_the_next_card_has_left(relay):
    id = invite(relay, start="2027-03-12T15:00")
    relay.call("Priya", "ask_next_now", handoff_id=id, person="Nora")
    remove(relay, "Nora")
    task_id = task(relay, PACKAGE)["id"]
    moved = relay.call("Priya", "update_task", task_id=task_id, start="2027-03-12T16:00")
    if moved.get("proposal_id"):
        relay.call("Priya", "request_approval", proposal_ids=[moved["proposal_id"]])
        relay.page("Priya").press("Approve", "4:00")
    assert "16:00" in task(relay, PACKAGE)["start"]
    assert cards(relay, "Priya") == []
