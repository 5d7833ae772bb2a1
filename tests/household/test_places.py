from itertools import permutations, product
from random import Random

from mcp_bridge.household import places
from tests.support.planning.family import board, moves, nora_late
from tests.support.relay import actor


def place_id(relay, name):
    with relay.services.store.reading(relay.actor("Priya")) as act:
        return places.named(act, name).id


def test_whatever_is_entered_the_journeys_obey_the_triangle_inequality(services):
    rng = Random(5)

    def enter_and_check(act):
        everywhere = [places.add(act, name) for name in "abcde"]
        for origin, target in rng.sample(list(permutations(everywhere, 2)), 20):
            minutes = rng.choice([None, None, 0, 5, 40, 300])
            places.set_journeys(act, origin, {target.id: minutes})
            used = places.journeys(act)
            assert minutes is None or used[origin.id][target.id] <= minutes
            for a, b, c in product(used, repeat=3):
                assert used[a][c] <= used[a][b] + used[b][c]

    services.store.change(actor(services, "Maya"), "test", enter_and_check)


def test_a_guess_never_cuts_short_a_long_journey(services):
    def check(act):
        farm, town, _ = (places.add(act, name) for name in ("farm", "town", "pool"))
        places.set_journeys(act, farm, {town.id: 90})
        assert places.journeys(act)[town.id][farm.id] == 90

    services.store.change(actor(services, "Maya"), "test", check)


def test_travel_and_starting_places_from_the_page_reach_the_planner(relay):
    nora, school = relay.page("Nora"), place_id(relay, "school")
    nora.get(f"/places/{place_id(relay, 'office')}").press("Save", **{school: "5 minutes"})
    assert moves(nora_late(relay, 15)) == {"school pickup": "Nora 15:42"}
    nora.get("/places").press("Save where", **{relay.member("Nora").id: ""})
    assert moves(nora_late(relay, 15)) == {"school pickup": "Nora 15:47"}


def test_a_bad_entry_names_its_cause_and_keeps_what_was_typed(relay):
    page, home = relay.page("Nora"), place_id(relay, "home")
    revision = relay.call("Nora", "get_household")["revision"]
    assert "already a place called" in page.get("/places").press("Add", name="The School").text
    school = page.get(f"/places/{place_id(relay, 'school')}")
    refused = school.press("Save", name="St <b>Mary's", **{home: "13 hours"})
    assert "0 to 720 minutes" in refused.text
    assert refused.element.find(id="name")["value"] == "St <b>Mary's"
    assert "still has tasks" in school.press("Remove").text
    assert relay.call("Nora", "get_household")["revision"] == revision


def test_removing_where_someone_starts_sends_them_home(relay):
    before = board(relay)
    relay.page("Priya").get(f"/places/{place_id(relay, 'office')}").press("Remove")
    assert relay.member("Nora").start_place_id is None
    assert board(relay) == before
    assert moves(nora_late(relay, 15)) == {"school pickup": "Nora 15:47"}


def test_another_households_place_is_not_found(relay):
    assert relay.page("Maya").get(f"/places/{place_id(relay, 'school')}").status == 404
