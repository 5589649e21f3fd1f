"""A success is a claim about all that the user asked to have checked."""

import pytest
from cli_projects import STORE

TYPO = ("models/revenue.sql", "sum(total)", "sum(totl)")


def below(folder, files):
    return {f"{folder}/{name}": text for name, text in files.items()}


@pytest.mark.parametrize("command", ["check", "lineage", "coverage", "compile"])
def test_a_folder_without_sql_is_no_success(empty, command):
    assert "nothing to check" in empty.write({"README.md": "x"}).refusal(command, "--dialect", "postgres")


def test_an_empty_project_has_an_export_but_no_verdict(empty):
    empty.write({"headwater.yml": "dialect: duckdb"})
    assert "nothing to check" in empty.refusal("check")
    assert "it has no SQL files" in empty.run("lineage", "--format", "json").stderr


@pytest.mark.parametrize("folder", ["modles", "Models", "transform"])
def test_a_misspelt_model_path_is_no_success_though_there_are_seeds(store, folder):
    store.write({"seeds/rates.csv": "rate\n1\n"}).edit(
        "dbt_project.yml", "vars:", f"model-paths: [{folder}]\nvars:"
    )
    message = store.refusal("check")
    assert f"no files in `{folder}`" in message
    assert "did you mean `models`?" in message
    assert store.refusal("lineage") == message


def test_a_dbt_project_file_with_the_other_extension_is_not_plain_sql(store):
    (store.folder / "dbt_project.yml").rename(store.folder / "dbt_project.yaml")
    assert "rename it to dbt_project.yml" in store.refusal("check", "--dialect", "duckdb")


def test_settings_are_read_under_either_extension(store):
    store.edit("models/notes.sql", "upper", "uppr").write(
        {"headwater.yaml": "rules: {unknown-function: error}"}
    )
    assert "settings from headwater.yaml" in store.run("check", status=1).stdout
    assert "has both" in store.write({"headwater.yml": ""}).refusal("check")


def test_a_named_file_that_is_not_checked_is_listed(store):
    store.write(
        {"scripts/load.sql": "select nope", "models/old.sql": "{{ config(enabled=false) }} select nope"}
    )
    assert "Not checked: scripts/load.sql: no project reads it" in store.refusal("check", "scripts/load.sql")
    document = store.json("check", "scripts/load.sql", "models/orders.sql", "models/old.sql")
    assert document["not_checked"] == [
        {"path": "models/old.sql", "reason": "it is disabled"},
        {"path": "scripts/load.sql", "reason": "no project reads it"},
    ]
    assert "scripts/load.sql" in store.run("check", "scripts/load.sql", "models", "--format", "sarif").stderr


def test_a_selector_that_matches_nothing_is_a_warning(store):
    assert "No errors" not in store.run("check", "-s", "tag:nightyl").stdout
    store.run("check", "-s", "orders", "tag:nightyl", "--fail-on", "warning", status=1)
    [finding] = store.findings("-s", "orders", "tag:nightyl")
    assert (finding["rule"], finding["severity"]) == ("unmatched-pattern", "warning")
    store.run("check", "-s", "orders,notes", "--fail-on", "warning", status=1)
    assert (
        "models/orders.sql: it is not selected"
        in store.run("check", "models/orders.sql", "-s", "notes").stdout
    )
    store.run("check", "--exclude", "test_type:generic", "--fail-on", "warning")


def test_a_selection_counts_the_errors_that_it_leaves_out(store):
    assert "Left out: 1 error in what is not selected" in store.edit(*TYPO).run("check", "-s", "notes").stdout


def test_a_dead_ref_is_reported_whatever_is_named_or_selected_unless_it_is_excluded(store):
    (store.folder / "models/orders.sql").rename(store.folder / "models/sales.sql")
    for arguments in (["models/sales.sql"], ["models/orders.sql"], ["-s", "sales+"]):
        assert "no model `orders`" in store.run("check", *arguments, status=1).stdout
    store.run("check", "--exclude", "revenue")


def test_named_yaml_answers_for_the_models_that_it_describes(store):
    store.write(
        {
            "models/s.yml": "sources: [{name: more, tables: [{name: t}]}]\nmodels: [{name: notes, config: {enabled: false}}]"
        }
    )
    store.write({"models/loud.sql": "select shouted from {{ ref('notes') }}"})
    assert "is disabled" in store.run("check", "models/s.yml", status=1).stdout


def test_the_summary_says_where_the_dialect_and_the_target_came_from(store):
    profile = "store: {target: local, outputs: {local: {type: duckdb}, prod: {type: trino, database: d, schema: s}}}"
    store.write({"profiles.yml": profile})
    assert store.run("check").stdout.startswith(
        "Dialect duckdb (from profiles.yml), target local (the default in profiles.yml). "
        "The profile has other dialects: `--target prod` is trino.\n"
    )
    assert (
        "Dialect trino (from --dialect), target prod (the one of"
        in store.run("check", "--dialect", "trino").stdout
    )
    assert store.json("check", variables={"DBT_TARGET": "prod"})["projects"] == [
        {
            "path": ".",
            "dialect": "trino",
            "dialect_from": "profiles.yml",
            "target": "prod",
            "target_from": "DBT_TARGET",
        }
    ]


@pytest.fixture
def repository(empty):
    """Two projects, of which `etl/a` has a mistake."""
    return empty.write(below("etl/a", STORE) | below("b", STORE)).commit().edit(f"etl/a/{TYPO[0]}", *TYPO[1:])


