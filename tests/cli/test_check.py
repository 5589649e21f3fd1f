import json
import re

import pytest

TYPO = ("models/revenue.sql", "sum(total)", "sum(totl)")


def files_reported(project, *arguments, status=1, **options):
    return [
        finding["file"]
        for finding in project.json("check", *arguments, status=status, **options)["diagnostics"]
    ]


def test_a_clean_project_gets_two_lines(store):
    result = store.run("check")
    assert (result.stdout, result.stderr) == (
        "Dialect duckdb (from profiles.yml), target dev (the default in profiles.yml).\n"
        "No errors in 4 models (4 complete, 100% of column reads verified, 100% of columns typed).\n",
        "",
    )


def test_text_underlines_the_users_own_line(store):
    lines = store.edit(*TYPO).run("check", status=1).stdout.splitlines()
    assert re.fullmatch(r"error\[unknown-column\]: .*`totl`.*", lines[0])
    assert lines[1:5] == [
        " --> models/revenue.sql:1:12",
        "  |",
        "1 | select sum(totl) as revenue from {{ ref('orders') }}",
        "  |            ^^^^ help: did you mean `total`?",
    ]
    assert lines[-1].startswith("1 error in 4 models")


def test_json_counts_columns_in_code_points(store):
    document = store.edit("models/revenue.sql", "sum(total)", "/* é😀 */ sum(totl)").json("check", status=1)
    [finding] = document["diagnostics"]
    place = [finding[key] for key in ("file", "line", "column", "end_line", "end_column")]
    assert place == ["models/revenue.sql", 1, 21, 1, 25]
    assert (finding["rule"], finding["severity"]) == ("unknown-column", "error")
    assert document["version"] == 1
    assert document["summary"] == {
        "models": 4,
        "complete": 3,
        "partial": 0,
        "failed": 1,
        "column_reads": 14,
        "verified_column_reads": 14,
        "errors": 1,
        "warnings": 0,
        "dialect": "duckdb",
        "target": "dev",
    }


def test_the_underline_follows_tabs_and_wide_characters(store):
    text = (
        store.edit("models/revenue.sql", "select sum(total)", "select\t/*日本*/ sum(totl)")
        .run("check", status=1)
        .stdout
    )
    assert "\n1 | select    /*日本*/ sum(totl) as" in text
    assert "\n  | " + " " * 23 + "^^^^ " in text


def test_a_very_long_line_is_cut_to_the_mark(store):
    padding = "/*" + "x" * 5000 + "*/"
    text = store.edit("models/revenue.sql", "total", f"{padding}totl{padding}").run("check", status=1).stdout
    source, underline = text.splitlines()[3:5]
    assert len(source) < 100
    assert source.index("totl") == underline.index("^^^^")


def test_control_characters_never_reach_the_terminal(store):
    text = store.edit("models/revenue.sql", "total", '"\x1b[2Jx\u202e"').run("check", status=1).stdout
    assert "[2Jx" in text
    assert not {"\x1b", "\u202e"} & set(text)


def test_colour_is_on_request_and_changes_no_text(store):
    coloured = store.edit(*TYPO).run("check", "--color", "always", status=1).stdout
    assert "\x1b[" in coloured
    assert re.sub("\x1b\\[[0-9;]*m", "", coloured) == store.run("check", status=1).stdout


def test_a_warning_does_not_fail(store):
    assert store.edit("models/notes.sql", "upper", "uppr").json("check")["summary"]["warnings"] == 1


def test_the_project_is_found_upward_and_text_paths_start_where_the_user_stands(store):
    below = store.edit(*TYPO).folder / "macros"
    assert "--> ../models/revenue.sql:1:12" in store.run("check", cwd=below, status=1).stdout
    assert files_reported(store, cwd=below) == ["models/revenue.sql"]


def test_named_files_are_reported_with_what_they_break(store):
    store.edit("models/orders.sql", "as total", "as paid").edit("models/notes.sql", "(note)", "(nte)")
    assert files_reported(store, "models/orders.sql") == ["models/models.yml", "models/revenue.sql"]
    assert files_reported(store, "models/notes.sql") == ["models/notes.sql"]
    assert files_reported(store, "macros/in_units.sql") == ["models/notes.sql", "models/revenue.sql"]
    assert "Left out: 2 findings" in store.run("check", "models/notes.sql", status=1).stdout


def test_a_named_file_of_a_plain_project_sees_the_other_files(empty):
    empty.write({"schema.sql": "create table t (a int);", "reports/r.sql": "select b from t"})
    assert files_reported(empty, "reports/r.sql", "--dialect", "postgres") == ["reports/r.sql"]


def test_selectors_and_vars_reach_the_engine(store):
    store.edit(*TYPO)
    assert store.json("check", "-s", "+orders", "notes")["summary"]["models"] == 3
    assert store.json("check", "--exclude", "revenue")["summary"]["models"] == 3
    assert "ordrs" in store.run("check", "--select", "ordrs").stdout
    assert "cents / 7" in store.run("compile", "--vars", "{cents_per_unit: 7}").stdout


def test_the_profiles_folder_is_relative_to_the_current_one(store):
    outside = store.folder.parent
    (outside / "secrets").mkdir()
    (store.folder / "profiles.yml").rename(outside / "secrets/profiles.yml")
    assert "--dialect" in store.refusal("check")
    store.run("check", "project", "--profiles-dir", "secrets", cwd=outside)
    store.run("check", "project", cwd=outside, variables={"DBT_PROFILES_DIR": "secrets"})


def test_timings_go_to_stderr(store):
    result = store.run("check", "--timings", "--format", "json")
    assert json.loads(result.stdout)["diagnostics"] == []
    assert re.search(r"^load +[0-9.]+ ms$", result.stderr, re.MULTILINE)


@pytest.mark.parametrize("command", ["check", "lineage", "compile", "coverage", "lineage --format html"])
def test_output_does_not_depend_on_threads(shop, command):
    assert len({shop.run(*command.split(), "--threads", count).stdout for count in "148"}) == 1


def test_compile_prints_what_it_can_and_counts_the_problems(store):
    result = store.edit(*TYPO).run("compile", "--select", "revenue")
    assert result.stdout == 'select sum(totl) as revenue from "store"."main"."orders"\n'
    assert "1 error" in result.stderr
    assert len(result.stderr.splitlines()) == 1
    assert [model["id"] for model in store.json("compile")["models"]] == [
        f"model.store.{name}" for name in ("notes", "orders", "revenue", "stg_payments")
    ]


def test_a_finding_in_a_macro_is_reported_once_but_a_baseline_lists_each_caller(store):
    call = "select {{ filled() }} as note from {{ ref('stg_payments') }}"
    store.write(
        {
            "macros/filled.sql": "{% macro filled() %}coalesce(note){% endmacro %}",
            "models/a.sql": call,
            "models/b.sql": call,
        }
    )
    [finding] = store.findings()
    assert (finding["file"], finding["column"]) == ("macros/filled.sql", 21)
    assert [(it["file"], it["message"]) for it in finding["related"]] == [
        ("models/a.sql", "called from 2 files, such as this")
    ]
    assert "Wrote 2 findings" in store.run("check", "--write-baseline", "known.json").stderr
    [finding] = store.write({"models/c.sql": call}).findings("--baseline", "known.json")
    assert finding["related"][0]["file"] == "models/c.sql"
