"""A push and the calendar feed, read by JavaScript libraries that share no code with ours."""

import base64
import json
import subprocess
from pathlib import Path

from mcp_bridge.delivery.channels import push
from tests.support import programs
from tests.support.push_service import push_service


def read_with(package, reader, **job):
    programs.npm_package(package)
    done = subprocess.run(
        [programs.node(), Path(__file__).with_name("independent.cjs")],
        input=json.dumps({"reader": reader, **job}),
        capture_output=True,
        encoding="utf-8",
        timeout=60,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_another_decrypter_reads_a_push(office):
    with push_service(push.public_key(office.key)) as phone:
        office.add("push", push.checked(office.settings, json.dumps(phone.subscription)))
        office.send(subject="Zoë asks: M&S <3", body="😀" * 400, alert=True)

    body = base64.b64encode(phone.bodies[0]).decode()
    shown = read_with("http_ece", "push", keys=phone.browser_keys, body=body)
    assert (shown["title"], shown["body"], shown["urgent"]) == (
        "Zoë asks: M&S <3",
        "😀" * 400,
        True,
    )


def test_thunderbirds_reader_sees_each_task_in_the_feed_with_its_title(relay):
    title = "M&S; socks, a\\b END:VEVENT " + "é王😀" * 12
    relay.call("Maya", "add_task", title=title, start="2027-03-15T09:00:00", minutes=20)
    address = relay.page("Maya").get("/feed").press("Make").element.find(id="address")["value"]

    text = relay.browser().get(address).response.content.decode()

    assert read_with("ical.js", "calendar", text=text) == [
        {
            "summary": "take Mum to the clinic",
            "location": "clinic",
            "start": "2027-03-11T15:00:00.000Z",
            "end": "2027-03-11T16:30:00.000Z",
            "class": None,
        },
        {
            "summary": title,
            "location": None,
            "start": "2027-03-15T13:00:00.000Z",
            "end": "2027-03-15T13:20:00.000Z",
            "class": None,
        },
    ]


def test_thunderbirds_reader_sees_all_day_tasks_and_repeats_far_ahead(relay):
    month_ends = {"every": "month", "month_days": [-1], "last_day": "2027-06-30"}
    relay.call("Arun", "add_task", title="pay the carer", day="2027-04-30", repeat=month_ends)
    twice = {"every": "day", "times": ["08:00", "20:00"], "last_day": "2027-03-14"}
    relay.call("Arun", "add_task", title="eye drops", start="2027-03-13T08:00", repeat=twice)
    address = relay.page("Arun").get("/feed").press("Make").element.find(id="address")["value"]

    text = relay.browser().get(address).response.content.decode()

    events = read_with("ical.js", "calendar", text=text)
    drops = [each["start"][5:16] for each in events if each["summary"] == "eye drops"]
    assert drops == ["03-13T13:00", "03-14T01:00", "03-14T12:00", "03-15T00:00"]  # Clocks change.
    assert [(each["start"], each["end"]) for each in events[len(drops) :]] == [
        ("2027-04-30", "2027-05-01"),
        ("2027-05-31", "2027-06-01"),
        ("2027-06-30", "2027-07-01"),
    ]
