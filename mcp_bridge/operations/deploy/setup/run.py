"""What the steps of set-up share: the flags, the settings so far, and the operator's terminal."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import click
from dotenv import set_key
from pydantic import ValidationError

from mcp_bridge.common.settings import ENV_FILE, Settings, variable
from mcp_bridge.coordinator.services import Services
from mcp_bridge.operations import installation
from mcp_bridge.operations.deploy.answers import Answers
from mcp_bridge.operations.deploy.ask_cli import AskCli
from mcp_bridge.operations.deploy.findings import Stuck


@dataclass(frozen=True)
class Flags:
    url: str | None
    tailscale: bool
    smtp_url: str | None
    mail_from: str | None
    email: str | None
    skill_id: str | None
    new_skill: bool


class Run:
    def __init__(self, flags: Flags, *, interactive: bool) -> None:
        self.flags, self.interactive = flags, interactive
        self._take_over_the_environment()
        self.settings = Settings()
        self.answers = Answers.load(self.settings)
        self.is_wildcard: bool | None = None  # None until the certificate has been seen.
        self.left_to_do: list[str] = []

    def trying(self, **values: Any) -> Settings:
        """Return the settings as they would be with these values, and save nothing."""
        try:
            return Settings(**values)
        except ValidationError as error:
            problem = error.errors()[0]
            cause = problem["msg"].removeprefix("Value error, ")
            raise Stuck(f"{variable(str(problem['loc'][0]))}: {cause}.", "Give another.") from None

    def save(self, **values: str) -> None:
        """Write settings to `.env`, and leave the rest of that file as it is."""
        for setting, value in values.items():
            _write_setting(setting, value)
        self.settings = Settings()
        self.answers.save(self.settings)

    @cached_property
    def cli(self) -> AskCli:
        return AskCli.signed_in(self.answers.profile)

    @contextmanager
    def services(self) -> Iterator[Services]:
        try:
            services = installation.open_real(self.settings)
        except installation.CannotStart as error:
            raise Stuck(str(error), f"The settings are in {ENV_FILE.resolve()}.") from None
        with closing(services):
            yield services

    def say(self, text: str) -> None:
        click.echo("\n".join(f"  {line}" for line in text.splitlines()))

    def ask(
        self, question: str, flag: str, *, default: str | None = None, secret: bool = False
    ) -> str:
        """Return the operator's answer. With nobody to ask, name the flag that gives it."""
        if not self.interactive:
            raise Stuck(f"{question}?", f"Answer with {flag}, or run this at a terminal.")
        typed: str = click.prompt(
            f"  {question}", default=default, hide_input=secret, show_default=bool(default)
        )
        return typed if secret else typed.strip()

    def _take_over_the_environment(self) -> None:
        """Move this shell's settings to `.env`, since the service will not have the shell.

        Those that have a flag are not saved here: their steps check them first.
        """
        for setting in Settings.model_fields:
            value = os.environ.pop(variable(setting), None)
            if value and not hasattr(self.flags, setting):
                _write_setting(setting, value)


def _write_setting(setting: str, value: str) -> None:
    ENV_FILE.touch()
    ENV_FILE.chmod(0o600)
    set_key(ENV_FILE, variable(setting), value, follow_symlinks=True)
