"""Inputs whose cost could grow much faster than their size. All run under a cap on memory."""

import resource

import pytest

TABLE = "create table t (id int primary key, a int);\n"


def lines(count, form):
    return "".join(form.format(i=i, j=i + 1) for i in range(count))


@pytest.fixture
def check(empty):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))

    empty.write({"headwater.yml": "dialect: duckdb\n"})
    is_sanitized = "debug" in empty.program.parts
    return lambda files, *arguments: empty.write(files).findings(
        "--threads", "1", *arguments, preexec_fn=None if is_sanitized else cap
    )


def test_a_dump_of_inserts_is_checked_to_its_end(check):
    [finding] = check(
        {"q.sql": TABLE + lines(50_000, "insert into t values ({i}, 1);\n") + "insert into t (b) values (1)"}
    )
    assert (finding["rule"], finding["line"]) == ("unknown-column", 50_002)


def test_a_run_of_alters_gives_its_columns_up_to_the_limit(check):
    alters = "alter table t add column c{i} int;\n"
    files = {"ddl.sql": TABLE + lines(5_000, alters), "q.sql": "select c0, c4999, c5000 from t"}
    assert [finding["message"] for finding in check(files)] == ["no column `c5000` in scope"]
    assert [finding["rule"] for finding in check({"ddl.sql": TABLE + lines(20_000, alters)})] == [
        "limit-exceeded"
    ]


def test_stars_that_double_stop_at_the_limit(check):
    steps = lines(40, ", x{j} as (select * from x{i} l, x{i} r)\n")
    findings = check({"q.sql": f"with x0 as (select 1 as id)\n{steps} select 1 as one from x40"})
    assert findings[0]["message"] == "this makes more than 10000 columns"


def test_findings_on_one_line_have_their_columns_and_a_baseline(check, empty):
    query = "select 'é' as e" + lines(20_000, ", bad{i}") + " from t"
    findings = check({"ddl.sql": TABLE, "q.sql": query})
    assert (len(findings), findings[-1]["column"]) == (20_000, query.index("bad19999") + 1)
    empty.run("check", "--write-baseline", "b.json")
    assert check({}, "--baseline", "b.json") == []


def test_a_name_among_too_many_open_tables_makes_the_model_partial(check, empty):
    check(
        {
            "q.sql": "select 1 as a"
            + lines(1_000, ", c{i}")
            + " from t"
            + lines(1_000, " join o{i} on k{i} = 1")
        }
    )
    [model] = empty.json("coverage")["partial"]
    assert "more than 100 tables" in model["detail"]


def test_a_long_way_of_a_tag_is_shown_by_its_ends(check):
    files = {f"models/a{i + 1}.sql": f"select * from {{{{ ref('a{i}') }}}}" for i in range(30)}
    files["models/a0.sql"] = "select 1 as c"
    files["models/s.yml"] = "models: [{name: a0, columns: [{name: c, config: {tags: [pii]}}]}]"
    files["dbt_project.yml"] = "name: p"
    files["headwater.yml"] = "dialect: duckdb\ntags: {pii: {forbidden_in: [models/a30.sql]}}"
    [finding] = check(files)
    assert finding["message"].endswith(": a0.c -> ... -> " + " -> ".join(f"a{i}.c" for i in range(20, 31)))


def test_links_that_double_stop_at_the_limit(check, empty):
    for level in range(40):
        (empty.folder / f"d{level}").mkdir()
        for side in "lr" if level else "":
            (empty.folder / f"d{level}/{side}").symlink_to(f"../d{level - 1}")
    assert {finding["rule"] for finding in check({"q.sql": "select 1 as a"})} == {"limit-exceeded"}
