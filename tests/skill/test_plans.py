from tests.support.planning.family import AS_PLANNED, NORA_LATE, approve, board, nora_late, shows
from tests.support.stories import cards
from tests.support.voice import Echo, converse


def test_noras_two_stories(relay):
    converse(
        relay,
        "Nora",
        """
        > I'm 25 minutes late
        < Eli would do … school pickup … 3:42 pm to 3:52 pm … library visit … 4:04 pm to 4:14 pm
        = get_household, propose_change
        > yes
        < Nothing has changed yet … approval
        = commit_plan
        > the pickup takes 30 minutes
        < can't work … needs 30 minutes between 3:40 pm and 4:00 pm … Nothing has changed
        ! Shall I
        """,
    )
    assert shows(relay, AS_PLANNED)
    relay.page("Nora").press("Approve")
    converse(relay, "Eli", "> yeah, fine, I'll do it \n < can't accept for you")
    assert shows(relay, AS_PLANNED)
    relay.page("Eli").press("Accept")
    assert shows(relay, NORA_LATE)


def test_actually_replaces_the_last_change(relay):
    converse(
        relay,
        "Nora",
        """
        > I'm running twenty five minutes late
        > actually make that forty
        < Nora is 40 minutes late
        ! 25
        > yes
        """,
    )
    (card,) = cards(relay, "Nora")
    assert "40 minutes late" in card.text


def test_a_correction_in_the_same_breath_counts(relay):
    said = "> I'm running twenty five minutes late. Actually make that forty"
    converse(relay, "Nora", f"{said} \n < Nora is 40 minutes late")


def test_actually_reaches_back_into_an_earlier_session(relay):
    echo = Echo(relay, "Priya")
    echo.say("Nora is 25 minutes late", "yes")
    echo.hang_up()
    echo.converse("> actually make that forty \n < Nora is 40 minutes late \n ! 25 \n > yes")
    assert len(cards(relay, "Priya")) == 1


def test_no_discards_the_new_change_and_keeps_the_waiting_plan(relay):
    converse(
        relay,
        "Nora",
        """
        > I'm 25 minutes late
        > yes
        > the groceries take five minutes longer
        < 25 minutes late and … groceries … takes 25 minutes
        > no
        = discard_draft
        """,
    )
    (card,) = cards(relay, "Nora")
    assert "takes 25" not in card.text


def test_a_delay_that_disturbs_nothing_needs_no_yes(relay):
    converse(relay, "Nora", "> I'm two minutes late \n < Nothing needs to move \n ! Shall I")


def test_out_cancelled_and_fit_in(relay):
    converse(
        relay,
        "Priya",
        """
        > Sam is out this evening
        < Sam is out from 5:00 pm until 11:00 pm … Nora would do … cook dinner
        > no
        > Sam is out from four to five
        < Sam is out from 4:00 pm until 5:00 pm
        > no
        > the library visit is cancelled
        < library visit … would be cancelled
        > no
        > fit in a pharmacy run
        < How long
        > twenty minutes
        < Priya would do … pharmacy run … 3:00 pm to 3:20 pm
        """,
    )


def test_an_absence_is_read_back_with_the_stretch_that_was_meant(relay):
    for said, heard in [
        ("until five", "from 3:00 pm until 5:00 pm"),
        ("for two hours", "from 3:00 pm until 5:00 pm"),
        ("from five", "from 5:00 pm until midnight"),
        ("until noon tomorrow", "from 3:00 pm until Tuesday 9 March at 12:00 pm"),
        ("until Wednesday", "from 3:00 pm until the end of Wednesday 10 March"),
    ]:
        converse(relay, "Priya", f"> Sam is out {said} \n < Sam is out {heard}. \n > no")
    converse(relay, "Priya", "> Sam is out tomorrow until noon \n < from Tuesday 9 March until")
    converse(relay, "Maya", "> I'm out on Thursday \n < out all day on Thursday 11 March.")


