"""Days with no time, far dates, repeats and children's days. It is Monday 15 March at 7 am."""

import pytest

from tests.care.helpers import with_only_an_echo
from tests.support.spoken_week import found_family
from tests.support.voice import holds


@pytest.fixture
def family(relay):
    return found_family(relay)


def listed(family, search, **days):
    return family.relay.call("Dana", "list_tasks", search=search, **days)["tasks"]


def test_a_day_with_no_time_is_kept_from_the_request_to_the_report(family):
    family.hears(
        "Dana",
        """
        > ask Tom to mow the lawn on Friday
        < Ask Tom to mow the lawn on Friday. Is that right?
        > yes
        """,
    )
    family.presses("Dana", "Approve")
    family.presses("Tom", "Accept")
    assert [(t["day"], t["start"]) for t in family.tasks("mow the lawn")] == [("2027-03-19", None)]
    family.hears(
        "Tom",
        """
        > what have I got today
        < You have no tasks today
        > and Friday
        < “mow the lawn”, at any time, is yours
        > can Dana cover the lawn on Friday
        < Hand “mow the lawn” on Friday back to Dana.
        > no
        > I've mowed the lawn
        < have done “mow the lawn” on Friday
        """,
    )


def test_a_task_with_only_a_day_moves_to_another_day_or_gets_a_time(family):
    family.hears(
        "Dana",
        """
        > remind me to post the form by Thursday
        < Add “post the form” to your own tasks on Thursday.
        > yes
        > move the form to Saturday
        < Move “post the form” on Thursday to Saturday.
        > yes
        > move it to ten
        < to Saturday at 10 am
        > yes
        """,
    )
    assert family.tasks("post the form")[0]["start"].startswith("2027-03-20T10:00")


def test_a_far_task_is_found_moved_and_cancelled(family):
    family.relay.call("Dana", "add_task", title="the dentist", start="2027-06-03T10:00", minutes=30)
    family.hears(
        "Dana",
        """
        > what's on on the third of June
        < 1 task on Thursday 3 June. “the dentist” at 10 am is yours.
        > when is the dentist
        < on Thursday 3 June at 10 am
        > move it to two
        < to Thursday 3 June at 2 pm
        > yes
        > cancel the dentist
        < cancel “the dentist” on Thursday 3 June at 2 pm
        > yes
        > what's on in June
        < no tasks in June
        """,
    )


def test_a_task_left_open_long_ago_can_still_be_moved(family):
    family.relay.call("Dana", "add_task", title="return the books", day="2027-03-16")
    family.relay.skip(20 * 24 * 60)
    family.hears(
        "Dana",
        """
        > move the books to tomorrow
        < Move “return the books” on Tuesday 16 March to tomorrow.
        """,
    )


def test_a_month_names_its_single_tasks_first_and_each_routine_once(family):
    family.echo("Dana").say("I get Mia at quarter past three every weekday", "yes")
    family.relay.call("Dana", "add_task", title="renew the passports", day="2027-04-28")
    family.hears(
        "Dana",
        """
        > what's on next month
        < 23 tasks next month. “renew the passports” … “get Mia” at 3:15 pm is yours, on 22 days.
        > ask Tom to get Mia on the 20th of April
        < Ask Tom to cover “get Mia” on Tuesday 20 April at 3:15 pm.
        """,
    )


@pytest.mark.parametrize(
    ("turns", "read_back", "in_april"),
    [
        (
            ["on the first Tuesday of every month at 7 pm"],
            "first Tuesday of every month at 7 pm",
            1,
        ),
        (["on the last day of the month", "any time"], "last day of every month, starting", 1),
        (["twice a day", "eight and eight"], "twice a day at 8 am and 8 pm, starting today", 14),
        (["every eight hours", "2 pm"], "every 8 hours, starting today at 2 pm", 21),
        (["at 9 am, three weeks on and one off"], "3 weeks on and 1 week off at 9 am", 4),
        (["on alternate days at 6 pm for 20 days"], "ending on Saturday 3 April", 1),
        (["every year on the 2nd of April", "any time"], "every year on the 2nd of April", 1),
    ],
)
def test_a_repeat_is_read_back_in_full_and_kept(family, turns, read_back, in_april):
    dana = family.echo("Dana")
    assert read_back in dana.say(f"remind me to feed the cat {turns[0]}", *turns[1:]).speech
    dana.say("yes")
    first = "2027-03-31" if "last day" in read_back else "2027-04-01"
    assert len(listed(family, "feed the cat", first_day=first, last_day="2027-04-07")) == in_april


def test_a_series_moves_to_other_days_and_keeps_its_time(family):
    family.hears(
        "Dana",
        """
        > I take Leo swimming every Tuesday at half four
        > yes
        > move swimming to every Wednesday
        < Change “take Leo swimming” to be every Wednesday at 4:30 pm, starting Wednesday.
        > yes
        """,
    )
    starts = [
        task["start"][:16] for task in family.tasks("take Leo swimming") if task["state"] == "open"
    ]
    assert starts == ["2027-03-17T16:30", "2027-03-24T16:30"]


def test_a_single_task_becomes_a_series(family):
    family.relay.call("Dana", "add_task", title="do the shopping", day="2027-03-20")
    family.echo("Dana").say("move the shopping to every Friday", "yes")
    days = [task["day"] for task in family.tasks("do the shopping") if task["state"] == "open"]
    assert days == ["2027-03-19", "2027-03-26"]


