"""`diff` on real git repositories."""

import shutil

import pytest
from cli_projects import STORE

ORDERS = "models/orders.sql"
NOTES = "models/notes.sql"
PAYMENTS = "models/stg_payments.sql"


@pytest.fixture
def repository(store):
    return store.commit()


def label(entry):
    return entry["relation"].split(".")[-1] + (f".{entry['column']}" if entry["column"] else "")


def changes(project, *arguments, base="main", status=0, **options):
    """Each as `kind name`, with `!` if it is breaking."""
    document = project.json("diff", *arguments, "--base", base, status=status, **options)
    return [f"{change['change']} {label(change)}{'!' * change['breaking']}" for change in document["changes"]]


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        (ORDERS, "\n", "\r\n   "),
        (ORDERS, "with", "\ufeff-- Why.\n{# How. #} with"),
        (ORDERS, "select order_id, sum(amount) as total", "SELECT order_id, SUM( AMOUNT ) AS total"),
        (ORDERS, "paid as (\n    select order_id, amount", "paid as (\n    select order_id, note, amount"),
        (ORDERS, "group by order_id", "group by 1"),
        (
            NOTES,
            "id, upper(note) as shouted from {{ ref('stg_payments') }}",
            "p.id, upper(p.note) shouted from {{ ref('stg_payments') }} p",
        ),
        (PAYMENTS, "{{ in_units('cents') }}", "cents / 100"),
        ("macros/in_units.sql", "{{ cents }} / ", "{{ cents }}/"),
        ("models/models.yml", "What was paid.", "The sum."),
    ],
)
def test_edits_that_change_no_meaning(repository, file, old, new):
    assert changes(repository.edit(file, old, new)) == []
    assert repository.run("diff", "--base", "main").stdout == "No changes in meaning.\n"


def test_renaming_a_cte_or_moving_a_file_is_no_change(repository):
    repository.edit(ORDERS, "with paid", "with settled").edit(ORDERS, "from paid", "from settled")
    (repository.folder / "models/marts").mkdir()
    (repository.folder / ORDERS).rename(repository.folder / "models/marts/orders.sql")
    assert changes(repository) == []


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [
        (NOTES, "id,", "id, status,", ["added notes.status"]),
        (NOTES, "id, ", "", ["removed notes.id"]),
        (NOTES, "id,", "id::bigint as id,", ["retyped notes.id"]),
        (NOTES, "upper", "lower", ["redefined notes.shouted"]),
        (ORDERS, "'paid'", "'PAID'", ["redefined orders"]),
        (ORDERS, "with", "{{ config(materialized='table') }} with", ["redefined orders"]),
        ("macros/in_units.sql", "{{ cents }} /", "({{ cents }} + 1) /", ["redefined stg_payments.amount"]),
        ("dbt_project.yml", "100", "1000", ["redefined stg_payments.amount"]),
        (ORDERS, ", sum(amount) as total", "", ["removed orders.total!"]),
        (PAYMENTS, "status,", "status::text[] as status,", ["retyped stg_payments.status!"]),
    ],
)
def test_each_kind_of_change(repository, file, old, new, expected):
    is_breaking = any(change.endswith("!") for change in expected)
    found = changes(repository.edit(file, old, new), status=int(is_breaking))
    assert found == expected


def test_a_removal_that_its_readers_follow_is_not_breaking(repository):
    repository.edit(PAYMENTS, ", note", "").edit(NOTES, ", upper(note) as shouted", "")
    assert changes(repository) == ["removed notes.shouted", "removed stg_payments.note"]


def test_a_contract_makes_a_removal_breaking(store):
    contract = """
models:
  - name: notes
    config: {contract: {enforced: true}}
    columns: [{name: id, data_type: integer}, {name: shouted, data_type: varchar}]
"""
    store.write({"models/contract.yml": contract}).commit().edit(NOTES, "id, ", "")
    assert "removed notes.id!" in changes(store, status=1)


def test_whole_relations_come_and_go(repository):
    (repository.folder / NOTES).rename(repository.folder / "models/memos.sql")
    assert changes(repository) == ["added memos", "removed notes"]
    (repository.folder / ORDERS).unlink()
    assert "removed orders!" in changes(repository, status=1)


def test_a_changed_partial_model_is_unknown(store):
    store.edit(NOTES, "upper(note)", "{{ run_query('select 1')[0][0] if execute }}").commit()
    assert changes(store) == []
    assert changes(store.edit(NOTES, "select 1", "select 2")) == ["redefined notes", "unknown notes"]
    assert "none breaking" not in store.run("diff", "--base", "main").stdout


