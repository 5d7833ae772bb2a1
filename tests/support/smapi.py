"""A stand-in for one developer account at Amazon's Skill Management API.

Each route takes its method and path from Amazon's specification, which also checks every request
and every answer. Where that is silent, the stand-in takes the less helpful course.
"""

import io
import json
import re
import zipfile
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cache, wraps

from flask import Blueprint, abort, jsonify, make_response, request

from mcp_bridge.alexa.simulator.matching import match
from mcp_bridge.alexa.simulator.models import sample_faults
from mcp_bridge.alexa.simulator.reply import EchoReply
from mcp_bridge.alexa.simulator.signing import SKILL_ID
from mcp_bridge.common.clock import real_now
from tests.support import amazon_schema
from tests.support.ask_cli import VENDOR_ID

PAGE = 2


@dataclass
class BetaTest:
    status: str = "IN_DRAFT"
    ends: datetime | None = None
    testers: dict[str, str] = field(default_factory=dict)


@dataclass
class Skill:
    package: dict[str, bytes] = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)
    account_linking: dict = field(default_factory=dict)
    enabled: bool = False
    beta: BetaTest | None = None

    @property
    def manifest(self) -> dict:
        return json.loads(self.package["skill.json"])

    @property
    def locales(self) -> list[str]:
        return re.findall(r"interactionModels/custom/([\w-]+)\.json", " ".join(self.package))


@dataclass
class Account:
    skills: dict[str, Skill] = field(default_factory=dict)
    calls: list[str] = field(default_factory=list)
    simulated: list[str] = field(default_factory=list)
    now: Callable[[], datetime] = real_now
    # What a test may set.
    refusals: dict[str, int] = field(default_factory=dict)
    lost_answers: set[str] = field(default_factory=set)  # done, and then answered with 504
    build_error: str | None = None
    misroutes: dict[str, str | None] = field(default_factory=dict)
    endpoint: Callable[[str, str], EchoReply] | None = None  # how a simulation's turn goes

    @property
    def skill(self) -> Skill:
        [only] = self.skills.values()
        return only

    @property
    def package(self) -> dict[str, bytes]:
        return self.skill.package

    @property
    def manifest(self) -> dict:
        return self.skill.manifest

    @property
    def account_linking(self) -> dict:
        return self.skill.account_linking


def blueprint(account: Account) -> Blueprint:
    routes = Blueprint("smapi", __name__)

    def operation(name):
        specified = amazon_schema.operations()[name]

        def register(view):
            @wraps(view)
            def checked(**path):
                account.calls.append(name)
                if not request.headers.get("Authorization"):
                    _refuse(401, "The token is missing.")
                if name in account.refusals:
                    _refuse(account.refusals[name], "Refused, as the test asked.")
                _check_request(specified)
                if path.pop("stage", path.pop("stageV2", "development")) != "development":
                    _refuse(404, "The skill has no such stage.")
                if skill_id := path.pop("skillId", None):
                    path["skill"] = account.skills.get(skill_id) or _refuse(404, "No such skill.")
                answer = make_response(view(**path))
                schema = specified.responses[str(answer.status_code)].get("schema")
                assert not (schema and (faults := amazon_schema.faults_by(answer.json, schema))), (
                    faults
                )
                return _refuse(504, "Timed out.") if name in account.lost_answers else answer

            rule = specified.path.replace("{", "<").replace("}", ">")
            routes.add_url_rule(rule, name, checked, methods=[specified.method])
            return view

        return register

    _add_packages(routes, operation, account)
    _add_settings(operation, account)
    _add_testing(operation, account)
    _add_beta_tests(operation, account)
    return routes


def _refuse(status, message):
    abort(make_response(jsonify(message=message), status))


