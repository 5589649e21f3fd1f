"""Real dbt says which tests and nodes of the semantic layer a project has, and what selects them."""

import json
import shutil
import subprocess

import pytest
from compare import environment, run_dbt
from mistakes import PROJECT

SELECTIONS = [
    "--select +metric:*",
    "--select +semantic_model:*",
    "--select 1+test_name:holds",
    "--select 1+test_type:unit",
    "--select 1+test_type:singular 1+test_name:relationships",
]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    copy = shutil.copytree(PROJECT, tmp_path_factory.mktemp("consumers") / "ferry")
    shutil.copytree(copy / "tariffs", copy / "dbt_packages/tariffs")
    return copy


def listed_by_dbt(project, *flags):
    listing = run_dbt(project, "--quiet", "ls", "--output", "json", *flags)
    return [json.loads(line) for line in listing.stdout.splitlines()]


def ask(program, project, *arguments):
    command = [program, *arguments, "--format", "json"]
    return json.loads(subprocess.check_output(command, cwd=project, env=environment()))


def test_consumers_have_dbts_names_and_parents(program, project):
    kinds = ("test", "exposure", "semantic_model", "metric")
    nodes = [node for node in listed_by_dbt(project) if node["resource_type"] in kinds]
    expected = {(node["name"], node["resource_type"]): set(node["depends_on"]["nodes"]) for node in nodes}
    consumers = ask(program, project, "lineage")["consumers"]
    ours = {(node["name"], node["kind"]): set(node["depends_on"]) for node in consumers}
    assert {kind for _, kind in expected} == set(kinds)
    assert {key: ours.get(key) for key in expected} == expected


def test_a_semantic_model_reads_the_columns_of_its_expressions(program, project):
    consumers = ask(program, project, "lineage")["consumers"]
    [model] = [node for node in consumers if node["kind"] == "semantic_model"]
    assert {read["column"] for read in model["reads"]} == {"route_code", "sold_on", "takings"}


@pytest.mark.parametrize("selection", SELECTIONS)
def test_selectors_reach_the_same_models(program, project, selection):
    flags = selection.split()
    expected = {n["unique_id"] for n in listed_by_dbt(project, *flags) if n["resource_type"] == "model"}
    assert expected
    assert {model["id"] for model in ask(program, project, "compile", *flags)["models"]} == expected
