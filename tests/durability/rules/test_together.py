from tests.durability.rules.care import Care
from tests.durability.rules.handoffs import Handoffs
from tests.durability.rules.plans import Plans


class Together(Care, Plans, Handoffs):
    WAITS = (5, 20, 60, 1500)


def test_the_rules_hold_when_handoffs_plans_and_check_ins_are_mixed(explore):
    states = {"two accepted at once", "plan in_effect", "standing approval given"}
    assert not states - explore(Together, 4, until=states).keys()