def test_a_change_reaches_on_through_a_filter(repository):
    document = repository.edit(PAYMENTS, "status,", "lower(status) as status,").json("diff", "--base", "main")
    [change] = document["changes"]
    assert [label(entry) for entry in change["affected"] if entry["relation"].startswith("model")] == [
        "orders",
        "revenue",
    ]
    assert document["selector"] == "orders+ stg_payments"


def test_text_names_the_change_its_reach_and_what_to_rebuild(repository):
    assert (
        repository.edit(ORDERS, "sum(amount)", "sum(amount)::int")
        .run("diff", "--base", "main", status=1)
        .stdout
        == """\
retyped   orders.total: DOUBLE to INTEGER (breaking: `revenue` reads it)
          expression: sum(amount) → sum(amount)::int
          and so revenue.revenue

1 change, 1 breaking.
To rebuild: dbt build --select 'orders+'
"""
    )


def test_nothing_in_the_repository_is_touched(repository):
    def state():
        return {path: path.stat().st_mtime_ns for path in repository.folder.rglob("*")}

    repository.edit(NOTES, "upper", "lower")
    before = state()
    assert changes(repository) == ["redefined notes.shouted"]
    assert state() == before


def test_a_folder_as_the_base(store):
    shutil.copytree(store.folder, store.folder.parent / "old")
    assert changes(store.edit(NOTES, "upper", "lower"), base="../old") == ["redefined notes.shouted"]


def test_a_plain_project(empty):
    empty.write(
        {"t.sql": "create table t (a int, b int);", "v.sql": "select a from t", "gone.sql": "select 1"}
    ).commit()
    empty.edit("t.sql", "a int", "a bigint").write({".gitignore": "build/", "build/copy.sql": "select 2"})
    (empty.folder / "gone.sql").unlink()
    assert sorted(changes(empty, "--dialect", "duckdb", status=1)) == [
        "removed gone",
        "retyped t.a!",
        "retyped v.a",
    ]


def test_both_sides_see_the_installed_packages_and_the_profile(empty):
    empty.write({f"dbt/{name}": text for name, text in STORE.items() if name != "profiles.yml"})
    empty.write(
        {
            "dbt/packages.yml": "packages: [{package: acme/loud, version: 1.0.0}, {local: ../quiet}]",
            "dbt/models/notes.sql": "select {{ loud.say('note') }} as a, {{ quiet.say('note') }} as b from {{ ref('stg_payments') }}",
            "quiet/dbt_project.yml": "name: quiet",
            "quiet/macros/say.sql": "{% macro say(text) %}lower({{ text }}){% endmacro %}",
        }
    ).commit()
    empty.write(
        {
            "dbt/profiles.yml": STORE["profiles.yml"],
            "dbt/dbt_packages/loud/dbt_project.yml": "name: loud",
            "dbt/dbt_packages/loud/macros/say.sql": "{% macro say(text) %}upper({{ text }}){% endmacro %}",
        }
    )
    assert changes(empty, "dbt") == []
    assert changes(empty.edit("quiet/macros/say.sql", "lower", "trim"), "dbt") == ["redefined notes.b"]


def test_links_are_followed_within_the_base(store):
    (store.folder / "macros").rename(store.folder / "shared")
    (store.folder / "macros").symlink_to("shared")
    (store.folder / "models/loop").symlink_to(".")
    assert changes(store.commit()) == []
    assert changes(store.edit("shared/in_units.sql", " / ", " * 1 / ")) == ["redefined stg_payments.amount"]


@pytest.mark.parametrize(
    "ref", ["nope", "--output=stolen", "--help", "main\nmain", "main:models", "a commit 1"]
)
def test_a_bad_ref_is_named_and_is_never_an_option(repository, ref):
    assert "is neither a folder nor a commit" in repository.refusal("diff", f"--base={ref}")
    assert repository.git("status", "--porcelain") == ""


def test_other_bases_that_cannot_be_used(store):
    assert "not in a git repository" in store.refusal("diff", "--base", "main")
    assert "has no dbt_project.yml" in store.refusal("diff", "--base", "macros")
    store.commit().git("branch", "models")
    assert "both a folder and a git ref" in store.refusal("diff", "--base", "models")
    assert changes(store, base="models^0") == []
    assert "cannot run `git`" in store.refusal("diff", "--base", "main", variables={"PATH": "/nowhere"})


def test_git_runs_no_configured_program(repository):
    for setting in ("core.fsmonitor", "filter.spy.clean", "filter.spy.smudge", "diff.spy.textconv"):
        repository.git("config", setting, "touch ran")
    repository.write({".gitattributes": "* filter=spy diff=spy"}).edit(NOTES, "upper", "lower")
    assert changes(repository) == ["redefined notes.shouted"]
    assert not (repository.folder / "ran").exists()
