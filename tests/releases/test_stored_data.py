"""Each release's stored example opens whole in this one."""

import json

import pytest

from tests.releases.example import FOLDER, upgraded, what_people_see
from tests.support.stories import CLINIC, PACKAGE, subjects, task

RELEASES = sorted(seen.parent for seen in FOLDER.glob("*/seen.json"))


def as_far_as(now, then):
    """`now` without any field that was added since `then`."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_far_as(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_far_as, now, then))
    return now


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_everything_is_there_and_what_was_waiting_carries_on(release, tmp_path, database_url):
    then = json.loads((release / "seen.json").read_text())
    with upgraded(release, tmp_path / "data", database_url) as relay:
        assert as_far_as(what_people_see(relay), then) == then
        assert (
            "Sam reported “post the M&S <3 parcel” done" in relay.page("Eli").get("/history").text
        )

        relay.page("Eli").press("Accept", "school pickup")
        assert task(relay, "school pickup")["owner"] == "Eli"
        relay.page("Priya").press("Approve", PACKAGE)
        relay.page("Sam").press("Accept", PACKAGE)
        assert task(relay, PACKAGE)["owner"] == "Sam"
        relay.page("Arun").press("Accept", CLINIC)
        assert task(relay, CLINIC, "Maya")["owner"] == "Arun"
        relay.skip(20 * 60)
        about_bins = ["Coming up: put the bins out", "Did you do it? put the bins out"]
        assert subjects(relay, "Sam", "bins") == about_bins
        assert subjects(relay, "Maya", "Ruth")


def test_upgrading_lists_what_was_already_past_and_chases_nobody(tmp_path, database_url):
    missed = """
        UPDATE tasks SET start = '2027-03-02 11:45:00.000000', occurs_on = '2027-03-02'
        WHERE title = 'put the bins out' AND occurs_on = '2027-03-09';
    """
    with upgraded(FOLDER / "0.1.0", tmp_path / "data", database_url, missed) as relay:
        for _ in range(3):  # Long enough to ask its owner, and then to tell its asker.
            relay.skip(90)
        assert subjects(relay, "Sam", "bins") == subjects(relay, "Priya", "bins") == []
        overdue = relay.call("Priya", "get_household")["overdue"]
        assert "put the bins out" in [each["title"] for each in overdue]
