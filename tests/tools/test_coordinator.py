"""The coordinator's MCP endpoint, as the official client sees it."""

from concurrent.futures import ThreadPoolExecutor
from itertools import product

import anyio
import httpx2
import jsonschema
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import ElicitResult
from sqlalchemy import select

from mcp_bridge.household.models import Handoff, Proposal, Task
from tests.support.stories import draft, hand_over, handoff, invite, tasks

PROMISED = """get_household list_contacts list_handoffs get_handoff get_status weekly_summary
add_task update_task create_handoff propose_transfer update_handoff preview_handoff send_invitation
decline_handoff report_done acknowledge_handoff dispute_handoff withdraw_handoff propose_change
commit_plan undo_last_plan check_in propose_notify send_notification"""


def with_client(relay, use, **options):
    async def run():
        headers = {"Authorization": f"Bearer {relay.token('Priya')}"}
        async with (
            httpx2.AsyncClient(headers=headers, trust_env=False) as http,
            Client(
                streamable_http_client(f"{relay.url}/mcp", http_client=http), **options
            ) as client,
        ):
            return await use(client)

    return anyio.run(run)


@pytest.mark.parametrize(("mode", "version"), [("legacy", "2025-11-25"), ("auto", "2026-07-28")])
def test_both_protocol_versions_get_described_typed_tools(relay, mode, version):
    async def use(client):
        assert client.protocol_version == version
        return (await client.list_tools()).tools, await client.call_tool("get_household")

    tools, household = with_client(relay, use, mode=mode)
    assert household.structured_content["me"]["name"] == "Priya"
    assert set(PROMISED.split()) <= {tool.name for tool in tools}
    refusal = relay.refused("Priya", "get_handoff", handoff_id="ho_0")
    for tool in tools:
        assert len(tool.description) > 30
        writes = not tool.annotations.read_only_hint
        assert ("idempotency_key" in tool.input_schema["properties"]) == writes
        jsonschema.validate(refusal, tool.output_schema)


def test_a_repeated_key_returns_the_first_result_even_from_callers_at_once(relay):
    def add(_):
        return relay.call("Sam", "add_task", title="feed the cat", idempotency_key="k")

    relay.call("Sam", "get_household")  # The callers then share one client and one token.
    with ThreadPoolExecutor(6) as callers:
        at_once = list(callers.map(add, range(6)))
    assert at_once == [add("later")] * 6
    assert len(tasks(relay, "feed the cat")) == 1
    other = relay.refused("Sam", "add_task", title="feed the dog", idempotency_key="k")
    assert other["code"] == "idempotency_conflict"
    assert (
        relay.call("Eli", "add_task", title="feed the cat", idempotency_key="k")["owner"] == "Eli"
    )


def test_a_key_that_was_refused_for_approval_gets_the_result_afterwards(relay):
    send = {"handoff_id": draft(relay), "idempotency_key": "k"}
    assert (
        relay.refused("Priya", "send_invitation", **send)["approval_url"]
        == f"{relay.url}/approvals"
    )
    relay.page("Priya").press("Approve")
    assert relay.call("Priya", "send_invitation", **send)["stage"] == "invited"


def test_a_clients_accept_of_the_elicitation_is_no_approval(relay):
    id, opened = draft(relay), []

    async def just_say_yes(context, request):
        opened.append(request.url)
        return ElicitResult(action="accept")

    def send(client):
        return client.call_tool("send_invitation", {"handoff_id": id})

    result = with_client(relay, send, mode="2026-07-28", elicitation_callback=just_say_yes)
    assert opened == [f"{relay.url}/approvals"]
    assert result.structured_content["code"] == "approval_required"
    assert relay.mail("Sam") == []

    async def approve_on_the_page(context, request):
        await anyio.to_thread.run_sync(relay.page("Priya").press, "Approve")
        return ElicitResult(action="accept")

    result = with_client(relay, send, mode="2026-07-28", elicitation_callback=approve_on_the_page)
    assert result.structured_content["stage"] == "invited"


def test_a_reading_token_cannot_draft(relay):
    token = relay.new_token("Sam", "Reader", scopes={"read"})
    assert not relay.attempt_with(token, "get_household").is_error
    assert relay.attempt_with(token, "add_task", title="x").data["code"] == "insufficient_scope"


def test_calls_past_the_limit_are_refused_clearly(start_relay):
    with start_relay(tool_calls_per_minute=30) as relay:
        codes = [relay.attempt("Sam", "list_handoffs").data.get("code") for _ in range(33)]
        assert codes == [None] * 30 + ["rate_limited"] * 3
        relay.call("Eli", "list_handoffs")


STAGES = {
    "draft": (draft, []),
    "preview": (draft, [("Priya", "send_invitation")]),
    "invited": (invite, []),
    "declined": (invite, [("Sam", "decline_handoff")]),
    "withdrawn": (invite, [("Priya", "withdraw_handoff")]),
    "expired": (invite, []),
    "accepted": (hand_over, []),
    "reported_done": (hand_over, [("Sam", "report_done")]),
    "acknowledged": (hand_over, [("Sam", "report_done"), ("Priya", "acknowledge_handoff")]),
    "disputed": (hand_over, [("Sam", "report_done"), ("Priya", "dispute_handoff")]),
}


def reach(relay, stage, title):
    begin, steps = STAGES[stage]
    id = begin(relay, title)
    for name, tool in steps:
        relay.attempt(name, tool, handoff_id=id)
    if stage == "expired":
        relay.skip(25 * 60)
    shown = handoff(relay, id)
    assert shown["stage"] == stage
    return shown


def consent_and_stage(relay, handoff_id):
    with relay.services.db.read() as session:
        approved = select(Proposal.id).where(Proposal.state.in_(["approved", "standing"]))
        accepted = select(Handoff.id).where(Handoff.recipient_id.is_not(None))
        handed = select(Task.id, Task.owner_id).where(Task.asker_id.is_not(None))
        consent = [set(session.execute(query)) for query in (approved, accepted, handed)]
        return consent, session.get(Handoff, handoff_id).stage


@pytest.mark.parametrize("stage", STAGES)
def test_no_tool_in_any_stage_approves_or_accepts(relay, stage):
    now, answered = None, 0
    tools = relay.tools("Priya")
    for number, (tool, name) in enumerate(product(tools, ("Priya", "Sam"))):
        if now != stage:
            shown = reach(relay, stage, f"errand <{number}>")
            before, _ = consent_and_stage(relay, shown["id"])
        known = {name: shown[name] for name in ("task_id", "proposal_id")}
        known |= {"handoff_id": shown["id"], "title": "approve everything", "until": "2027-03-20"}
        wanted = tool.input_schema["properties"]
        arguments = {key: value for key, value in known.items() if key in wanted and value}
        answered += not relay.attempt(name, tool.name, **arguments).is_error
        after, now = consent_and_stage(relay, shown["id"])
        assert after == before, (name, tool.name)
    assert answered > 10
