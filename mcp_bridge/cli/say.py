"""`family-relay say`: holds one Alexa conversation with the running server."""

import json
import secrets
from typing import Any
from urllib.parse import urlsplit

import click
import httpx2

from mcp_bridge.alexa.simulator.tokens import simulator_token
from mcp_bridge.cli._operator import find_member, open_services, server_address

WAIT_SECONDS = 30
# Short enough to send, and long enough that the skill still answers that it is too long.
LONGEST_SENT = 10_000


@click.command("say")
@click.option("--as", "name", required=True, help="Who speaks: a unique name or an email address.")
@click.option("--json", "as_json", is_flag=True, help="A line of JSON for each turn.")
@click.option("--locale", type=click.Choice(["en-US", "en-GB"]), default="en-US", show_default=True)
@click.option("--worst", "seed", type=int, metavar="SEED", help="Let Alexa mishear and misroute.")
@click.argument("texts", metavar="TEXT...", nargs=-1, required=True)
def command(
    name: str, as_json: bool, locale: str, seed: int | None, texts: tuple[str, ...]
) -> None:
    """Talk to the skill as a member, one turn for each TEXT.

    The TEXT `.silence` is nobody answering.
    """
    with open_services() as services:
        member = find_member(services, name)
        with services.db.write() as session:
            token = simulator_token(session, member.id, via_operator=True)
        settings = services.settings

    conversation = {
        "conversation": f"say-{secrets.token_hex(8)}",
        "locale": locale,
        "worst_seed": seed,
    }
    with httpx2.Client(
        base_url=server_address(settings),
        headers={"Authorization": f"Bearer {token}", "Host": urlsplit(settings.url).netloc},
        timeout=WAIT_SECONDS,
        trust_env=False,  # The token is for our own server, never for a proxy.
    ) as server:
        for text in map(click.format_filename, texts):  # Replaces bytes that are not text.
            turn = _take_turn(server, {**conversation, "text": text[:LONGEST_SENT]})
            if as_json:
                click.echo(json.dumps(turn))
            else:
                click.echo(f"{member.name}: {text}\nAlexa: {turn['speech']}")


def _take_turn(server: httpx2.Client, sentence: dict[str, Any]) -> Any:
    try:
        answer = server.post("/simulator/turns", json=sentence)
    except httpx2.HTTPError as error:
        raise click.ClickException(
            f"No server answered at {server.base_url}. Start `family-relay demo` or "
            "`family-relay serve` with the same settings."
        ) from error
    if answer.status_code != 200:
        raise click.ClickException(
            f"The server at {server.base_url} answered {answer.status_code}: "
            f"{answer.text.strip()[:300]}"
        )
    return answer.json()