def _check_request(specified):
    for parameter in specified.parameters:
        if parameter["in"] == "query" and parameter.get("required"):
            request.args.get(parameter["name"]) or _refuse(400, f"{parameter['name']} is missing.")
        if parameter["in"] == "body" and (parameter.get("required") or request.data):
            body = json.loads(request.data)
            # Amazon documents this field, and its published specification is older.
            body.get("accountLinkingRequest", {}).pop("pkceConfiguration", None)
            if faults := amazon_schema.faults_by(body, parameter["schema"]):
                _refuse(400, faults[0])
    sent = request.get_json(silent=True) or {}
    if request.args.get("vendorId", sent.get("vendorId", VENDOR_ID)) != VENDOR_ID:
        _refuse(403, "That is another vendor.")


def _page(key, items):
    start = int(request.args.get("nextToken", 0))
    more = {"nextToken": str(start + PAGE)} if len(items) > start + PAGE else {}
    return {key: items[start : start + PAGE], "isTruncated": bool(more), **more}


@cache
def _file_faults(name, content):
    if name == "skill.json":
        return amazon_schema.faults(json.loads(content), amazon_schema.MANIFEST)
    return sample_faults(json.loads(content)) if name.endswith(".json") else []


def _add_packages(routes, operation, account):
    uploads, imports = [], []

    @operation("create-upload-url")
    def upload_address():
        address = f"{request.host_url}upload?signature=upload-secret"
        return {"uploadUrl": address, "expiresAt": "2099-01-01T00:00:00Z"}, 201

    @routes.put("/upload")
    def upload():
        with zipfile.ZipFile(io.BytesIO(request.get_data())) as package:
            uploads.append({name: package.read(name) for name in package.namelist()})
        return ""

    @operation("create-skill-package")
    def create():
        """Amazon makes another skill each time, and keeps one whose model then fails."""
        skill = account.skills[SKILL_ID[:-1] + str(len(imports))] = Skill()
        return update(skill)

    @operation("import-skill-package")
    def update(skill):
        skill.package = uploads.pop()
        skill.errors = [fault for file in skill.package.items() for fault in _file_faults(*file)]
        skill.errors += filter(None, [account.build_error])
        imports.append(next(key for key, each in account.skills.items() if each is skill))
        return "", 202, {"Location": f"/v1/skills/imports/{len(imports)}"}

    @operation("get-import-status")
    def import_status(importId):
        skill_id = imports[int(importId) - 1]
        built = _build(account.skills.get(skill_id) or Skill())
        resources = [{"name": "InteractionModel.en-US", **built}]
        return {"status": built["status"], "skill": {"skillId": skill_id, "resources": resources}}

    @operation("get-skill-status")
    def status(skill):
        models = {locale: {"lastUpdateRequest": _build(skill)} for locale in skill.locales}
        return {
            "manifest": {"lastUpdateRequest": {"status": "SUCCEEDED"}},
            "interactionModel": models,
        }

    @operation("list-skills-for-vendor")
    def skills():
        listed = []
        for skill_id, skill in account.skills.items():
            locales = skill.manifest["manifest"]["publishingInformation"]["locales"]
            names = {locale: listing["name"] for locale, listing in locales.items()}
            listed.append({"skillId": skill_id, "stage": "development", "nameByLocale": names})
        return _page("skills", listed)

    @operation("get-skill-manifest")
    def manifest(skill):
        return skill.manifest


def _build(skill):
    errors = [{"message": error} for error in skill.errors]
    return {"status": "FAILED", "errors": errors} if errors else {"status": "SUCCEEDED"}


def _add_settings(operation, account):
    @operation("get-skill-enablement-status")
    def is_enabled(skill):
        return ("", 204) if skill.enabled else _refuse(404, "Not enabled.")

    @operation("set-skill-enablement")
    def enable(skill):
        skill.enabled = True
        return "", 204

    @operation("update-account-linking-info")
    def set_linking(skill):
        linking = request.json["accountLinkingRequest"]
        if not all(
            linking[url].startswith("https://") for url in ("authorizationUrl", "accessTokenUrl")
        ):
            _refuse(400, "The address is invalid.")
        skill.account_linking = request.json
        return "", 204

    @operation("get-account-linking-info")
    def linking(skill):
        held = skill.account_linking.get("accountLinkingRequest") or _refuse(404, "None is set.")
        hidden = ("clientSecret", "skipOnEnablement", "pkceConfiguration")
        return {name: value for name, value in held.items() if name not in hidden}


