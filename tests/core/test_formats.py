import json
import os
from pathlib import Path

import jsonschema
import pytest
from sarif_pydantic import Sarif

from sandbox import typo


@pytest.fixture
def sarif(sandbox):
    sandbox.write({"a b.py": typo(), "bad.py": b"\0"})
    return json.loads(sandbox.run("check", "--format", "sarif", status=1).stdout)


def test_sarif_has_the_fix_the_evidence_and_the_skipped_files(sarif):
    (run,) = Sarif.model_validate(sarif).runs
    (result,) = sarif["runs"][0]["results"]
    assert result["ruleId"] in [rule.id for rule in run.tool.driver.rules]
    assert result["relatedLocations"][0]["physicalLocation"]["region"]["startLine"] == 1
    (change,) = result["fixes"][0]["artifactChanges"]
    assert change["artifactLocation"]["uri"] == "a%20b.py"
    region = {"startLine": 5, "startColumn": 12, "endLine": 5, "endColumn": 19}
    assert change["replacements"] == [
        {"deletedRegion": region, "insertedContent": {"text": "timeout"}}
    ]
    assert "binary" in json.dumps(sarif["runs"][0]["invocations"])


@pytest.mark.skipif("SARIF_SCHEMA" not in os.environ, reason="set SARIF_SCHEMA to the OASIS file")
def test_sarif_is_valid_against_its_schema(sarif):
    jsonschema.validate(sarif, json.loads(Path(os.environ["SARIF_SCHEMA"]).read_text("utf-8")))


def test_annotations_are_escaped(sandbox):
    sandbox.write({"a,b:100%\n::stop.py": typo()})
    (line,) = sandbox.run("check", "--format", "github", status=1).stdout.decode().splitlines()
    assert line.startswith(
        "::error title=docfix (param-name),file=a%2Cb%3A100%25%0A%3A%3Astop.py,"
        "line=5,endLine=5,col=12,endColumn=19::"
    )
    assert "%0Asafe fix: " in line


def test_concise_is_one_line_with_the_grade(sandbox):
    shown = sandbox.write({"a.py": typo()}).run("check", "--format", "concise", status=1).stdout
    (line,) = shown.decode().splitlines()
    assert line.startswith("a.py:5:12: param-name ")
    assert line.endswith(" [safe]")
