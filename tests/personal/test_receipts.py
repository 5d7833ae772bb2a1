import json
import random
from datetime import UTC, datetime

import pytest
from click.testing import CliRunner
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from mcp_bridge.cli import main
from mcp_bridge.common.settings import Settings
from mcp_bridge.personal import receipts
from mcp_bridge.personal.receipts import Acceptance, ApprovalReceipt, InvalidReceipt
from mcp_bridge.personal.signing import sign
from mcp_bridge.personal.stores import PersonalStores
from mcp_bridge.storage.keys import InstallationKey
from tests.support.passkey_proofs import passkey_signing

NOW = datetime(2027, 3, 8, 20, tzinfo=UTC)
ACCEPTANCE = Acceptance(
    request_id="ho_1",
    request_digest="ab" * 32,
    task_id="task_1",
    task_version=2,
    title="take Mum to M&S <3",
    start=datetime.fromisoformat("2027-03-11T10:00:00-05:00"),
    minutes=90,
    recipient_id="elena",
    recipient_name="Eléna",
    original_owner_id="maya",
    original_owner_name="Maya",
    expires_at=datetime(2027, 3, 9, 20, tzinfo=UTC),
)


@pytest.fixture
def stores(tmp_path):
    return PersonalStores(Settings(_env_file=None, data=tmp_path), InstallationKey("test"))


@pytest.fixture
def receipt(stores):
    return sign(stores, "elena", ACCEPTANCE, now=NOW, passkey=passkey_signing(ACCEPTANCE.digest))


def holds(data: bytes | str, key: str | None = None) -> bool:
    try:
        receipts.verify(receipts.parse(data), key)
    except InvalidReceipt:
        return False
    return True


def leaves(document: dict, path=()):
    for name, value in document.items():
        yield from leaves(value, (*path, name)) if isinstance(value, dict) else [(*path, name)]


def altered(document: dict, path, change) -> str:
    copy = parent = json.loads(json.dumps(document))
    for name in path[:-1]:
        parent = parent[name]
    change(parent, path[-1])
    return json.dumps(copy)


def test_a_receipt_holds_against_its_signers_key_and_no_other(stores, receipt):
    assert holds(receipts.dumps(receipt), stores.public_key("elena"))
    assert not holds(receipts.dumps(receipt), stores.public_key("maya"))


def test_the_documented_recipe_checks_a_receipt_with_none_of_our_code(receipt):
    document = json.loads(receipts.dumps(receipt))
    signature = receipts.decode(document.pop("signature"))
    signed = json.dumps(document, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    key = Ed25519PublicKey.from_public_bytes(receipts.decode(document["public_key"]))
    assert key.verify(signature, signed.encode()) is None


def test_nobody_signs_for_someone_else(stores):
    with pytest.raises(ValueError, match="someone else"):
        sign(stores, "maya", ACCEPTANCE, now=NOW)


@pytest.mark.parametrize(
    "change",
    [
        lambda parent, name: parent.pop(name),
        lambda parent, name: parent.update({name: None}),
        lambda parent, name: parent.update({name: f"{parent[name]} "}),
        lambda parent, name: parent.update({name: 3}),
        lambda parent, name: parent.update({"note": "and the shopping"}),
    ],
    ids=["removed", "null", "padded", "number", "added"],
)
def test_changing_any_field_breaks_it(receipt, change):
    document = receipt.model_dump(mode="json")
    assert [path for path in leaves(document) if holds(altered(document, path, change))] == []


def test_a_field_given_twice_is_refused(receipt):
    twice = receipts.dumps(receipt).replace('"title":', '"title": "nothing", "title":')
    with pytest.raises(InvalidReceipt, match="twice"):
        receipts.parse(twice)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_saving_it_again_in_another_layout_changes_nothing(receipt, encoding):
    text = json.dumps(receipt.model_dump(mode="json"), sort_keys=True, indent=7, ensure_ascii=False)
    assert holds(text.replace("\n", "\r\n").encode(encoding))


def test_the_server_cannot_attach_a_passkey_that_signed_something_else(stores):
    forged = sign(stores, "elena", ACCEPTANCE, now=NOW, passkey=passkey_signing("00" * 32))
    with pytest.raises(InvalidReceipt, match="passkey did not sign"):
        receipts.verify(forged)


def test_an_approval_holds_only_for_the_content_that_the_passkey_signed():
    content = {"kind": "message", "content": {"text": "I'm fine"}}
    approval = ApprovalReceipt(content=content, passkey=passkey_signing(receipts.digest(content)))
    assert holds(receipts.dumps(approval), approval.passkey.public_key)
    assert not holds(receipts.dumps(approval).replace("fine", "ill"))


def test_mangled_receipts_neither_crash_nor_hold(receipt):
    chance = random.Random(11)
    content = {"minutes": 5}
    approval = ApprovalReceipt(content=content, passkey=passkey_signing(receipts.digest(content)))
    odd = [[], {}, 1e400, 10**30, -0.5, True, "", "\ud800", "\0", "0001-01-01T00:00:00+23:59"]
    for original in (receipt, approval):
        document, saved = original.model_dump(mode="json"), receipts.dumps(original).encode()
        for path in leaves(document):
            for value in odd:
                assert not holds(altered(document, path, lambda p, n, v=value: p.update({n: v})))
        for _ in range(1500):
            data = bytearray(saved)
            at = chance.randrange(len(data))
            data[at : at + chance.randint(0, 2)] = chance.randbytes(chance.randint(0, 2))
            assert not holds(bytes(data)) or json.loads(data) == document


@pytest.mark.parametrize("data", ["", "null", "[" * 100_000, "1" * 5000, "x" * 300_000], ids=len)
def test_what_is_no_receipt_is_refused(data):
    assert not holds(data)


def test_verify_exits_0_only_if_it_holds_and_says_what_is_unproven(receipt, tmp_path):
    file = tmp_path / "receipt.json"
    file.write_text(receipts.dumps(receipt), encoding="utf-8")
    good = CliRunner().invoke(main, ["verify", str(file)])
    assert good.exit_code == 0
    assert "Accepted by: Eléna" in good.stdout
    assert "Whose key it is" in good.stdout
    assert CliRunner().invoke(main, ["verify", str(file), "--key", "other"]).exit_code == 1

    file.write_text(receipts.dumps(receipt).replace("Maya", "Arun"), encoding="utf-8")
    bad = CliRunner().invoke(main, ["verify", str(file)])
    assert (bad.exit_code, bad.stdout) == (1, "")
    assert "something was altered" in bad.stderr
