"""Receipts: see one checked, alter a copy to see it fail, download it, or check one from a file."""

from dataclasses import dataclass

from flask import Blueprint, Response, abort, redirect, render_template
from flask.typing import ResponseReturnValue
from flask_wtf.file import FileField, FileRequired
from wtforms import TextAreaField

from mcp_bridge.companion import context
from mcp_bridge.companion.forms import Form
from mcp_bridge.companion.security import MAX_FORM_BYTES, accepts_up_to
from mcp_bridge.companion.signed_in import current, visitor
from mcp_bridge.household import receipts as kept
from mcp_bridge.household.act import Act
from mcp_bridge.personal import receipts
from mcp_bridge.personal.receipt_facts import facts, not_proven
from mcp_bridge.personal.receipts import ApprovalReceipt, InvalidReceipt, Receipt

LISTED = 30

blueprint = Blueprint("receipts", __name__, url_prefix="/receipts")


class CopyForm(Form):
    copy = TextAreaField("A copy of the receipt", description="The real one stays as it is.")


class FileForm(Form):
    file = FileField("Receipt file (.json)", [FileRequired("Choose a receipt file.")])


@dataclass(frozen=True)
class Verdict:
    problem: str | None
    facts: list[tuple[str, str]]
    not_proven: list[str]
    key_is_pinned: bool = False


@blueprint.route("", methods=["GET", "POST"])
@accepts_up_to(receipts.MAX_BYTES + MAX_FORM_BYTES)
def check() -> str:
    form = FileForm()
    return _list_page(form, form.file.data.read() if form.validate_on_submit() else None)


@blueprint.errorhandler(413)
def too_large(_: Exception) -> ResponseReturnValue:
    if visitor() is None or current().helped_by:
        return redirect("/receipts", 303)
    form = FileForm(formdata=None)
    form.add_error(
        "That file is too large to be a receipt. Choose the .json file you were given.", "file"
    )
    return _list_page(form, None), 413


def _list_page(form: FileForm, uploaded: bytes | None) -> str:
    with context.reading() as act:
        return render_template(
            "receipts/list.html",
            form=form,
            verdict=None if uploaded is None else _judge(act, uploaded),
            accepted=kept.acceptances(act, LISTED),
            approved=kept.approvals(act, LISTED),
        )


@blueprint.route("/<receipt_id>", methods=["GET", "POST"])
def show(receipt_id: str) -> str:
    with context.reading() as act:
        receipt = _find(act, receipt_id)
        handoff_id = receipt_id.removesuffix(kept.TAKEN_BACK)
        form = CopyForm(copy=receipts.dumps(receipt))
        return render_template(
            "receipts/show.html",
            id=receipt_id,
            handoff_id=handoff_id if isinstance(receipt, Receipt) else None,
            verdict=_judge(act, receipts.dumps(receipt)),
            form=form,
            copy_verdict=_judge(act, form.copy.data or "") if form.validate_on_submit() else None,
        )


@blueprint.get("/<receipt_id>/download")
def download(receipt_id: str) -> Response:
    with context.reading() as act:
        receipt = _find(act, receipt_id)
    return Response(
        receipts.dumps(receipt),
        mimetype="application/json",
        headers={"Content-Disposition": f'attachment; filename="receipt-{receipt_id}.json"'},
    )


def _find(act: Act, receipt_id: str) -> Receipt | ApprovalReceipt:
    if (receipt := kept.find(act, receipt_id)) is None:
        abort(404, "There is no receipt here. One is made when somebody accepts a request.")
    return receipt


def _judge(act: Act, data: bytes | str) -> Verdict:
    """Verify a receipt. An acceptance must have the key that is pinned for its recipient."""
    pinned = None
    try:
        receipt = receipts.parse(data)
        receipts.verify(receipt)
        if isinstance(receipt, Receipt):
            signer = act.members.get(receipt.acceptance.recipient_id)
            if signer is None or (pinned := signer.public_key) is None:
                raise InvalidReceipt("It was not signed by anyone in this household.")
            receipts.verify(receipt, pinned)
    except InvalidReceipt as problem:
        return Verdict(str(problem), [], [])
    is_pinned = pinned is not None
    limits = not_proven(receipt, key_is_known=is_pinned)
    return Verdict(None, facts(receipt, context.zone()), limits, is_pinned)
