"""Real dbt and DuckDB say what is right for the shop sample and for a generated project."""

import json
import subprocess
import sys

import pytest
from compare import ROOT, compare


@pytest.fixture(scope="module", params=["shop", "generated"])
def project(request, tmp_path_factory):
    if request.param == "shop":
        return ROOT / "samples/shop"
    folder = tmp_path_factory.mktemp("generated")
    subprocess.run([sys.executable, ROOT / "bench/generate_project.py", folder, "--models", "60"], check=True)
    return folder


@pytest.fixture(scope="module")
def comparison(program, project):
    return compare(program, project, [])


def names(project, pattern):
    return {path.stem for path in project.glob(pattern)}


def describe(differences):
    return "\n".join(f"{node}\n{difference}" for node, difference in differences.items())


def test_dbt_builds_every_model_and_seed(project, comparison):
    assert comparison.build.returncode == 0, comparison.build.stdout
    built = {node.split(".")[-1] for node in comparison.dbt.columns}
    assert built == names(project, "models/**/*.sql") | names(project, "seeds/*.csv")


def test_rendered_sql_equals_dbts(project, comparison):
    assert {node.split(".")[-1] for node in comparison.dbt.sql} == names(project, "models/**/*.sql")
    assert describe(comparison.sql_differences()) == ""


def test_column_names_and_types_equal_duckdbs(comparison):
    assert comparison.dbt.columns
    assert describe(comparison.column_differences()) == ""


def test_check_finds_no_error_and_completes_every_model(program, project):
    result = subprocess.run([program, "check", project, "--format", "json"], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    summary = json.loads(result.stdout)["summary"]
    assert summary["complete"] == summary["models"] == len(names(project, "models/**/*.sql"))


def test_the_wrong_number_of_the_readme_passes_dbt_and_gets_a_warning(program):
    sample = ROOT / "samples/wrong_number"
    assert compare(program, sample, []).build.returncode == 0
    result = subprocess.run([program, "check", sample, "--format", "json"], capture_output=True, check=True)
    assert [finding["rule"] for finding in json.loads(result.stdout)["diagnostics"]] == ["join-fan-out"]
