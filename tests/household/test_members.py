import pytest

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.household import members
from mcp_bridge.household.models import Member


@pytest.mark.parametrize("name", ["dana", " Dana ", "Dana\u200b", "Ｄana"])
def test_nobody_can_take_a_name_that_looks_like_another_members(name):
    with pytest.raises(Refusal, match="already a"):
        members.checked_name(name, [Member(name="Dana")])


def test_a_name_beats_a_nickname_which_beats_a_first_name():
    bo, robert = (
        Member(id="1", name="Bo", nicknames=[]),
        Member(id="2", name="Rob Lee", nicknames=["Bo", "Al"]),
    )
    al = Member(id="3", name="Al Lee", nicknames=[])
    found = [members.matching_name(name, [bo, robert, al]) for name in ("bo", "AL", "Rob", "Lee")]
    assert found == [[bo], [robert], [robert], []]
