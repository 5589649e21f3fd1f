"""What `diff` calls a change, what it calls breaking, and how it says so."""

import shutil
from xml.etree import ElementTree

import pytest
from cli_projects import MARKUP_COLUMN, STORE, STORE_WITH_MARKUP
from markdown_it import MarkdownIt
from test_diff import NOTES, ORDERS, PAYMENTS, changes


@pytest.fixture
def compare(empty):
    """Runs `diff` between two sets of files, each on top of `common`."""

    def run(common, before, after, *arguments, **options):
        empty.write({f"base/{path}": text for path, text in (common | before).items()})
        empty.write({f"head/{path}": text for path, text in (common | after).items()})
        return empty.run("diff", "head", "--base", "base", *arguments, **options).stdout

    return run


TABLE = {"t.sql": "create table t (a int, b int, s varchar, d date);"}


@pytest.mark.parametrize(
    ("dialect", "before", "after"),
    [
        ("duckdb", "select a from t", "select a from t using sample 10 percent"),
        ("duckdb", "select a from t tablesample (10)", "select a from t tablesample (20)"),
        ("duckdb", "select a from t limit 10", "select a from t limit 10 percent"),
        ("duckdb", "select a from t limit 1", "select a from t limit 1 offset 1"),
        ("duckdb", "select a, b from t", "select b, a from t"),
        ("duckdb", "select cast(s as int) as x from t", "select try_cast(s as int) as x from t"),
        (
            "duckdb",
            "select lag(a) over (order by b) as x from t",
            "select lag(a ignore nulls) over (order by b) as x from t",
        ),
        (
            "duckdb",
            "select sum(a) over (order by b) as x from t",
            "select sum(a) over (order by b rows 1 preceding) as x from t",
        ),
        (
            "duckdb",
            "select sum(a) over (order by b rows 1 preceding) as x from t",
            "select sum(a) over (order by b range 1 preceding) as x from t",
        ),
        (
            "duckdb",
            "select sum(a) over (order by b rows 1 preceding) as x from t",
            "select sum(a) over (order by b rows 1 preceding exclude current row) as x from t",
        ),
        (
            "duckdb",
            "select first(a order by b) as x from t",
            "select first(a order by b nulls first) as x from t",
        ),
        ("duckdb", "select s = 'a' as x from t", "select s collate nocase = 'a' as x from t"),
        ("duckdb", "select s like 'a' as x from t", "select s ilike 'a' as x from t"),
        ("duckdb", "select s like 'a' escape '!' as x from t", "select s like 'a' escape '#' as x from t"),
        ("duckdb", "select d + interval 1 day as x from t", "select d + interval 1 month as x from t"),
        ("duckdb", "select extract(day from d) as x from t", "select extract(year from d) as x from t"),
        (
            "duckdb",
            "select trim(leading 'a' from s) as x from t",
            "select trim(trailing 'a' from s) as x from t",
        ),
        ("duckdb", "select a is true as x from t", "select a is not false as x from t"),
        (
            "duckdb",
            "select a > any (select b from t) as x from t",
            "select a > all (select b from t) as x from t",
        ),
        (
            "duckdb",
            "select a::decimal(9, 1)::double as x from t",
            "select a::decimal(9, 2)::double as x from t",
        ),
        ("duckdb", "select x.a from t x join t y on x.a = y.b", "select y.a from t x join t y on x.a = y.b"),
        ("duckdb", "select a from t group by rollup (a)", "select a from t group by a"),
        ("duckdb", "create view v as select a from t", "create table v as select a from t"),
        ("duckdb", "create table v (a int default 1)", "create table v (a int default 2)"),
        (
            "duckdb",
            "create macro f(x) as x; create macro g(x) as f(x); select g(a) as x from t",
            "create macro f(x) as -x; create macro g(x) as f(x); select g(a) as x from t",
        ),
        (
            "postgres",
            "select a from t order by a fetch first 1 rows only",
            "select a from t order by a fetch first 1 rows with ties",
        ),
        ("postgres", "select a from t", "select a from only t"),
        (
            "postgres",
            "select a between 1 and b as x from t",
            "select a between symmetric 1 and b as x from t",
        ),
        ("postgres", "grant select on t to a", "grant select on t to b"),
        ("snowflake", "select a from t at (offset => -60)", "select a from t at (offset => -120)"),
        ("snowflake", "select dateadd(day, 1, d) as x from t", "select dateadd(month, 1, d) as x from t"),
        ("snowflake", "select parse_json(s):a as x from t", "select parse_json(s):A as x from t"),
        ("bigquery", "select a from t", "select a from t for system_time as of current_timestamp()"),
        ("bigquery", "select div(a, b) as x from t", "select safe.div(a, b) as x from t"),
        ("bigquery", "select [a][offset(1)] as x from t", "select [a][ordinal(1)] as x from t"),
        (
            "bigquery",
            "select cast(d as string format 'YYYY') as x from t",
            "select cast(d as string format 'MM') as x from t",
        ),
        (
            "bigquery",
            "select date_trunc(d, week(monday)) as x from t",
            "select date_trunc(d, week(sunday)) as x from t",
        ),
        ("bigquery", "from t |> select a", "from t |> tablesample system (1 percent) |> select a"),
        ("databricks", "select a from t version as of 1", "select a from t version as of 2"),
    ],
)
def test_small_words_are_changes(compare, dialect, before, after):
    text = compare(
        TABLE, {"m.sql": before}, {"m.sql": after}, "--dialect", dialect, "--fail-on", "change", status=1
    )
    assert "new error" not in text


