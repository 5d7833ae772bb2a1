"""Loads flask-ask-sdk with its own verifiers left out.

They import certvalidator, whose oscrypto fails to load on OpenSSL 3.0.10 and later 3.0 releases.
So that one import is given a stand-in, and `verifier.py` checks the raw bytes instead.
"""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any, NoReturn

from ask_sdk_core.skill import CustomSkill
from flask import Flask, Response, request


def _unavailable(*_: object, **__: object) -> NoReturn:
    raise RuntimeError("certvalidator is not loaded: requests are checked by alexa.verifier.")


@contextmanager
def _without_certvalidator() -> Iterator[None]:
    names = ("certvalidator", "certvalidator.errors")
    stand_ins = {name: ModuleType(name) for name in names if name not in sys.modules}
    for module in stand_ins.values():
        vars(module).update(
            CertificateValidator=_unavailable, ValidationError=ValueError, PathError=ValueError
        )
    sys.modules.update(stand_ins)
    try:
        yield
    finally:
        for name in stand_ins:
            del sys.modules[name]


with _without_certvalidator():
    from flask_ask_sdk import skill_adapter


class Adapter:
    def __init__(self, app: Flask, skill: CustomSkill) -> None:
        app.config[skill_adapter.VERIFY_SIGNATURE_APP_CONFIG] = False
        app.config[skill_adapter.VERIFY_TIMESTAMP_APP_CONFIG] = False
        self._adapter = skill_adapter.SkillAdapter(skill=skill, skill_id="family-relay", app=app)

    def dispatch(self, envelope: dict[str, Any]) -> Response:
        """Answer the current request as though this verified envelope were its body."""
        request.data = json.dumps(envelope).encode()
        response: Response = self._adapter.dispatch_request()
        return response
