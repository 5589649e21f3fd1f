"""Real dbt says what is right for a project that uses as many of its features as it can."""

import json
import shutil
import subprocess

import pytest
from compare import ROOT, compare, environment, run_dbt

SELECTIONS = [
    "--select loans+",
    "--select 1+overdue",
    "--select @cheap",
    "--select models/marts --exclude versions",
    "--select marts.* members.v1",
    "--select tag:nightly,config.materialized:table",
    "--select source:desk+1",
    "--select +exposure:notice_board",
    "--select package:shelves version:prerelease config.meta.owner:desk",
    "--select group:staff loans.sql",
    "--selector desk",
]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    copy = shutil.copytree(ROOT / "tests/dbt/features", tmp_path_factory.mktemp("features") / "library")
    shutil.copytree(copy / "shelves", copy / "dbt_packages/shelves")
    return copy


@pytest.fixture(scope="module")
def comparison(program, project):
    result = compare(program, project, [])
    assert result.build.returncode == 0, result.build.stdout
    return result


def test_the_same_models_render_to_the_same_sql(comparison):
    assert set(comparison.dbt.sql) == {node for node in comparison.ours.sql if node.startswith("model.")}
    assert comparison.sql_differences() == {}


def test_models_seeds_and_snapshots_have_duckdbs_columns(comparison):
    assert {node.split(".")[0] for node in comparison.dbt.columns} == {"model", "seed", "snapshot"}
    assert comparison.column_differences() == {}


@pytest.mark.parametrize("selection", SELECTIONS)
def test_selectors_pick_the_same_models(program, project, selection):
    flags = selection.split()
    listing = run_dbt(project, "--quiet", "ls", "--output", "json", "--output-keys", "unique_id", *flags)
    listed = {json.loads(line)["unique_id"] for line in listing.stdout.splitlines()}
    expected = {node for node in listed if node.startswith(("model.", "snapshot."))}
    command = [program, "compile", "--format", "json", *flags]
    compiled = json.loads(subprocess.check_output(command, cwd=project, env=environment()))
    assert expected
    assert {model["id"] for model in compiled["models"]} == expected
