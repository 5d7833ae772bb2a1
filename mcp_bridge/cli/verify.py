"""`family-relay verify`: checks a receipt with no server."""

from typing import BinaryIO

import click

from mcp_bridge.common.wording import printable
from mcp_bridge.personal import receipts
from mcp_bridge.personal.receipt_facts import facts, not_proven


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--key", help="The signer's public key, from a source that you trust.")
def command(file: BinaryIO, key: str | None) -> None:
    """Check a downloaded receipt. Exit 0 only if it holds."""
    try:
        receipt = receipts.parse(file.read(receipts.MAX_BYTES + 1))
        receipts.verify(receipt, key and key.strip())
    except receipts.InvalidReceipt as problem:
        raise click.ClickException(printable(f"The receipt does not hold. {problem}")) from None
    click.echo("The receipt holds.")
    for label, value in facts(receipt):
        click.echo(f"  {label}: {printable(value)}")
    click.echo("It does not prove:")
    for limit in not_proven(receipt, key_is_known=key is not None):
        click.echo(f"  - {limit}")