@pytest.mark.parametrize(
    "arguments",
    [[], ["--dialect", "duckdb"], ["etl/a/models/revenue.sql", "b/models/notes.sql"], ["b", "etl"]],
)
def test_each_project_is_checked_from_the_top(repository, arguments):
    document = repository.json("check", *arguments, status=1)
    assert [finding["file"] for finding in document["diagnostics"]] == ["etl/a/models/revenue.sql"]
    assert [project["path"] for project in document["projects"]] == ["b", "etl/a"]
    assert document["summary"]["models"] == 8


def test_sql_beside_the_projects_is_checked_or_listed(repository):
    repository.write({"scripts/q.sql": "select from where"})
    assert [each["path"] for each in repository.json("check", status=1)["not_checked"]] == ["scripts/q.sql"]
    files = {finding["file"] for finding in repository.findings("--dialect", "duckdb")}
    assert files == {"etl/a/models/revenue.sql", "scripts/q.sql"}


def test_a_plain_project_does_not_read_the_dbt_projects_within_it(repository):
    repository.write({"headwater.yml": "dialect: duckdb\n", "q.sql": "select 1 as a"})
    assert [finding["rule"] for finding in repository.findings()] == ["unknown-column"]
    assert repository.write({"headwater.yml": "dialect: duckdb\nexclude: [etl/]"}).findings() == []


def test_a_project_that_cannot_be_checked_hides_no_other(repository):
    (repository.folder / "b/profiles.yml").unlink()
    result = repository.run("check", status=2)
    assert "`totl`" in result.stdout
    assert "1 project could not be checked" in result.stdout
    assert "in `b`: the SQL dialect is not known" in result.stderr


def test_a_selector_has_to_match_in_just_one_project(repository):
    repository.write({"b/models/only.sql": "select 1 as a"}).run(
        "check", "-s", "only", "--fail-on", "warning"
    )


def test_other_commands_take_the_only_project_and_refuse_several(repository):
    assert "model.store.orders" in repository.run("lineage", "etl").stdout
    assert "several projects: `b`, `etl/a`" in repository.refusal("diff", "--base", "HEAD")


def test_a_file_is_checked_with_each_project_that_reads_it(empty):
    package = {"dbt_project.yml": "name: lib\n", "macros/m.sql": "{% macro pick() %}nope{% endmacro %}"}
    user = {
        "packages.yml": "packages: [{local: ../lib}]",
        "models/p.sql": "select {{ lib.pick() }} from {{ ref('orders') }}",
    }
    empty.write(below("lib", package) | below("app", STORE | user)).commit()
    for arguments in ([], ["lib/macros/m.sql"], ["lib/macros"]):
        assert "app/models/p.sql" in empty.run("check", *arguments, status=1).stdout


def test_a_baseline_from_the_top_serves_a_run_on_one_project(repository):
    repository.run("check", "--write-baseline", "b.json")
    for arguments in ([], ["etl/a"], ["etl/a/models/revenue.sql"]):
        repository.run("check", *arguments, "--baseline", "b.json")


@pytest.mark.parametrize("folder", ["", "b"])
@pytest.mark.parametrize(
    "change",
    [
        lambda project: (project.folder / "b/models/orders.sql").unlink(),
        lambda project: project.git("mv", "b/models/orders.sql", "b/models/sales.sql"),
        lambda project: project.write({"b/seeds/new.csv": "a,b\n1,2,3\n"}),
        lambda project: project.write({"b/models/py.py": "def model(dbt, s):\n    return dbt.ref('nope')\n"}),
    ],
    ids=["deleted", "renamed", "seed", "python"],
)
def test_changed_since_sees_every_kind_of_change_from_any_folder(repository, folder, change):
    repository.commit().write({"README.md": "x", "compose.yml": "a: 1"})
    options = {"cwd": repository.folder / folder}
    assert (
        "No file that a project reads" in repository.run("check", "--changed-since", "main", **options).stdout
    )
    change(repository)
    assert "totl" not in repository.run("check", "--changed-since", "main", status=1, **options).stdout


def test_changed_plain_sql_is_not_passed_over(empty):
    empty.write({"sql/q.sql": "select 1 as a", "README.md": "x"}).commit()
    empty.write({"sql/q.sql": "select nope", "README.md": "y"})
    assert "dialect is not known" in empty.refusal("check", "--pre-commit", "sql/q.sql")
    findings = empty.findings("--changed-since", "main", "--dialect", "duckdb", cwd=empty.folder / "sql")
    assert [finding["file"] for finding in findings] == ["q.sql"]


def test_diff_refuses_a_base_whose_files_the_clone_lacks(store):
    store.commit().edit("models/orders.sql", "as total", "as paid").commit()
    store.git("config", "uploadpack.allowFilter", "true")
    store.git("clone", "--quiet", "--filter=blob:none", store.folder.as_uri(), "../clone")
    store.run("diff", "--base", "HEAD~1", status=1)
    assert "lacks `models/orders.sql`" in store.refusal(
        "diff", "--base", "HEAD~1", cwd=store.folder.parent / "clone"
    )


def test_diff_refuses_an_empty_folder_as_its_base(empty):
    empty.write({"q.sql": "select 1 as a", "../base/README.md": "x"})
    assert "in `../base`: there is no SQL" in empty.refusal(
        "diff", "--base", "../base", "--dialect", "duckdb"
    )


def test_coverage_names_the_construct_that_is_not_analysed_and_its_line(empty):
    empty.write(
        {"q.sql": "select\n  avg(sum(n) group by day) as a\nfrom t", "j.sql": "select\n\n{% include 'x' %}"}
    )
    partial = empty.json("coverage", "--dialect", "bigquery")["partial"]
    assert [(each["file"], each["line"], each["reason"], each["detail"]) for each in partial] == [
        ("j.sql", 3, "unsupported", "its Jinja could not be rendered"),
        ("q.sql", 2, "unsupported", "`avg(sum(n) group by day)` is not analysed"),
    ]
