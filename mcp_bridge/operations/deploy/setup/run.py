"""Holds the state that set-up's steps share: flags, settings so far, and the terminal."""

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
from mcp_bridge.operations.deploy.findings import Stuck, describe_invalid_setting


@dataclass(frozen=True)
class Flags:
    """The command-line options that a step must check before they are saved."""

    url: str | None
    tailscale: bool
    smtp_url: str | None
    mail_from: str | None
    email: str | None
    skill_id: str | None
    new_skill: bool


class SetupRun:
    def __init__(self, flags: Flags, answers: dict[str, Any], *, interactive: bool) -> None:
        self.flags, self.interactive = flags, interactive
        self._move_environment_to_file()
        self.settings = Settings()
        self.answers = Answers.load(self.settings).model_copy(update=answers)
        self.is_wildcard: bool | None = None  # None until the certificate has been seen.
        self.left_to_do: list[str] = []

    def settings_with(self, **values: Any) -> Settings:
        """Return the settings as they would be with these values, and save nothing."""
        try:
            return Settings(**values)
        except ValidationError as error:
            raise Stuck(describe_invalid_setting(error), "Give another.") from None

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

    def _move_environment_to_file(self) -> None:
        """Move this shell's settings to `.env`, since the service will not have the shell.

        A setting that has a flag is not saved here, because its step checks it first.
        """
        for setting in Settings.model_fields:
            value = os.environ.pop(variable(setting), None)
            if value and not hasattr(self.flags, setting):
                _write_setting(setting, value)


def _write_setting(setting: str, value: str) -> None:
    ENV_FILE.touch()
    ENV_FILE.chmod(0o600)
    set_key(ENV_FILE, variable(setting), value, follow_symlinks=True)
