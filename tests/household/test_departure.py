"""What becomes of tasks and requests when a member leaves."""

from mcp_bridge.coordinator import membership
from tests.support.stories import PACKAGE, hand_over, handoff, invite, subjects, task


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