def model(sql):
    return {NOTES: sql}


PROD = "select {% if target.name == 'prod' %}XX{% else %}1{% endif %} as id"
WIPE = "{% macro wipe() %}delete from {{ this }} where id = XX{% endmacro %}"
METRICS = """
semantic_models:
  - name: paid
    model: ref('orders')
    entities: [{name: order_id, type: primary}]
    measures: [{name: total, agg: XX}]
"""


@pytest.mark.parametrize(
    ("files", "says"),
    [
        (
            model("{{ config(post_hook='delete from {{ this }} where id = XX') }} select 1 as id"),
            "post-hook: ",
        ),
        (
            {"macros/wipe.sql": WIPE, **model("{{ config(pre_hook='{{ wipe() }}') }} select 1 as id")},
            "pre-hook has other code",
        ),
        (
            model("{% call set_sql_header(config) %}set threads = XX;{% endcall %} select 1 as id"),
            "sql_header: ",
        ),
        (
            model("{% do run_query('delete from log where id = XX') %} select 1 as id"),
            "query of its template",
        ),
        (model(PROD), "branches for other targets"),
        (
            {"macros/m.sql": "{% macro m() %}XX{% endmacro %}", **model(PROD.replace("XX", "{{ m() }}"))},
            "branches for other",
        ),
        (model("select {{ XX if target.name == 'prod' else 1 }} as id"), "branches for other targets"),
        ({"macros/m.sql": f"{{% macro m() %}}{PROD}{{% endmacro %}}", **model("{{ m() }}")}, "macro store.m"),
        (model("{{ config(enabled=target.name == 'prod') }} select XX as id"), "disabled for this target"),
        ({"packages.yml": "packages: [{package: acme/loud, version: XX.0.0}]"}, "version: 1.0.0 → 2.0.0"),
        (
            {"dbt_project.yml": STORE["dbt_project.yml"] + "on-run-end: ['delete from log where id = XX']"},
            "on-run-end",
        ),
        ({"models/metrics.yml": METRICS.replace("XX", "sum, expr: total * XX")}, "semantic model paid"),
    ],
)
def test_what_stands_outside_the_query_is_a_change(compare, files, says):
    before, after = ({path: text.replace("XX", digit) for path, text in files.items()} for digit in "12")
    assert says in compare(STORE, before, after)
    laid_out = {path: text.replace("select ", "-- Why.\nSELECT  ") for path, text in before.items()}
    assert compare(STORE, before, laid_out) == "No changes in meaning.\n"


def contract(columns, more=""):
    entry = f"{{name: notes, config: {{materialized: table, contract: {{enforced: true}}{more}}}, columns: [{columns}]}}"
    return {"models/contract.yml": f"models: [{entry}]"}


