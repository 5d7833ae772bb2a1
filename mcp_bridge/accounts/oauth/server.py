"""The server itself. One is made for each request, round that request's transaction."""

from datetime import timedelta
from typing import Any

from authlib.integrations.flask_oauth2 import AuthorizationServer
from authlib.oauth2 import OAuth2Error
from authlib.oauth2.rfc6749 import JsonRequest, OAuth2Request
from authlib.oauth2.rfc7009 import RevocationEndpoint
from authlib.oauth2.rfc7591 import (
    ClientRegistrationEndpoint,
    InvalidClientMetadataError,
    InvalidRedirectURIError,
)
from authlib.oauth2.rfc9207 import IssuerParameter
from sqlalchemy.orm import Session

from mcp_bridge.accounts import clients, tokens
from mcp_bridge.accounts.hashing import hashed, new_secret
from mcp_bridge.accounts.models import Assistant, Client, Token, TokenKind
from mcp_bridge.accounts.oauth import lineage, metadata
from mcp_bridge.accounts.oauth.adapters import OAuthClient, OAuthToken
from mcp_bridge.accounts.oauth.grants import AlwaysS256, CodeGrant, RefreshGrant
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.settings import Settings
from mcp_bridge.storage.keys import InstallationKey

ACCESS_LIFETIME = timedelta(hours=1)
REFRESH_LIFETIME = timedelta(days=365)
# Clients often ask for this out of habit. Every grant has a refresh token anyway.
TOLERATED_SCOPE = "offline_access"


class Server(AuthorizationServer[OAuthClient, Any]):
    def __init__(self, session: Session, settings: Settings, key: InstallationKey) -> None:
        super().__init__()
        self.session, self.settings, self.key = session, settings, key
        self.unlinked: list[tuple[Assistant, str]] = []
        self.scopes_supported = [*metadata.SCOPES, TOLERATED_SCOPE]
        self.register_token_generator("default", _new_tokens)
        self.register_grant(CodeGrant, [AlwaysS256()])
        self.register_grant(RefreshGrant)
        self.register_extension(_Issuer(settings.url))
        self.register_endpoint(Revocation(self))
        self.register_endpoint(Registration(session, settings))

    def query_client(self, client_id: str) -> OAuthClient | None:
        row = self.session.get(Client, client_id) if client_id.isprintable() else None
        return OAuthClient(row) if row else None

    def unlink(self, assistant: Assistant, why: str) -> None:
        """`why` is a clause for the member's history, which the caller writes."""
        self.session.delete(assistant)
        self.unlinked.append((assistant, why))

    def recover(self, refresh_token: str, client: Client) -> None:
        """Puts back a refresh token that a restore has lost, for a client that has a secret."""
        lost = lineage.lost_in_restore(self.session, self.key, refresh_token)
        if lost and client.secret_hash and lost[0].client_id == client.id:
            assistant, generation = lost
            kind, scopes = TokenKind.REFRESH, assistant.scopes
            tokens.store(
                self.session, refresh_token, assistant, kind, scopes, REFRESH_LIFETIME, generation
            )

    def save_token(self, token: dict[str, Any], request: OAuth2Request[OAuthClient, Any]) -> None:
        assistant: Assistant = request.user
        generation = request.refresh_token.row.generation + 1 if request.refresh_token else 0
        token["refresh_token"] = lineage.new_refresh_token(self.key, assistant.id, generation)
        for kind, scopes, lifetime in (
            (TokenKind.ACCESS, token["scope"].split(), ACCESS_LIFETIME),
            (TokenKind.REFRESH, assistant.scopes, REFRESH_LIFETIME),
        ):
            secret = token[f"{kind}_token"]
            tokens.store(self.session, secret, assistant, kind, scopes, lifetime, generation)


def _new_tokens(scope: str, **_: Any) -> dict[str, Any]:
    return {
        "token_type": "Bearer",
        "access_token": new_secret("fra_"),
        "expires_in": int(ACCESS_LIFETIME.total_seconds()),
        "scope": scope,
    }


class _Issuer(IssuerParameter):
    def __init__(self, issuer: str) -> None:
        self._issuer = issuer

    def get_issuer(self) -> str:
        return self._issuer


class Revocation(RevocationEndpoint[OAuthClient, Any, OAuthToken]):
    def __init__(self, server: Server) -> None:
        super().__init__()
        self.session, self.unlink = server.session, server.unlink

    def query_token(self, token_string: str, token_type_hint: str) -> OAuthToken | None:
        row = self.session.get(Token, hashed(token_string))
        return OAuthToken(row) if row else None

    def revoke_token(self, token: OAuthToken, request: OAuth2Request[OAuthClient, Any]) -> None:
        """Giving up a refresh token unlinks the assistant."""
        if token.row.kind == TokenKind.REFRESH:
            self.unlink(token.row.assistant, "it gave up its access")
        else:
            self.session.delete(token.row)


class Registration(ClientRegistrationEndpoint[OAuthClient]):
    """Open to anyone, as MCP expects. A client can do nothing until a member allows it."""

    def __init__(self, session: Session, settings: Settings) -> None:
        super().__init__()
        self.session, self.settings = session, settings

    def authenticate_token(self, request: JsonRequest) -> bool:
        return True

    def get_server_metadata(self) -> dict[str, Any]:
        described = metadata.authorization_server(self.settings)
        return {**described, "scopes_supported": self.server.scopes_supported}

    def extract_client_metadata(self, request: JsonRequest) -> dict[str, Any]:
        try:
            return super().extract_client_metadata(request)
        except (TypeError, AttributeError):
            raise InvalidClientMetadataError("A value is of the wrong type.") from None

    def save_client(
        self, client_info: dict[str, Any], client_metadata: dict[str, Any], request: JsonRequest
    ) -> OAuthClient:
        try:
            row = clients.register(
                self.session,
                str(client_metadata.get("client_name") or "An assistant")[: clients.LONGEST_NAME],
                client_metadata.get("redirect_uris") or [],
                secret=client_info.get("client_secret"),
                client_id=client_info["client_id"],
            )
        except Refusal as refusal:
            raise _as_oauth_error(refusal) from None
        return OAuthClient(row)


def _as_oauth_error(refusal: Refusal) -> OAuth2Error:
    if refusal.code == InvalidRedirectURIError.error:
        return InvalidRedirectURIError(refusal.sentence)
    return InvalidClientMetadataError(refusal.sentence)
