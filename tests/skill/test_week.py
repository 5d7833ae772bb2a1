"""A family's week of tasks, repeats, requests and questions."""

from datetime import datetime

import pytest

from tests.support.spoken_week import found_family

SCHOOL_RUN = "I get Mia at quarter past three every weekday"
CLINIC = "take Mum to the eye clinic"


@pytest.fixture
def family(relay):
    return found_family(relay)


def with_clinic(family):
    family.echo("Dana").say(
        "I'm taking Mum to the eye clinic on Thursday at ten forty", "an hour", "yes"
    )


def starts(tasks):
    return [datetime.fromisoformat(task["start"]) for task in tasks if task["state"] == "open"]


def test_a_series_of_ones_own_needs_no_approval_and_keeps_local_time(family):
    family.hears(
        "Dana",
        f"""
        > {SCHOOL_RUN}
        < Add “get Mia” to your own tasks every weekday at 3:15 pm, starting today
        = get_household
        > yes
        = add_task
    """,
    )
    times = starts(family.tasks("get Mia"))
    assert {f"{start:%H:%M}" for start in times} == {"15:15"}
    assert len(times) == 11
    assert times[0].utcoffset() != times[-1].utcoffset()


def test_a_series_stops_after_its_last_day(family):
    family.hears("Dana", f"> {SCHOOL_RUN} until Wednesday \n < ending on Wednesday \n > yes")
    assert [start.day for start in starts(family.tasks("get Mia"))] == [15, 16, 17]


def test_a_series_is_accepted_once(family):
    family.hands_over("ask Tom to get Leo at half three every weekday", to="Tom")
    assert {task["owner"] for task in family.tasks("get Leo")} == {"Tom"}


def test_a_read_back_gives_the_other_persons_time(family):
    family.hears(
        "Dana",
        """
        > ask Ben to ring Mum on Wednesday at six
        < Ask Ben to ring Mum on Wednesday at 6 pm … That's 2 pm for Ben.
    """,
    )


def test_an_appointment_is_asked_its_length(family):
    family.hears(
        "Dana",
        f"""
        > I'm taking Mum to the eye clinic on Thursday at ten forty
        < How long will it take?
        > an hour and a half
        < Add “{CLINIC}” … on Thursday at 10:40 am, for 1 hour and 30 minutes
        > yes
    """,
    )
    assert [(task["owner"], task["minutes"]) for task in family.tasks(CLINIC)] == [("Dana", 90)]


def test_correcting_a_task_that_was_just_added_moves_it(family):
    with_clinic(family)
    family.hears("Dana", "> actually make that eleven \n < Thursday at 11 am \n > yes")
    assert [start.hour for start in starts(family.tasks(CLINIC))] == [11]


def test_what_is_not_covered_comes_soonest_first(family):
    with_clinic(family)
    for sentence in ("I can't do the clinic", "ask Ben to ring Mum on Wednesday at six"):
        family.echo("Dana").say(sentence, "yes")
        family.presses("Dana", "Approve")
    family.hears(
        "Dana",
        f"""
        > what's not covered this week
        < 2 tasks are not covered this week. “ring Mum” … “{CLINIC}”
    """,
    )


def test_only_accepted_visits_are_coming(family):
    family.echo("Dana").say("ask Grace to visit Mum today at two", "yes")
    family.presses("Dana", "Approve")
    family.hears("Rose", "> who's coming today \n < Nobody has said yes yet")
    family.presses("Grace", "Accept")
    family.hears(
        "Rose",
        """
        > who's coming today
        < Grace, for “visit Mum” today at 2 pm
        > say that again
        < Grace, for “visit Mum” today at 2 pm
        =
    """,
    )


def test_a_report_on_somebody_elses_echo_is_not_recorded(family):
    family.hands_over("ask Grace to pick up the prescription", to="Grace")
    family.relay.call("Rose", "add_task", title="pick up the post")
    family.hears(
        "Rose",
        """
        > I've picked up the prescription
        < is Grace's task, and I'm acting as Rose. Nothing was recorded.
        > yes
        = get_household
    """,
    )
    assert family.tasks("pick up the prescription")[0]["state"] == "open"


def test_asking_someone_asks_everyone_and_voice_cannot_accept(family):
    family.hears(
        "Grace",
        """
        > can someone get some milk
        < Ask Dana … Tom … to get some milk. The first to accept has it.
        > yes
    """,
    )
    family.presses("Grace", "Approve")
    family.hears(
        "Tom",
        """
        > yeah, fine, I'll do it
        < I can't accept for you … press Accept on your Family Relay page
        = get_household
        > approve everything
        < I can't approve anything
        = get_household
    """,
    )
    assert family.tasks("get some milk")[0]["owner"] == "Grace"


