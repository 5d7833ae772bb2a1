import json
import shutil

import pytest

from mcp_bridge.alexa.simulator.models import LOCALES
from mcp_bridge.common.bundled import bundled
from mcp_bridge.operations.deploy import package, project
from tests.support import amazon_schema

PACKAGE = bundled("skill_package")


def test_the_package_has_no_faults():
    assert package.faults(PACKAGE) == []


def test_the_manifest_fits_amazons_schema_and_a_misspelt_one_does_not():
    manifest = project.read(PACKAGE / "skill.json")
    assert amazon_schema.faults(manifest, amazon_schema.MANIFEST) == []
    manifest["manifest"]["permissions"].append({"name": "alexa::invented"})
    manifest["manifest"]["event"] = {}
    assert len(amazon_schema.faults(manifest, amazon_schema.MANIFEST)) == 2


@pytest.mark.parametrize("locale", LOCALES)
def test_the_model_fits_amazons_schema(locale):
    model = project.read(PACKAGE / "interactionModels" / "custom" / f"{locale}.json")
    assert amazon_schema.faults(model, amazon_schema.MODEL) == []


def test_account_linking_fits_amazons_schema_but_for_pkce_which_is_newer():
    linking = project.account_linking("https://relay.example.test", "alexa", "secret")
    [fault] = amazon_schema.faults(linking, amazon_schema.ACCOUNT_LINKING)
    assert "'pkceConfiguration' was unexpected" in fault


def test_each_fault_is_named_with_its_file(tmp_path):
    copy = shutil.copytree(PACKAGE, tmp_path / "package")
    (copy / "interactionModels" / "custom" / "en-GB.json").write_text("{}")
    (copy / "assets" / "images" / "icon-512.png").write_text("not a picture")
    manifest = project.read(copy / "skill.json")
    listing = manifest["manifest"]["publishingInformation"]["locales"]["en-US"]
    listing.update(description="Saves lives.", summary="x" * 161, examplePhrases=["Alexa, zzz"])
    project.write(copy / "skill.json", manifest)

    found = "\n".join(package.faults(copy))
    for fault in ("en-GB.json does not match", "512 by 512", "emergency", "1 to 160", "zzz"):
        assert fault in found


@pytest.mark.parametrize("content", ["{", "[]", json.dumps({"manifest": {}})])
def test_a_broken_manifest_is_a_fault_and_no_crash(tmp_path, content):
    copy = shutil.copytree(PACKAGE, tmp_path / "package")
    (copy / "skill.json").write_text(content)
    [fault] = package.faults(copy)
    assert "skill.json" in fault
