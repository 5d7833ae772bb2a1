"""Calls any OpenAI-compatible endpoint, behind a rate limit, a daily cap and a deadline."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import anyio
from pydantic import BaseModel, Field

from mcp_bridge.common.settings import Settings
from mcp_bridge.storage import Database, limits

MOST_TOKENS = 600

Json = dict[str, Any]


class ModelFailed(Exception):
    """The model gave no usable answer. The message completes "The language model…".

    It never quotes the endpoint.
    """


class RequestedCall(BaseModel):
    name: str
    arguments: str | Json | None = None  # JSON text by the standard; some servers send an object.


class _ToolCall(BaseModel):
    function: RequestedCall


class ModelMessage(BaseModel):
    content: str | None = None
    tool_calls: list[_ToolCall] | None = None


class _Choice(BaseModel):
    message: ModelMessage


class _Completion(BaseModel):
    """The part of a response that we use. The client library validates none of it."""

    choices: list[_Choice] = Field(min_length=1)


@dataclass(frozen=True)
class LanguageModel:
    settings: Settings
    db: Database

    def complete(
        self,
        member_id: str,
        messages: Sequence[Json],
        tools: Sequence[Json] = (),
        *,
        seconds: float,
    ) -> ModelMessage:
        """Make one model call on this member's behalf. Raise only `ModelFailed`."""
        if seconds <= 0:
            raise ModelFailed("took too long")
        self._count_against_limits(member_id)
        return anyio.run(self._request, messages, tools, seconds)

    def _count_against_limits(self, member_id: str) -> None:
        per_minute = self.settings.model_calls_per_minute
        per_day = self.settings.model_calls_per_day
        with self.db.write() as session:
            if not limits.spend(session, f"model:{member_id}", per_minute, timedelta(minutes=1)):
                refusal = f"has reached your limit of {per_minute} calls a minute"
            elif not limits.spend(session, "model", per_day, timedelta(days=1)):
                refusal = f"has reached this server's limit of {per_day} calls a day"
            else:
                return
        raise ModelFailed(refusal)

    async def _request(self, messages: Any, tools: Any, seconds: float) -> ModelMessage:
        import openai  # Slow to import, and most installations set no model.

        key = self.settings.model_key
        client = openai.AsyncOpenAI(
            base_url=self.settings.model_url,
            api_key=key.get_secret_value() if key else "none",
            max_retries=0,  # A retry would be a call that no limit had counted.
        )
        try:
            # The library's own timeout is for each read, so a trickle would never meet it.
            with anyio.fail_after(seconds):
                async with client:
                    response = await client.chat.completions.with_raw_response.create(
                        model=self.settings.model or "default",
                        messages=messages,
                        tools=tools or openai.omit,
                        max_completion_tokens=MOST_TOKENS,
                    )
            return _Completion.model_validate_json(response.content).choices[0].message
        except TimeoutError:
            raise ModelFailed("took too long") from None
        except openai.APIStatusError as error:
            raise ModelFailed(f"answered with HTTP {error.status_code}") from None
        except openai.OpenAIError:
            raise ModelFailed("could not be reached") from None
        except ValueError:
            raise ModelFailed("gave an answer that could not be read") from None