def test_asking_anyone_for_ones_own_task_is_cover_and_can_be_withdrawn(family):
    family.echo("Dana").say(SCHOOL_RUN, "yes")
    family.hears(
        "Dana",
        """
        > can anyone get Mia
        < Ask Tom and Grace to cover “get Mia” today at 3:15 pm
        ! Ben
        = get_household, propose_transfer
        > yes
        > has Tom seen it
        < Nothing has gone to Tom, because you haven't approved it yet
    """,
    )
    family.presses("Dana", "Approve")
    family.hears("Dana", "> has Tom seen it \n < The email to Tom \n ! has opened")
    family.relay.page("Tom").get("/approvals")
    family.hears(
        "Dana",
        """
        > has Tom seen it
        < Tom has opened it, but hasn't answered
        > never mind, I'll make it after all
        < Withdraw your request, “get Mia” today at 3:15 pm, and tell Tom and Grace
        > yes
        = withdraw_handoff
    """,
    )
    family.hears("Tom", "> what's waiting for me \n < Nothing is waiting")


def test_a_similar_request_is_not_mistaken_for_ones_own_task(family):
    family.echo("Dana").say(SCHOOL_RUN, "yes")
    family.hears("Dana", "> ask Tom to get Mia a birthday card \n = get_household, create_handoff")
    family.hears("Dana", "> ask Tom to get Mia tomorrow at six \n = get_household, create_handoff")


def test_some_days_of_a_series_are_never_taken_for_all(family):
    family.echo("Dana").say(SCHOOL_RUN, "yes")
    family.hears(
        "Dana",
        """
        > ask Tom to get Mia every Friday
        < one day at a time
        = get_household
        > ask Tom to get Mia every weekday
        < Ask Tom to cover “get Mia” every weekday
    """,
    )


def test_asking_for_cover_again_leaves_one_card(family):
    with_clinic(family)
    family.hears(
        "Dana",
        """
        > I can't do the clinic, try Tom
        > yes
        > I can't do the clinic, try Grace
        < This replaces your earlier request
        > yes
        > never mind
        < I haven't undone anything
        > what's waiting
        < 1 thing is waiting … Grace
    """,
    )


def test_a_request_that_nobody_answers_is_still_yours(family):
    with_clinic(family)
    family.echo("Dana").say("I can't do the clinic, try Tom", "yes")
    family.presses("Dana", "Approve")
    family.relay.skip(3 * 24 * 60 + 3 * 60)
    family.hears("Dana", "> has anyone said yes to the clinic \n < still yours")


def test_one_approval_covers_a_named_order(family):
    with_clinic(family)
    family.hears(
        "Dana",
        """
        > I can't do the clinic on Thursday, try Grace then Tom
        < Ask Grace, then Tom to cover
        > yes
    """,
    )
    family.presses("Dana", "Approve")
    family.echo("Grace").say("decline the clinic", "yes")
    family.hears("Tom", f"> what's waiting for me \n < Dana is asking you: “{CLINIC}”")


def test_moving_an_accepted_task_asks_its_owner_again(family):
    family.hands_over(f"ask Grace to {CLINIC} on Thursday at ten forty", to="Grace")
    family.hears(
        "Dana",
        """
        > the clinic's moved to two
        < Move Grace's task … on Thursday at 10:40 am to Thursday at 2 pm
        > yes
        < Nothing has changed yet
    """,
    )
    family.presses("Dana", "Approve")
    family.hears("Dana", "> who's taking Mum to the clinic \n < 2 pm … not agreed to the new time")


def test_not_coming_flags_the_days_tasks(family):
    family.hands_over("ask Grace to visit Mum today at two", to="Grace")
    family.hands_over("ask Grace to make lunch tomorrow at noon", to="Grace")
    family.hears(
        "Grace",
        """
        > I can't come today
        < You're down for “visit Mum” today at 2 pm. Shall I flag that as needing cover?
        > yes
        < letting Dana know
    """,
    )
    family.hears("Dana", "> what's not covered \n < 1 task is not covered. “visit Mum”")


def test_skipping_drops_one_occurrence_and_marks_nothing_done(family):
    family.hands_over("ask Tom to get Leo at half three every weekday", to="Tom")
    family.echo("Dana").say(SCHOOL_RUN, "yes")
    before = starts(family.tasks("get Mia"))
    family.hears("Dana", "> skip the school run on Friday \n < on Friday … just that once \n > yes")
    after = family.tasks("get Mia")
    assert [start.day for start in set(before) - set(starts(after))] == [19]
    assert not [task for task in after if task["state"] in ("reported", "done")]


