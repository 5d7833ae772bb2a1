"""Cuts a request from Alexa down to what the skill uses.

The SDK raises on any request type or enum value newer than itself, such as a new kind of screen.
So only the fields named here reach it, and a value that we do not know becomes a safe one.
"""

from datetime import datetime
from typing import Annotated, Any

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, model_validator
from pydantic.alias_generators import to_camel

APL = "Alexa.Presentation.APL"
PERMISSION_ANSWER, SERVER_MESSAGE = "Connections.Response", "Messaging.MessageReceived"
CONVERSATION = ("LaunchRequest", "IntentRequest", "SessionEndedRequest", PERMISSION_ANSWER)


def acknowledgement() -> dict[str, Any]:
    """Return the answer to a request that is no part of a conversation."""
    return {"version": "1.0", "response": {}}


def _one_of(*known: str, otherwise: str) -> AfterValidator:
    return AfterValidator(lambda value: value if value in known else otherwise)


def _screen_only(interfaces: dict[str, Any]) -> dict[str, Any]:
    return {APL: {}} if APL in interfaces else {}


def _inside(value: Any, name: str) -> dict[str, Any]:
    part = value.get(name) if isinstance(value, dict) else None
    return part if isinstance(part, dict) else {}


def _storable(moment: datetime) -> datetime:
    if not 1970 <= moment.year <= 2999:
        raise ValueError("the year is out of range")
    return moment


_EndReason = Annotated[str, _one_of("USER_INITIATED", "EXCEEDED_MAX_REPROMPTS", otherwise="ERROR")]
# Skill events store these. PostgreSQL takes no NUL, and no key of more than about 2,700 bytes.
_AmazonId = Annotated[str, Field(pattern=r"^[ -~]*$", max_length=1000)]
_EventTime = Annotated[AwareDatetime, AfterValidator(_storable)]


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        return {name: value for name, value in given.items() if value is not None}


class _Slot(_Part):
    name: str
    value: str | None = None


class _Intent(_Part):
    name: str
    confirmation_status: Annotated[str, _one_of("CONFIRMED", "DENIED", otherwise="NONE")] = "NONE"
    slots: dict[str, _Slot] | None = None


class _Subscription(_Part):
    event_name: str


class EventBody(_Part):
    access_token: str | None = None
    subscriptions: list[_Subscription] | None = None


class _PermissionAnswer(_Part):
    status: str | None = None


class _Request(_Part):
    type: str
    request_id: str
    timestamp: AwareDatetime
    locale: str = "en-US"
    intent: _Intent | None = None
    reason: _EndReason | None = None
    event_creation_time: _EventTime | None = None
    body: EventBody | None = None
    payload: _PermissionAnswer | None = None
    token: str | None = None


class _Application(_Part):
    application_id: str


class _User(_Part):
    user_id: _AmazonId
    access_token: str | None = None


class _Person(_Part):
    person_id: _AmazonId
    access_token: str | None = None


class _Device(_Part):
    device_id: str | None = None
    supported_interfaces: Annotated[dict[str, Any], AfterValidator(_screen_only)] = {}


class _System(_Part):
    application: _Application
    user: _User
    person: _Person | None = None
    device: _Device | None = None
    api_endpoint: str | None = None
    api_access_token: str | None = None


class _Context(_Part):
    model_config = ConfigDict(alias_generator=str.capitalize)

    system: _System


class _Session(_Part):
    session_id: str
    new: bool = False
    application: _Application | None = None
    user: _User | None = None
    attributes: dict[str, Any] | None = None


class Envelope(_Part):
    """A whole request. Validation raises `ValueError` for one that Alexa would not send."""

    session: _Session | None = None
    context: _Context
    request: _Request

    @model_validator(mode="before")
    @classmethod
    def _complete_context(cls, given: Any) -> Any:
        """Take the skill and the user from the session, where older requests name them."""
        session, system = _inside(given, "session"), _inside(_inside(given, "context"), "System")
        named = {name: system.get(name) or session.get(name) for name in ("application", "user")}
        return given | {"context": {"System": system | named}} if isinstance(given, dict) else given

    def model_post_init(self, _: object) -> None:
        if self.is_conversation and not self.session:
            raise ValueError("a conversation needs a session")
        if self.request.type == "IntentRequest" and not self.request.intent:
            raise ValueError("an IntentRequest needs an intent")

    @property
    def system(self) -> _System:
        return self.context.system

    @property
    def is_conversation(self) -> bool:
        return self.request.type in CONVERSATION

    @property
    def is_for_the_skill(self) -> bool:
        return self.is_conversation or self.request.type == SERVER_MESSAGE

    def for_sdk(self) -> dict[str, Any]:
        return {"version": "1.0", **self.model_dump(mode="json", by_alias=True, exclude_none=True)}