def test_one_of_a_days_times_moves_and_the_other_stays(family):
    rose = family.echo("Rose")
    rose.say("I take my tablets twice a day at eight and eight", "yes")
    assert "at 8 am and 9 pm" in rose.say("move my evening tablets to nine from now on").speech
    rose.say("yes")
    doses = listed(family, "tablets", first_day="2027-03-16", last_day="2027-03-16")
    assert [dose["start"][11:16] for dose in doses] == ["08:00", "21:00"]


def test_an_impossible_date_is_named_and_the_rest_is_kept(family):
    family.hears(
        "Dana",
        """
        > ask Tom to wash the car on the 31st of April at three
        < April has only 30 days. Which day do you mean?
        > the 30th of April
        < Ask Tom to wash the car on Friday 30 April at 3 pm.
        > what's on on the 31st of June
        < June has only 30 days.
        """,
    )


def test_a_clash_is_said_when_it_is_made(family):
    dana = family.echo("Dana")
    dana.say("I get Mia at quarter past three every weekday", "yes")
    made = dana.say("I'm taking Mum to the bank tomorrow at three", "an hour", "yes")
    assert holds(made.speech, "clashes with … get Mia")


def test_children_off_school_pause_their_runs_after_one_read_back(family):
    family.echo("Dana").say("I get Mia at quarter past three every weekday", "yes")
    family.echo("Dana").say("I collect Leo at noon every weekday", "yes")
    family.hears(
        "Dana",
        """
        > what's Leo got tomorrow
        < 1 task tomorrow. “collect Leo” at noon is yours.
        > the kids are off school next week
        < Pause 2 runs from Monday 22 March to Sunday 28 March: … Leo” at noon … Mia” at 3:15 pm
        = get_household, list_runs
        > yes
        = pause_runs
        > what have the kids got next week
        < The children have no tasks next week.
        > Leo's off school
        < On which days?
        > tomorrow
        < Pause 1 run tomorrow: “collect Leo” at noon.
        """,
    )


@pytest.mark.parametrize("who", ["Rose", "Dana"])
def test_questions_about_a_visit_agree_and_wait_for_its_acceptance(family, who):
    questions = ("who's coming today", "what time is Grace coming", "is Grace coming today")
    family.echo("Dana").say("ask Grace to visit Mum today at two", "yes")
    family.presses("Dana", "Approve")
    for question in questions:
        assert "2 pm" not in family.echo(who).say(question).speech
    family.presses("Grace", "Accept")
    answers = {family.echo(who).say(question).speech for question in questions}
    assert answers == {"Grace, for “visit Mum” today at 2 pm. Anything else?"}
    assert "can't see a visit" in family.echo(who).say("is Grace coming tomorrow").speech
    assert "to a visit next month" in family.echo(who).say("who's coming next month").speech


def test_yes_to_is_any_time_fine_leaves_the_time_open(family):
    family.hears(
        "Dana",
        """
        > ask Tom to wash the car on Friday afternoon
        < or is any time fine?
        > yes
        < Ask Tom to wash the car … Friday. Is that right?
        """,
    )


@pytest.mark.parametrize(
    ("course", "doses", "last"),
    [
        ("at 6 am and 8 pm for ten days", 20, "03-25T06:00"),
        ("twice a day at 6 am and 8 pm for a week", 14, "03-22T06:00"),
        ("at 8 am and 8 pm for ten days", 20, "03-24T20:00"),
        ("every eight hours for five days starting at 2 pm", 15, "03-20T06:00"),
    ],
)
def test_a_course_has_all_its_doses_whenever_it_begins(family, course, doses, last):
    heard = family.echo("Rose").say(f"I take my tablets {course}").speech
    assert ("only once that day" in heard) == last.endswith("06:00")
    family.echo("Rose").say("yes")
    made = listed(family, "tablets", last_day="2027-04-30")
    assert (len(made), made[-1]["start"][5:16]) == (doses, last)
    form = family.relay.page("Rose").get(f"/tasks/{made[0]['id']}/repeat")
    assert "nothing has changed" in form.press("Save").text


def test_anothers_doses_are_a_task_unless_anything_else_is_said(family):
    heard = family.echo("Dana").say("Mum takes her tablets at 8 am and 8 pm").speech
    assert holds(heard, "Add “Mum takes her tablets” … twice a day at 8 am and 8 pm")
    family.echo("Dana").say("no")
    for worry in ("every hour", "ten times a day", "twice a day and has gone grey"):
        assert "help now" in family.echo("Dana").say(f"Mum takes her tablets {worry}").speech
        family.echo("Dana").say("no")


def test_no_reminder_sounds_for_a_dose_after_the_end_of_a_course(relay):
    ruth = with_only_an_echo(relay, "Ruth")
    ruth.speaker.reminders.account.is_allowed = True
    ruth.say("remind me to take my tablets at 6 am and 8 pm for three days")
    ruth.say(*["yes"] * 5)
    ruth.hang_up()
    relay.skip(5 * 24 * 60)
    heard = ruth.say(".silence").speech
    assert (heard.count("At 8 pm"), heard.count("At 6 am")) == (3, 3)
