"""The consent page, and the OAuth endpoints that programs call."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

from authlib.oauth2 import OAuth2Error
from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import Session

from mcp_bridge.accounts import clients, tokens
from mcp_bridge.accounts.oauth import metadata
from mcp_bridge.accounts.oauth.endpoints import new_server
from mcp_bridge.accounts.oauth.server import Server
from mcp_bridge.common.actor import CHECK_INS, DRAFT, READ
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.companion import limits, signed_in
from mcp_bridge.companion.context import change, services
from mcp_bridge.companion.forms import CheckboxesField, Form
from mcp_bridge.companion.limits import limiter
from mcp_bridge.companion.security import allow_form_target, csrf
from mcp_bridge.companion.signed_in import allowed_while_helping, public
from mcp_bridge.coordinator import credentials
from mcp_bridge.household import history
from mcp_bridge.household.act import Act

blueprint = Blueprint("oauth", __name__)

SCOPE_LABELS = {
    READ: "Read the tasks and requests that you can see",
    DRAFT: "Draft requests and plans, change your own tasks, and decline or report for you",
    CHECK_INS: "Record your check-ins, read their words, and draft messages from them",
}


class ConsentForm(Form):
    scopes = CheckboxesField("It may")


@blueprint.route("/oauth/authorize", methods=["GET", "POST"])
@allowed_while_helping
def authorize() -> ResponseReturnValue:
    who = signed_in.current()
    with services().db.read() as session:
        server = _server_for(session)
        try:
            grant = server.get_consent_grant(end_user=who.actor)
        except OAuth2Error as error:
            return _cannot_link(server, error)
    client, asked = grant.client.row, (grant.request.scope or "").split()
    if who.helped_by and client.id != clients.ALEXA:
        abort(403, "A helped set-up can link an Echo, and no other assistant.")
    if who.is_reopened:
        abort(403, "Only the first set-up can link an Echo, because an Echo hears what is private.")

    form = ConsentForm(scopes=asked)
    form.scopes.choices = {scope: SCOPE_LABELS[scope] for scope in asked}
    if "refuse" in request.form:
        return server.create_authorization_response(grant=grant)
    if form.validate_on_submit():
        with form.showing_refusals():
            return change("link_assistant", lambda act: _allow(act, form.scopes.data))
    destination = urlsplit(grant.redirect_uri or "")
    # Browsers apply form-action to each later redirect too, and Amazon makes several.
    allow_form_target(f"{destination.scheme}: https:")
    is_web = destination.scheme in ("http", "https")
    return render_template(
        "oauth/consent.html",
        form=form,
        client=client,
        destination=destination.hostname if is_web else f"{destination.scheme}:",
        is_local=_is_local(grant.redirect_uri or ""),
    )


def _allow(act: Act, scopes: list[str]) -> ResponseReturnValue:
    if not scopes:
        raise Refusal("empty", "Tick at least one thing, or choose Don’t allow.", field="scopes")
    consent = replace(act.actor, scopes=frozenset(scopes))
    server = _server_for(act.session)
    grant = server.get_consent_grant(end_user=consent)
    line = f"{act.me.name} allowed an assistant: {grant.client.row.name} ({', '.join(scopes)})."
    history.record(act, "assistant_linked", line)
    return server.create_authorization_response(grant=grant, grant_user=consent)


def _cannot_link(server: Server, error: OAuth2Error) -> ResponseReturnValue:
    """Report a bad request. Anyone can register a client, so redirect only to a trusted one."""
    client = server.query_client(request.args.get("client_id", ""))
    is_trusted = client and (client.row.preregistered or _is_local(error.redirect_uri or ""))
    if not (error.redirect_uri and is_trusted):
        reason = error.description or error.error
        abort(400, f"This assistant is set up wrongly, so nothing was linked. {reason}")
    return server.handle_error_response(request, error)


def _is_local(redirect_uri: str) -> bool:
    destination = urlsplit(redirect_uri)
    return destination.scheme != "https" or destination.hostname in clients.LOOPBACK


def _server_for(session: Session) -> Server:
    return new_server(session, services().settings.url, services().key)


@contextmanager
def _writing_server() -> Iterator[Server]:
    with services().db.write() as session:
        server = _server_for(session)
        yield server
    for assistant, why in server.unlinked:
        credentials.record_unlinking(services(), assistant, why)


@blueprint.post("/oauth/token")
@public
@limiter.limit(limits.TOKEN_REQUESTS)
def token() -> ResponseReturnValue:
    with _writing_server() as server:
        return server.create_token_response()


@blueprint.post("/oauth/revoke")
@public
@limiter.limit(limits.TOKEN_REQUESTS)
def revoke() -> ResponseReturnValue:
    with _writing_server() as server:
        return server.create_endpoint_response("revocation")


@blueprint.post("/oauth/register")
@public
@limiter.limit(limits.REGISTRATIONS)
def register() -> ResponseReturnValue:
    with _writing_server() as server:
        return server.create_endpoint_response("client_registration")


# Programs call these, and no cookie counts in them, so they need no CSRF token.
for _view in (token, revoke, register):
    csrf.exempt(_view)


@blueprint.get("/.well-known/oauth-authorization-server")
@public
def server_metadata() -> dict[str, Any]:
    return metadata.authorization_server(services().settings.url)


@blueprint.get("/.well-known/oauth-protected-resource")
@blueprint.get("/.well-known/oauth-protected-resource/mcp")
@blueprint.get("/.well-known/oauth-protected-resource/people/<member_id>/mcp")
@public
def resource_metadata(member_id: str | None = None) -> dict[str, Any]:
    """Answer alike for any ID, so that nobody learns who is a member."""
    path = tokens.personal_path(member_id) if member_id else tokens.COORDINATOR_PATH
    return metadata.protected_resource(services().settings.url, path)


@blueprint.errorhandler(429)
def too_many_requests(_: Exception) -> ResponseReturnValue:
    wait = limits.seconds_to_wait()
    description = f"Too many requests. Try again in {wait} seconds."
    body = {"error": "temporarily_unavailable", "error_description": description}
    return body, 429, {"Retry-After": str(wait)}