def _add_testing(operation, account):
    results = []

    @operation("profile-nlu")
    def profile(skill, locale):
        if skill.errors or locale not in skill.locales:
            _refuse(400, "The model is not built.")
        said = request.json["utterance"]
        if said in account.misroutes:
            intent = account.misroutes[said]
            return {"selectedIntent": {"name": intent}} if intent else {"sessionEnded": True}
        found = match(said, locale)
        slots = {name: {"name": name, "value": value} for name, value in found.slots.items()}
        slots.setdefault("answer", {"name": "answer"})  # An empty slot has no value at all.
        return {"selectedIntent": {"name": found.intent, "slots": slots}}

    @operation("simulate-skill")
    def simulate(skill):
        if not skill.enabled:
            _refuse(400, "The skill is not enabled.")
        account.simulated.append(request.json["input"]["content"])
        if account.endpoint:
            reply = account.endpoint(account.simulated[-1], request.json["device"]["locale"])
            call = {
                "invocationRequest": {"body": reply.request},
                "invocationResponse": {"body": reply.response},
            }
            spoken = {"type": "Speech", "content": {"caption": reply.speech}}
            result = {
                "alexaExecutionInfo": {"alexaResponses": [spoken]},
                "skillExecutionInfo": {"invocations": [call]},
            }
            results.append({"status": "SUCCESSFUL", "result": result})
        else:
            uri = skill.manifest["manifest"]["apis"]["custom"]["endpoint"]["uri"]
            error = {"message": f"Cannot establish a connection to {uri}."}
            results.append({"status": "FAILED", "result": {"error": error}})
        return {"id": str(len(results)), "status": "IN_PROGRESS"}

    @operation("get-skill-simulation")
    def simulation(skill, simulationId):
        return {"id": simulationId, **results[int(simulationId) - 1]}


def _add_beta_tests(operation, account):
    def test_of(skill, *allowed):
        test = skill.beta or _refuse(404, "There is no beta test.")
        if test.status == "RUNNING" and test.ends <= account.now():
            test.status = "ENDED"
        return test if not allowed or test.status in allowed else _refuse(409, test.status)

    @operation("get-beta-test")
    def get(skill):
        """Starting and ending each take until the second look."""
        test = test_of(skill)
        shown = {"status": test.status}
        if test.ends:
            shown["expiryDate"] = f"{test.ends:%Y-%m-%dT%H:%M:%S}.000Z"
        test.status = {"STARTING": "RUNNING", "STOPPING": "ENDED"}.get(test.status, test.status)
        return shown

    @operation("create-beta-test")
    def create(skill):
        """A new test has none of the last one's testers."""
        if skill.beta:
            test_of(skill, "ENDED")
        skill.beta = BetaTest()
        return "", 201

    @operation("start-beta-test")
    def start(skill):
        test = test_of(skill, "IN_DRAFT")
        test.status, test.ends = "STARTING", account.now() + timedelta(days=90)
        return "", 202, {"Location": request.path.removesuffix("/start")}

    @operation("end-beta-test")
    def end(skill):
        test_of(skill, "RUNNING").status = "STOPPING"
        return "", 202, {"Location": request.path.removesuffix("/end")}

    @operation("get-list-of-testers")
    def testers(skill):
        known = test_of(skill, "IN_DRAFT", "RUNNING").testers.items()
        return _page("testers", [{"emailId": a, "invitationStatus": b} for a, b in known])

    @operation("add-testers-to-beta-test")
    def add(skill):
        test = test_of(skill, "IN_DRAFT", "RUNNING")
        for tester in request.json["testers"]:
            if tester["emailId"] in test.testers:
                _refuse(409, "That is a tester already.")
            test.testers[tester["emailId"]] = "NOT_ACCEPTED"
        return "", 204
