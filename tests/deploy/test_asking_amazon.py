"""What `doctor` learns from Amazon, and the report that it prints for strangers."""

from datetime import timedelta

import pytest
from sqlalchemy import MetaData, select

from mcp_bridge.alexa.simulator.dialog import take_turn
from mcp_bridge.alexa.simulator.envelopes import Speaker
from mcp_bridge.operations.deploy import amazon, routing


@pytest.fixture
def deployed(machine):
    machine.set_up("--no-service", "--no-address-check")
    return machine


def test_each_sentence_is_shown_with_where_amazon_sends_it(deployed):
    deployed.amazon.misroutes = {"i feel dizzy": "AMAZON.StopIntent", "what's on tomorrow": None}
    found = deployed.run("doctor", "--locale", "en-GB")
    assert found.text.count("ok Fridge sentence") == len(routing.FRIDGE) - 1
    assert found.text.count("ok Cry for help") == len(routing.CRIES) - 1
    assert 'note Fridge sentence: "What\'s on tomorrow?" goes to no intent' in found.text
    assert 'problem Cry for help: "I feel dizzy" goes to AMAZON.StopIntent' in found.text
    assert deployed.amazon.simulated == [amazon.OPENING]


def test_a_failed_build_lost_linking_and_an_ended_beta_test_are_problems(deployed):
    deployed.run("skill", "beta", "mum@example.test")
    skill = deployed.amazon.skill
    skill.errors, skill.account_linking = ["Too many samples."], {}
    skill.beta.ends -= timedelta(days=91)
    found = deployed.run("doctor").text
    assert "problem Model en-US: Amazon could not build it. Amazon says: Too many samples." in found
    assert "problem Account linking" in found
    assert "problem Beta test" in found


def test_an_amazon_that_cannot_be_asked_is_no_fault_of_the_installation(deployed):
    deployed.amazon.refusals["get-skill-status"] = 401
    assert "note Amazon: It could not be asked." in deployed.run("doctor").text
    deployed.amazon.calls.clear()
    assert "Amazon:" not in deployed.run("doctor", "--no-amazon").text
    assert not deployed.amazon.calls


def test_the_report_names_no_host_folder_address_or_id(deployed):
    refusal = "554 5.7.1 <pi.okafors.lan[192.0.2.7]>: Client host rejected for <mum@okafors.test>"
    deployed.mailbox.refusals[deployed.email] = refusal
    elsewhere = {"FAMILY_RELAY_DATA": "okafors", "FAMILY_RELAY_SMTP_PASSWORD": "hunter2"}
    report = deployed.run("doctor", "--report").text
    report += deployed.run("doctor", "--report", "--no-amazon", **elsewhere).text
    for private in ("okafors", "adaeze", "192.0.2", "amzn1", "hunter2", str(deployed.root)):
        assert private not in report
    for useful in ("Family Relay 0", "Client host rejected", "Cannot establish", "I need help"):
        assert useful in report


def test_the_one_simulation_changes_nothing_in_a_household_and_tells_nobody(relay):
    def rows():
        relay.settle()
        (metadata := MetaData()).reflect(relay.services.db.engine)
        housekeeping = ("assistants", "heartbeat", "jobs", "rate_windows")
        with relay.services.db.read() as session:
            tables = [each for each in metadata.sorted_tables if each.name not in housekeeping]
            return {table.name: session.execute(select(table)).all() for table in tables}

    drafted = relay.call("Priya", "create_handoff", title="get milk", recipients=["Sam"])
    relay.attempt("Priya", "send_invitation", handoff_id=drafted["id"])
    relay.page("Priya").press("Approve", "get milk")
    speaker = Speaker("sam", relay.new_token("Sam", "Alexa", channel="voice"), "en-US")
    before = rows()
    opened = take_turn(relay.voice.talk.endpoint, speaker, amazon.OPENING, {})
    assert "get milk" in opened.speech
    assert rows() == before
