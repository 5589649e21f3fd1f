"""Findings for code hosts, against SARIF 2.1.0, GitHub's workflow commands and GitLab's Code Quality report."""

import json
import re
from urllib.parse import unquote

import pytest
from cli_projects import STORE

FILE = "dbt/models/a b/a,b%:c.sql"


@pytest.fixture
def repository(empty):
    """The project lies in a folder of the repository, and has an error and then a warning."""
    empty.write({f"dbt/{name}": text for name, text in STORE.items()})
    empty.write({FILE: "select\n  \"100% [x]\n::error::{y}\" as x from {{ ref('orders') }}"})
    return empty.edit("dbt/models/notes.sql", "upper", "uppr").commit()


def report(repository, name):
    return repository.run("check", "--format", name, cwd=repository.folder / "dbt", status=1).stdout


def test_sarif(repository):
    log = json.loads(report(repository, "sarif"))
    [run] = log["runs"]
    error, warning = run["results"]
    place = error["locations"][0]["physicalLocation"]
    assert log["version"] == "2.1.0"
    assert (error["level"], warning["level"]) == ("error", "warning")
    assert {rule["id"] for rule in run["tool"]["driver"]["rules"]} == {error["ruleId"], warning["ruleId"]}
    for rule in run["tool"]["driver"]["rules"]:
        assert rule["shortDescription"]["text"] in repository.run("explain", rule["id"]).stdout
        assert rule["fullDescription"]["text"] in rule["help"]["text"]
    assert [rule["defaultConfiguration"]["level"] for rule in run["tool"]["driver"]["rules"]] == [
        "error",
        "warning",
    ]
    assert error["partialFingerprints"]["primaryLocationLineHash"]
    assert place["artifactLocation"]["uri"] == "dbt/models/a%20b/a%2Cb%25%3Ac.sql"
    assert place["region"] == {"startLine": 2, "startColumn": 3, "endLine": 3, "endColumn": 14}
    assert run["columnKind"] == "unicodeCodePoints"
    assert r"\[x\]" in error["message"]["text"]
    assert "{{y}}" in error["message"]["text"]


def test_github_annotations_are_one_line_each(repository):
    commands = [
        re.fullmatch(r"::(\w+) ([^:]*)::(.*)", line) for line in report(repository, "github").splitlines()
    ]
    error, warning = [dict(pair.split("=") for pair in command[2].split(",")) for command in commands]
    assert [command[1] for command in commands] == ["error", "warning"]
    assert (unquote(error["file"]), error["line"], error["endLine"]) == (FILE, "2", "3")
    assert (warning["col"], warning["title"]) == ("12", "unknown-function")
    assert "100% [x]\n::error::" in unquote(commands[0][3])


def test_gitlab_fingerprints_differ_and_survive_moved_lines(repository):
    repository.write({"dbt/models/twice.sql": "select totl as a, totl as b from {{ ref('orders') }}"})
    before = json.loads(report(repository, "gitlab"))
    repository.edit("dbt/models/twice.sql", "select", "\n\nselect")
    after = json.loads(report(repository, "gitlab"))
    assert set(before[0]) == {"description", "check_name", "fingerprint", "severity", "location"}
    assert (before[0]["location"]["path"], before[0]["severity"]) == (FILE, "major")
    assert [issues[-1]["location"]["lines"]["begin"] for issues in (before, after)] == [1, 3]
    assert [issue["fingerprint"] for issue in before] == [issue["fingerprint"] for issue in after]
    assert len({issue["fingerprint"] for issue in before}) == len(before) >= 3


def test_no_findings_still_make_a_document(store):
    assert json.loads(store.run("check", "--format", "sarif").stdout)["runs"][0]["results"] == []
    assert json.loads(store.run("check", "--format", "gitlab").stdout) == []
    assert store.run("check", "--format", "github").stdout == ""


def test_a_sarif_message_links_to_its_related_places(store):
    store.edit("macros/in_units.sql", "{{ cents }} /", "/ /")
    [result] = json.loads(store.run("check", "--format", "sarif", status=1).stdout)["runs"][0]["results"]
    assert f"[{result['relatedLocations'][0]['message']['text']}](0)" in result["message"]["text"]


def test_github_is_told_how_many_annotations_it_does_not_show(store):
    store.write({f"models/m{n}.sql": "select nope from {{ ref('orders') }}" for n in range(11)})
    assert "first 10 of these 11 errors" in store.run("check", "--format", "github", status=1).stdout