ID = "{name: id, data_type: integer}"
BOTH = ID + ", {name: shouted, data_type: varchar}"
ONLY_ID = model("select id from {{ ref('stg_payments') }}")


def configured(config, columns="id, note"):
    return model(f"{{{{ config({config}) }}}} select {columns} from {{{{ ref('stg_payments') }}}}")


@pytest.mark.parametrize(
    ("before", "after", "reason"),
    [
        ({}, {"models/new.sql": "select nope from {{ ref('orders') }}"}, "`models/new.sql` has a new error"),
        ({}, {"models/broken.yml": "models: ["}, "`models/broken.yml` has a new error"),
        (contract(BOTH), contract(ID) | ONLY_ID, "its contract names it"),
        (contract(BOTH), {"models/contract.yml": ""}, "others rely on its contract"),
        (
            contract(BOTH.replace("integer", "integer, constraints: [{type: not_null}]")),
            contract(BOTH),
            "not_null constraint on id",
        ),
        (configured("access='public'"), configured("access='public'", "id"), "the model is public"),
        (configured("access='public'"), configured(""), "others rely on its access"),
        (configured("unique_key='note'"), configured("unique_key='note'", "id"), "its `unique_key` names it"),
    ],
)
def test_why_a_change_is_breaking(compare, before, after, reason):
    assert reason in compare(STORE, before, after, status=1)


def test_an_old_error_is_not_breaking_even_in_a_moved_file(store):
    store.edit(NOTES, "(note)", "(nope)").commit().edit(ORDERS, "sum", "max")
    (store.folder / "models/marts").mkdir()
    (store.folder / NOTES).rename(store.folder / "models/marts/notes.sql")
    assert changes(store) == ["redefined orders.total"]


def test_a_column_that_a_star_only_passed_on_may_go(store):
    store.write(model("select * from {{ ref('stg_payments') }}")).commit().edit(PAYMENTS, ", note", "")
    passed, root = store.json("diff", "--base", "main")["changes"]
    assert passed["follows_from"] == {"relation": root["relation"], "column": "note"}


def test_json_has_the_expressions_and_the_new_findings(store):
    store.commit().edit(ORDERS, "order_id, amount", "order_id, (amount + 1) / 2 as amount")
    document = store.edit(NOTES, "upper", "uppr").json("diff", "--base", "main")
    total = next(change for change in document["changes"] if change["column"] == "total")
    assert (total["expression_before"], total["expression_after"]) == ("amount", "(amount + 1) / 2")
    assert document["findings"] == store.findings()


def test_it_names_the_join_the_filter_and_the_grain(store):
    store.commit().edit(
        ORDERS, "from paid", "from paid join {{ ref('notes') }} as n on (n.id = order_id) where amount > 0"
    )
    text = store.edit(ORDERS, "by order_id", "by order_id, shouted").run("diff", "--base", "main").stdout
    for line in (
        "grain: order_id → ",
        "as n on (n.id = order_id)\n",
        "filter added: amount > 0",
        "grouping added: shouted",
    ):
        assert line in text


INCREMENTAL = "materialized='incremental', on_schema_change='{}'"


@pytest.mark.parametrize(
    ("mode", "columns", "reason"),
    [
        ("fail", "id, note, status", "the next run fails"),
        ("ignore", "id, note, status", "does not get the new column"),
        ("ignore", "id", "fails on the column that is gone"),
        ("sync_all_columns", "id, lower(note) as note", "keep their old values"),
        ("sync_all_columns", "id", None),
    ],
)
def test_when_an_incremental_model_needs_a_full_refresh(compare, mode, columns, reason):
    text = compare(STORE, configured(INCREMENTAL.format(mode)), configured(INCREMENTAL.format(mode), columns))
    assert reason in text if reason else "full-refresh" not in text


