"""What the operator has told `setup`, beyond the settings, so that no command asks twice."""

from typing import Self

from pydantic import BaseModel, ValidationError

from mcp_bridge.common.settings import Settings

ANSWERS_FILE = "setup.json"


class Answers(BaseModel):
    email: str | None = None  # the operator's own, which has had the test message
    profile: str = "default"  # the ASK CLI's
    port: int = 8000
    service: bool = True
    address_check: bool = True
    testers: list[str] = []  # the beta test's, which Amazon may forget when it ends

    @classmethod
    def load(cls, settings: Settings) -> Self:
        try:
            return cls.model_validate_json((settings.data / ANSWERS_FILE).read_bytes())
        except (OSError, ValidationError):
            return cls()

    def save(self, settings: Settings) -> None:
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        whole = settings.data / f"{ANSWERS_FILE}.new"
        whole.write_text(self.model_dump_json(indent=2))
        whole.replace(settings.data / ANSWERS_FILE)