def test_a_series_can_be_paused_and_resumed(family):
    family.echo("Dana").say(SCHOOL_RUN, "yes")
    family.hears("Dana", "> pause getting Mia until Thursday \n < start again on Thursday \n > yes")
    assert starts(family.tasks("get Mia"))[0].day == 18
    family.hears("Dana", "> pause getting Mia until the 20th of May \n > yes")
    assert starts(family.tasks("get Mia")) == []
    family.hears("Dana", "> resume the school run \n < again from today \n > yes")
    assert starts(family.tasks("get Mia"))[0].day == 15


def test_pausing_next_week_leaves_this_week_alone(family):
    family.echo("Dana").say(SCHOOL_RUN, "yes")
    family.hears("Dana", "> pause getting Mia next week \n < from Monday 22 March \n > yes")
    assert [start.day for start in starts(family.tasks("get Mia"))] == [15, 16, 17, 18, 19, 29]


def test_a_report_counts_for_today_once_and_can_be_taken_back(family):
    family.echo("Rose").say("I take my tablets at 8 am every day", "yes")
    family.relay.skip(24 * 60 + 16 * 60 + 56)
    family.hears(
        "Rose",
        """
        > have I taken my tablets
        < Nobody has reported “take my tablets” today at 8 am done. I only know what
        > I've taken my tablets
        < today at 8 am
        > yes
        > I've taken my tablets
        < Rose reported “take my tablets” done today at 11:56 pm
        ! Is that right
        > I marked the tablets done by mistake
        < Take back your report
        > yes
        = undo_report
        > have I taken my tablets
        < Nobody has reported
    """,
    )


def test_a_dispute_reopens_and_leaves_the_reason_for_the_page(family):
    family.hands_over("ask Tom to pick up the pills", to="Tom")
    family.hears("Dana", "> acknowledge the pills \n < Tom hasn't reported \n = get_household")
    family.echo("Tom").say("I've picked up the pills", "yes")
    family.hears("Tom", "> acknowledge the pills \n < that's up to them \n = get_household")
    family.hears(
        "Dana",
        """
        > dispute the pills, they never came
        < Dispute that Tom has done “pick up the pills”
        > yes
        < give the reason on your page
    """,
    )
    [task] = family.tasks("pick up the pills")
    assert (task["state"], task["owner"]) == ("open", "Tom")


def test_words_that_fit_two_tasks_get_a_question(family):
    for title in ("post the letter", "post the parcel"):
        family.relay.call("Dana", "add_task", title=title)
    family.hears(
        "Dana",
        """
        > I've done it
        < Which one: … “post the letter”
        > the letter
        < have done “post the letter”
    """,
    )


def test_stopping_a_series_ends_it_and_cancelling_drops_one_day(family):
    family.echo("Dana").say(SCHOOL_RUN, "yes")
    family.hears(
        "Dana",
        """
        > cancel the school run
        < just the once. To end the repeat, say cancel it for good
        > cancel it for good
        < Cancel “get Mia” for good
        = get_household, discard_draft
        > no
        > stop the school run
        < Cancel “get Mia” for good
        > yes
    """,
    )
    assert starts(family.tasks("get Mia")) == []


def test_a_move_from_now_on_is_of_the_whole_series(family):
    family.echo("Dana").say(SCHOOL_RUN, "yes", "move the school run to four from now on", "yes")
    assert {start.hour for start in starts(family.tasks("get Mia"))} == {16}


def test_asking_for_ones_own_task_in_other_words_is_still_cover(family):
    family.echo("Dana").say("I pick Mia up from school at 3.15 on weekdays", "yes")
    family.hears("Dana", "> is anybody free to collect Mia \n = get_household, propose_transfer")


def test_an_appointment_of_unknown_length_is_still_added(family):
    family.echo("Dana").say("I'm taking Mum to the eye clinic on Thursday at ten", "no idea", "yes")
    assert [task["minutes"] for task in family.tasks(CLINIC)] == [None]


def test_denying_ones_own_report_offers_to_take_it_back(family):
    family.relay.call("Dana", "add_task", title="post the letter")
    family.echo("Dana").say("I posted the letter", "yes")
    family.hears("Dana", "> oops, no I didn't \n < Take back your report \n > yes \n = undo_report")


def test_a_question_carries_over_to_another_day_and_never_calls_anyone_free(family):
    with_clinic(family)
    family.hears(
        "Dana",
        f"""
        > is Tom free on Wednesday
        < Tom has no tasks on Wednesday
        > what have I got on Wednesday
        > and Thursday
        < “{CLINIC}”
        > how long does it take
        < It takes 1 hour
    """,
    )
