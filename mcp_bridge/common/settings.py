"""Every setting, read from `FAMILY_RELAY_*` variables or a `.env` file."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Literal
from urllib.parse import quote, unquote, urlsplit

from dotenv import dotenv_values
from pydantic import Field, SecretStr, field_validator
from pydantic_settings import (
    BaseSettings,
    DotEnvSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

PREFIX = "FAMILY_RELAY_"
ENV_FILE = Path(".env")

_USUAL_PORTS = {"http": 80, "https": 443}
_SQLITE = "sqlite:///"
# Between double quotes, dotenv reads the `\t` of a password as a tab. No setting holds one.
_ESCAPES_AS_TYPED = str.maketrans(
    {control: f"\\{letter}" for control, letter in zip("\a\b\f\n\r\t\v", "abfnrtv", strict=True)}
)

BAD_DATABASE_URL = (
    "FAMILY_RELAY_DATABASE_URL should look like postgresql://user:password@host/name."
)


def sqlite_url(file: Path) -> str:
    """Return a SQLite file's URL, quoting any `?` or `%` in its path."""
    return _SQLITE + quote(str(file))


def variable(setting: str) -> str:
    """Return the name that an operator types for a field of `Settings`."""
    return PREFIX + setting.upper()


class _LiteralDotEnv(DotEnvSettingsSource):
    """Reads `.env` without expanding `${x}`, which may be part of a password."""

    def _read_env_file(self, file_path: Path) -> Mapping[str, str | None]:
        typed = dotenv_values(file_path, interpolate=False).items()
        return {name.lower(): value.translate(_ESCAPES_AS_TYPED) for name, value in typed if value}


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_file=ENV_FILE, extra="ignore", env_ignore_empty=True
    )

    data: Path = Path("data")
    url: str = "http://localhost:8000"
    database_url: SecretStr | None = None
    secret_key: SecretStr | None = Field(default=None, min_length=32)
    backups: Path | None = None
    backups_kept: int = Field(default=7, ge=0)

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

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        assert isinstance(dotenv_settings, DotEnvSettingsSource)
        return init_settings, env_settings, _LiteralDotEnv(settings_cls, dotenv_settings.env_file)

    @field_validator("data", "backups")
    @classmethod
    def _expand_home(cls, folder: Path | None) -> Path | None:
        """Expand `~` and `${HOME}`, since no shell does so for a `.env` file."""
        try:
            return folder and Path(os.path.expandvars(folder)).expanduser()
        except RuntimeError:
            raise ValueError("begins with a home folder that cannot be found") from None

    @field_validator("url")
    @classmethod
    def _require_origin(cls, url: str) -> str:
        parts = urlsplit(url.strip())
        is_origin = parts.hostname and not parts.username and not parts.path.strip("/")
        if parts.scheme not in _USUAL_PORTS or not is_origin:
            raise ValueError("must be an address with no path, such as https://relay.example.org")
        # Browsers leave the usual port out of an origin, and passkeys compare origins exactly.
        usual = f":{parts.port}" if parts.port == _USUAL_PORTS[parts.scheme] else ""
        return f"{parts.scheme}://{parts.netloc.lower().removesuffix(usual)}"

    @property
    def database(self) -> str:
        """Return the database's URL, which by default is a SQLite file in the data folder."""
        if self.database_url:
            return self.database_url.get_secret_value()
        return sqlite_url(self.data.resolve() / "relay.sqlite3")

    @property
    def backup_folder(self) -> Path | None:
        """Return the folder for daily backups, or None if there are to be none.

        A backup holds the key, so with `secret_key` set the data folder is not the default.
        """
        if not self.backups_kept:
            return None
        return self.backups or (None if self.secret_key else self.data / "backups")

    @property
    def database_file(self) -> Path | None:
        if not self.database.startswith(_SQLITE):
            return None
        return Path(unquote(self.database.removeprefix(_SQLITE).partition("?")[0]))
