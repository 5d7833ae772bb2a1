from mcp_bridge.coordinator import readmitting
from tests.support.stories import hand_over


def test_starting_over_restores_the_example_and_keeps_people_signed_in(relay):
    def household():
        shown = relay.call("Priya", "get_household")
        tasks = [(each["title"], each["owner"], each["start"]) for each in shown["tasks"]]
        return shown["now"], shown["handoffs"], tasks

    at_first = household()
    assert at_first[:2] == ("2027-03-08T15:00:00-05:00", [])
    relay.settle()
    assert relay.mailbox.messages == []
    hand_over(relay)
    relay.skip(600)
    relay.application.demo.start_over()
    assert household() == at_first
    relay.settle()
    assert relay.mailbox.messages == []
    assert "package" not in relay.page("Priya").get("/history").text
    hand_over(relay)


def test_starting_over_ends_the_holds_of_a_restore(relay):
    def restore(act):
        readmitting.hold_everyone(act, act.now)
        readmitting.confirm_by_operator(act)

    relay.page("Sam")
    relay.services.store.change(relay.actor("Priya"), "restore", restore)
    assert "restored from a backup" in relay.page("Priya").get("/").text
    relay.application.demo.start_over()
    assert "restored from a backup" not in relay.page("Priya").get("/").text