def test_a_later_session_can_correct_a_time_a_day_or_a_name(relay):
    echo = Echo(relay, "Priya")
    echo.say("Sam is out until five", "yes")
    for correction, heard in [
        ("actually make that seven", "Sam is out from 3:00 pm until 7:00 pm."),
        ("actually I meant Priya", "Priya is out from 3:00 pm until 7:00 pm."),
        ("actually make that Friday", "Priya is out all day on Friday 12 March."),
    ]:
        echo.hang_up()
        assert echo.say(correction).speech.startswith(heard)
        echo.say("yes")


def test_a_move_that_disturbs_another_task_is_replanned(relay):
    converse(
        relay,
        "Nora",
        """
        > the groceries have moved to five to five
        < cook dinner … would be 5:15 pm to 5:55 pm … on your page
        > actually make that ten to five
        < moves to 4:50 pm … on your page
        ! 4:55
        > actually make that five to five
        > yes
        """,
    )
    assert shows(relay, {"groceries": "Nora 16:15"})
    relay.page("Nora").press("Approve")
    assert shows(relay, {"groceries": "Nora 16:55", "cook dinner": "Sam 17:15"})


def test_a_move_that_disturbs_nothing_is_an_ordinary_edit(relay):
    converse(relay, "Nora", "> move the parcel drop off to seven \n > yes \n = update_task")
    assert shows(relay, {"parcel drop-off": "Nora 19:00"})


def test_a_move_or_a_report_joins_the_waiting_plan_and_does_not_void_it(relay):
    echo = Echo(relay, "Nora")
    echo.say("I'm 25 minutes late", "yes", "I've done the groceries", "yes")
    echo.say("move the parcel drop off to seven", "yes")
    relay.page("Nora").press("Approve")
    relay.page("Eli").press("Accept")
    assert shows(relay, NORA_LATE | {"parcel drop-off": "Nora 19:00"})
    tasks = relay.call("Nora", "get_household")["tasks"]
    assert [task["state"] for task in tasks if task["title"] == "groceries"] == ["reported"]


def test_a_task_that_is_only_in_the_waiting_plan_can_take_longer(relay):
    echo = Echo(relay, "Priya")
    echo.say("fit in a pharmacy run", "twenty minutes", "yes")
    echo.converse("> the pharmacy run takes ten minutes longer \n < 3:00 pm to 3:30 pm")


def test_a_task_with_no_time_is_cancelled_with_no_plan(relay):
    relay.call("Sam", "add_task", title="piano tuning")
    converse(relay, "Sam", "> the piano tuning is cancelled \n < I'll cancel \n > yes")
    assert "piano tuning" not in board(relay)


def test_eli_can_decline_by_voice(relay):
    plan = approve(relay, "Nora", nora_late(relay))
    converse(
        relay, "Eli", "> I can't do the pickup \n < I'll decline \n > yes \n < You've declined"
    )
    assert relay.call("Nora", "get_plan", plan_id=plan["id"])["status"] == "declined"


def test_nora_hears_who_has_agreed_and_can_call_it_off(relay):
    echo = Echo(relay, "Nora")
    echo.say("I'm 25 minutes late", "yes")
    relay.page("Nora").press("Approve")
    echo.converse(
        """
        > has Eli accepted
        < 0 of 1 agreed: waiting for Eli
        > never mind, I'll make it after all
        < I'll call it off
        > yes
        < withdrawn
        """
    )
    assert cards(relay, "Eli") == []


def test_undoing_by_voice_only_asks_for_approval(relay):
    approve(relay, "Nora", nora_late(relay))
    relay.page("Eli").press("Accept")
    converse(
        relay,
        "Priya",
        """
        > undo the last plan
        < Nora would do … 3:40 pm to 3:50 pm … Nora would have to accept
        > yes
        < Nothing has changed yet
        """,
    )
    assert shows(relay, NORA_LATE)


def test_two_late_people_make_one_plan(relay):
    converse(
        relay,
        "Priya",
        """
        > Nora and Sam are late
        > five minutes
        > actually make that ten
        < Nora is 10 minutes late and Sam is 10 minutes late
        = get_household, propose_change
        > yes
        """,
    )
    assert len(cards(relay, "Priya")) == 1
