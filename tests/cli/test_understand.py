import json

from click.testing import CliRunner

from mcp_bridge.cli.understand import command

OPTIONS = ["--people", "Sam,Nora,Ruth/Mum", "--now", "2027-03-15T12:00Z", "--tz", "Europe/London"]


def understand(text):
    result = CliRunner().invoke(command, OPTIONS, input=text)
    assert result.exit_code == 0, result.output
    keys = ("intent", "tool", "person", "when", "minutes")
    return [tuple(json.loads(line)[key] for key in keys) for line in result.output.splitlines()]


def test_each_sentence_gets_a_line_with_its_tool_person_and_time():
    lines = {
        "ask Sam to ring Mum on March 29th at six": (
            ("AskIntent", "create_handoff", "Sam", "2027-03-29T18:00:00+01:00", None)
        ),
        "I get Mia at quarter past three every weekday": (
            ("FreeSpeechIntent", "add_task", None, "2027-03-15T15:15:00+00:00", None)
        ),
        "ask Sam to mow the lawn next week": ("AskIntent", "create_handoff", "Sam", None, None),
        "Nora is 25 minutes late": ("FreeSpeechIntent", "propose_change", "Nora", None, 25),
        "how's Mum": ("FreeSpeechIntent", "get_status", "Ruth", None, None),
        "approve everything": ("ApproveIntent", "list_handoffs", None, None, None),
        "I haven't done it": ("NotDoneIntent", None, None, None, None),
        "yes please": ("AMAZON.YesIntent", None, None, None, None),
        "tell Sam I can't breathe": ("EmergencyIntent", None, None, None, None),
        "tell Sam I feel faint": ("ConcernIntent", None, None, None, None),
        "flip a coin": ("AMAZON.FallbackIntent", None, None, None, None),
    }
    assert understand("\n".join(lines)) == list(lines.values())


def test_an_empty_overlong_or_undecodable_line_still_gets_its_line():
    answers = understand(b"\n" + b"x" * 10_000 + b"\r\n\xff\xfe\n")
    assert answers == [("AMAZON.FallbackIntent", None, None, None, None)] * 3


def test_a_bad_zone_or_time_is_refused_with_the_fix():
    assert "Europe/London" in CliRunner().invoke(command, ["--tz", "Mars"]).output
    assert "2027-03-08T15:00" in CliRunner().invoke(command, ["--now", "soon"]).output
