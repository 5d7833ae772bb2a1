"""Our rows, in the shapes that Authlib asks for."""

from dataclasses import dataclass

from authlib.oauth2.rfc6749 import AuthorizationCodeMixin, ClientMixin, TokenMixin

from mcp_bridge.accounts import clients
from mcp_bridge.accounts.hashing import matches
from mcp_bridge.accounts.models import Client, Code, Token
from mcp_bridge.accounts.oauth.metadata import GRANT_TYPES, SCOPES


@dataclass(frozen=True)
class OAuthClient(ClientMixin):
    row: Client

    def get_client_id(self) -> str:
        return self.row.id

    def get_default_redirect_uri(self) -> str | None:
        first, *others = self.row.redirect_uris
        return None if others else first

    def get_allowed_scope(self, scope: str | None) -> str:
        named = [each for each in SCOPES if each in (scope or "").split()]
        return " ".join(named or SCOPES)

    def check_redirect_uri(self, redirect_uri: str) -> bool:
        return clients.may_redirect(self.row, redirect_uri)

    def check_client_secret(self, client_secret: str) -> bool:
        return matches(client_secret, self.row.secret_hash)

    def check_endpoint_auth_method(self, method: str, endpoint: str) -> bool:
        return (method == "none") == (self.row.secret_hash is None)

    def check_response_type(self, response_type: str) -> bool:
        return response_type == "code"

    def check_grant_type(self, grant_type: str) -> bool:
        return grant_type in GRANT_TYPES


@dataclass(frozen=True)
class OAuthCode(AuthorizationCodeMixin):
    row: Code
    code_challenge_method = "S256"

    @property
    def code_challenge(self) -> str:
        return self.row.code_challenge

    def get_redirect_uri(self) -> str | None:
        return self.row.redirect_uri

    def get_scope(self) -> str:
        return " ".join(self.row.scopes)


@dataclass(frozen=True)
class OAuthToken(TokenMixin):
    row: Token

    def check_client(self, client: OAuthClient) -> bool:
        return self.row.assistant.client_id == client.row.id

    def get_scope(self) -> str:
        return " ".join(self.row.scopes)
