import pytest

# The columns of each view, by its vendor's reference. No engine that we can run has these two.
VIEWS = {
    "snowflake": """create table raw.information_schema.columns (table_catalog varchar, table_schema varchar, table_name varchar,
        column_name varchar, ordinal_position number, is_nullable varchar, data_type varchar, character_maximum_length number,
        numeric_precision number, numeric_scale number, datetime_precision number)""",
    "redshift": """create table svv_all_columns (database_name varchar, schema_name varchar, table_name varchar,
        column_name varchar, ordinal_position integer, is_nullable varchar, data_type varchar, character_maximum_length integer,
        numeric_precision integer, numeric_scale integer)""",
}


def query(project, dialect, sources, *flags):
    project.write(
        {
            "dbt_project.yml": "name: store",
            "models/s.yml": f"sources: {sources}",
            "models/a.sql": "select 1 as a",
        }
    )
    return project.run("sources", "query", "--dialect", dialect, *flags)


@pytest.mark.parametrize("dialect", VIEWS)
def test_it_reads_only_what_the_view_has(empty, dialect):
    text = query(empty, dialect, "[{name: shop, database: raw, tables: [{name: orders}]}]").stdout
    empty.write({"plain/view.sql": VIEWS[dialect], "plain/listed.sql": text})
    (empty.folder / "dbt_project.yml").unlink()
    result = empty.json("check", "plain", "--dialect", dialect)
    assert result["diagnostics"] == []
    assert result["summary"]["verified_column_reads"] == result["summary"]["column_reads"] > 10


def test_snowflake_asks_each_database_by_the_stored_names(empty):
    text = query(
        empty,
        "snowflake",
        """[{name: shop, database: raw, tables: [{name: orders}, {name: Refunds, quoting: {identifier: true}}]},
            {name: crm, tables: [{name: deals, identifier: '"deal list"'}]}]""",
    ).stdout
    assert (
        """from "RAW".information_schema.columns\nwhere (table_schema = 'SHOP' and table_name in ('ORDERS', 'Refunds'))"""
        in text
    )
    assert (
        "from information_schema.columns\nwhere (table_schema = 'CRM' and table_name in ('deal list'))\nunion all"
        in text
    )


@pytest.mark.parametrize(
    ("dialect", "literal"),
    [
        ("duckdb", r"'a''b\'"),
        ("postgres", r"'a''b\'"),
        ("trino", r"'a''b\'"),
        ("snowflake", r"'A''B\\'"),
        ("redshift", r"'a''b\\'"),
        ("bigquery", r"'a\'b\\'"),
        ("databricks", r"'a\'b\\'"),
    ],
)
def test_a_name_stays_text(empty, dialect, literal):
    assert (
        f"in ({literal})"
        in query(empty, dialect, r"[{name: s, tables: [{name: t, identifier: a'b\}]}]").stdout
    )


def test_what_is_not_known_is_searched_for_or_left_out(empty):
    sources = """[{name: shop, schema: "{{ env_var('SCHEMA') }}", tables: [{name: orders}]}, {name: crm, tables: [{name: deals}]}]"""
    assert "where (lower(table_name) in ('orders'))" in query(empty, "duckdb", sources).stdout
    result = query(empty, "bigquery", sources)
    assert "orders" not in result.stdout
    assert "`shop.orders` is left out, since its dataset is not known" in result.stderr


def test_a_selection_narrows_it(empty):
    text = query(
        empty,
        "trino",
        "[{name: shop, tables: [{name: a}]}, {name: crm, tables: [{name: b}]}]",
        "-s",
        "source:crm",
    ).stdout
    assert "'crm'" in text
    assert "'shop'" not in text


def test_a_plain_project_has_the_tables_that_it_does_not_create(empty):
    empty.write(
        {
            "a.sql": "select 1 as n from raw.orders, visits, b, information_schema.tables",
            "b.sql": "select 1 as m",
        }
    )
    assert (
        "where (lower(table_name) in ('visits'))\n  or (lower(table_schema) = 'raw' and lower(table_name) in ('orders'))\norder"
        in empty.run("sources", "query", "--dialect", "duckdb").stdout
    )


def test_a_project_without_sources_says_so(empty):
    assert "no sources" in empty.write({"a.sql": "select 1 as n"}).refusal(
        "sources", "query", "--dialect", "duckdb"
    )
