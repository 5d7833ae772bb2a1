"""Every setting, read from `FAMILY_RELAY_*` variables or a `.env` file."""

from pathlib import Path
from typing import Literal
from urllib.parse import quote, unquote, urlsplit

from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

_USUAL_PORTS = {"http": 80, "https": 443}
_SQLITE = "sqlite:///"

BAD_DATABASE_URL = (
    "FAMILY_RELAY_DATABASE_URL should look like postgresql://user:password@host/name."
)


def sqlite_url(file: Path) -> str:
    """Quoted, since a `?` or `%` in the path would be read as part of the address."""
    return _SQLITE + quote(str(file))


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="FAMILY_RELAY_", env_file=".env", extra="ignore", env_ignore_empty=True
    )

    data: Path = Path("data")
    url: str = "http://localhost:8000"
    database_url: SecretStr | None = None
    secret_key: SecretStr | None = Field(default=None, min_length=32)

    host: str = "127.0.0.1"
    trusted_proxies: str = "127.0.0.1,::1"
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    smtp_url: SecretStr | None = None
    mail_from: str | None = None
    apprise_schemes: str = ""
    allow_private_addresses: bool = False

    skill_id: str | None = None
    alexa_client_id: str | None = None
    alexa_client_secret: SecretStr | None = None
    alexa_stage: Literal["development", "live"] = "development"
    alexa_region: Literal["NA", "EU", "FE"] = "NA"

    tool_calls_per_minute: int = Field(default=600, ge=1)
    messages_per_day: int = Field(default=200, ge=1)

    model_url: str | None = None
    model: str | None = None
    model_key: SecretStr | None = None
    model_seconds: float = Field(default=30, gt=0)
    model_calls_per_minute: int = Field(default=20, ge=1)
    model_calls_per_day: int = Field(default=500, ge=1)

    @field_validator("data")
    @classmethod
    def _may_start_at_home(cls, data: Path) -> Path:
        """No shell reads a `.env` file, so its `~` arrives as typed."""
        try:
            return data.expanduser()
        except RuntimeError:
            raise ValueError("begins with a home folder that cannot be found") from None

    @field_validator("url")
    @classmethod
    def _is_an_origin(cls, url: str) -> str:
        parts = urlsplit(url.strip())
        is_origin = parts.hostname and not parts.username and not parts.path.strip("/")
        if parts.scheme not in _USUAL_PORTS or not is_origin:
            raise ValueError("must be an address with no path, such as https://relay.example.org")
        # Browsers leave the usual port out of an origin, and passkeys compare origins exactly.
        usual = f":{parts.port}" if parts.port == _USUAL_PORTS[parts.scheme] else ""
        return f"{parts.scheme}://{parts.netloc.lower().removesuffix(usual)}"

    @property
    def database(self) -> str:
        """The coordinator's database: a SQLite file in the data folder unless one is set."""
        if self.database_url:
            return self.database_url.get_secret_value()
        return sqlite_url(self.data.resolve() / "relay.sqlite3")

    @property
    def database_file(self) -> Path | None:
        if not self.database.startswith(_SQLITE):
            return None
        return Path(unquote(self.database.removeprefix(_SQLITE).partition("?")[0]))