def test_a_change_upstream_needs_a_full_refresh_and_a_new_watermark_does_not(store):
    watermark = " {% if is_incremental() %} where id > 5 {% endif %}"
    store.write({NOTES: configured(INCREMENTAL.format("fail"), "id, amount")[NOTES] + watermark}).commit()
    assert store.edit(NOTES, "> 5", "> 6").json("diff", "--base", "main")["full_refresh"] == []
    [refresh] = store.edit("dbt_project.yml", "100", "10").json("diff", "--base", "main")["full_refresh"]
    assert refresh["relation"] == "model.store.notes"


@pytest.mark.parametrize(
    ("new", "mildest"), [("lower(note)", "change"), ("uppr(note)", "warning"), ("upper(nope)", "breaking")]
)
def test_each_level_of_fail_on_holds_the_graver_ones(store, new, mildest):
    store.commit().edit(NOTES, "upper(note)", new)
    levels = ["never", "breaking", "warning", "unknown", "change"]
    for level in levels:
        store.run(
            "diff",
            "--base",
            "main",
            "--fail-on",
            level,
            status=int(levels.index(level) >= levels.index(mildest)),
        )


def test_three_dots_mean_the_merge_base(store):
    store.commit().git("branch", "work")
    store.edit(ORDERS, "sum", "max").commit().git("switch", "--quiet", "work")
    assert changes(store) == ["redefined orders.total"]
    assert changes(store, base="main...HEAD") == changes(store, base="main...") == []


def test_a_submodule_at_another_commit_is_unknown(store, program):
    shutil.move(store.folder / "macros", store.folder.parent / "macros")
    library = type(store)(program, store.folder.parent / "macros").commit()
    store.git("init", "--quiet", "--initial-branch=main")
    store.git(
        "-c", "protocol.file.allow=always", "submodule", "--quiet", "add", str(library.folder), "macros"
    )
    assert changes(store.commit()) == []
    type(store)(program, store.folder / "macros").edit("in_units.sql", " / ", " * ").commit()
    assert changes(store) == ["unknown macros"]


def comment(project, **options):
    markdown = project.run("diff", "--base", "main", "--format", "markdown", **options).stdout
    return markdown, ElementTree.fromstring(f"<div>{MarkdownIt().render(markdown)}</div>")


def test_markup_stays_text_in_the_comment(empty):
    _, page = comment(empty.write(STORE_WITH_MARKUP).commit().edit(ORDERS, "sum", "max"))
    assert MARKUP_COLUMN in ["".join(code.itertext()) for code in page.iterfind(".//details//code")]
    _, page = comment(empty.edit(ORDERS, "(amount)", '("<b>@all [x](y) `")'), status=1)
    assert {element.tag for element in page.iter()} <= {
        "div",
        "h3",
        "p",
        "strong",
        "ul",
        "li",
        "code",
        "pre",
        "details",
        "summary",
    }


def test_a_huge_change_fits_in_a_comment(empty):
    def version(word):
        return {
            f"models/{'long_' * 20}{n}.sql": f"select '{word * 90}{n}' as x, nope{word} from {{{{ ref('orders') }}}}"
            for n in range(900)
        }

    markdown, page = comment(empty.write(STORE | version("a")).commit().write(version("b")), status=1)
    assert len(markdown) < 65_536
    assert len(page.findall("ul/li")) < 30


def test_a_new_arm_is_one_change_and_not_one_for_each_column(compare):
    arm = "select id, note from {{ ref('stg_payments') }}"
    text = compare(
        STORE, model(arm), model(f"{arm} union all select order_id, 'x' from {{{{ ref('orders') }}}}")
    )
    assert text.startswith(
        "redefined notes\n          input added: orders\n          set operator added: union all\n"
    )
    assert "1 change, none breaking" in text


def test_another_length_is_a_change_that_breaks_nothing(compare):
    before, after = ({"t.sql": f"create table t (s varchar({size}));"} for size in (10, 20))
    assert "retyped   t.s" in compare({"m.sql": "select s from t"}, before, after, "--dialect", "postgres")


def test_a_test_that_still_binds_makes_no_retyping_breaking(store):
    store.commit().edit(ORDERS, "select order_id, sum", "select order_id::bigint as order_id, sum")
    assert changes(store) == ["retyped orders.order_id"]
