"""Stores the answers to `setup` that are not settings, so that no command asks twice."""

from typing import Self

from pydantic import BaseModel, ValidationError

from mcp_bridge.common.settings import Settings
from mcp_bridge.operations.archive import ANSWERS_FILE
from mcp_bridge.storage.files import put_in_place


class Answers(BaseModel):
    email: str | None = None  # the operator's address, once a test message has been sent to it
    profile: str = "default"  # the ASK CLI's profile
    port: int = 8000
    service: bool = True
    address_check: bool = True
    testers: list[str] = []  # Amazon may forget the beta testers when a test ends

    @classmethod
    def load(cls, settings: Settings) -> Self:
        try:
            return cls.model_validate_json((settings.data / ANSWERS_FILE).read_bytes())
        except (OSError, ValidationError):
            return cls()

    def save(self, settings: Settings) -> None:
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = settings.data / f"{ANSWERS_FILE}.new"
        draft.write_text(self.model_dump_json(indent=2))
        put_in_place(draft, settings.data / ANSWERS_FILE)
