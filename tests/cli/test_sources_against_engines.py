"""The whole way from `sources query` through a real engine and its own export to `sources import`."""

import duckdb
import pytest
from cli_projects import by_name, columns_of

from tools.catalogs.postgres_server import start_postgres

DUCKDB_TYPES = """boolean; tinyint; smallint; integer; bigint; hugeint; utinyint; usmallint; uinteger; ubigint; uhugeint; bignum;
    decimal; decimal(9,2); float; double; varchar; varchar(20); blob; bit; date; time; time_ns; timetz; timestamp; timestamptz;
    timestamp_s; timestamp_ms; timestamp_ns; interval; uuid; json; variant; geometry; integer[]; varchar[][]; double[3];
    map(varchar, decimal(9,2)); struct(a integer, "b c" varchar[]); struct("order" integer, inner_one struct(x date))[]"""
POSTGRES_TYPES = """boolean; smallint; integer; bigint; serial; numeric; numeric(9,2); numeric(5); real; double precision; money;
    text; varchar; varchar(20); char; char(4); name; bytea; date; time; time(2); timetz; timestamp; timestamp(0);
    timestamptz; timestamptz(3); interval; uuid; json; jsonb; jsonpath; xml; bit(3); varbit(5); inet; cidr; macaddr; macaddr8;
    tsvector; tsquery; int4range; int8range; numrange; daterange; tsrange; tstzrange; int4multirange; datemultirange; point; lseg;
    line; path; box; polygon; circle; oid; regclass; pg_lsn; integer[]; text[][]; timestamptz[]"""

SOURCES = """
sources:
  - {name: raw, schema: landing, tables: [{name: everything}, {name: a_view}, {name: odd, identifier: "it's Ödd"}]}
  - {name: more, %s tables: [{name: everything}]}
"""


def table_of(types):
    return ", ".join(f"c{index} {spelling}" for index, spelling in enumerate(types.split(";")))


def project_for(empty, dialect, other_place):
    return empty.write(
        {
            "dbt_project.yml": "name: store\n",
            "headwater.yml": f"dialect: {dialect}\n",
            "models/sources.yml": SOURCES % other_place,
            "models/wide.sql": "select * from {{ source('raw', 'everything') }}",
            "models/seen.sql": "select * from {{ source('raw', 'a_view') }}",
            "models/other.sql": "select * from {{ source('more', 'everything') }}",
            "models/odd.sql": "select * from {{ source('raw', 'odd') }}",
        }
    )


def types_of(project, model):
    relations = [it for it in project.json("lineage")["relations"] if it["kind"] == "model"]
    return {name: it["type"] for name, it in columns_of(by_name({"relations": relations})[model]).items()}


def assert_catches_a_typo(project):
    project.write({"models/typo.sql": "select c1, cc2 from {{ source('raw', 'everything') }}"})
    assert [(it["rule"], it["severity"]) for it in project.findings()] == [("unknown-column", "error")]


def test_duckdb(empty):
    project = project_for(empty, "duckdb", "database: second,")
    connection = duckdb.connect()
    connection.execute(f"""
        attach ':memory:' as second; create schema landing; create schema more; create schema second.more;
        create table landing.everything ({table_of(DUCKDB_TYPES)});
        create view landing.a_view as select 1.5 as "Mixed Case";
        create table landing."it's Ödd" (id integer not null);
        create table second.more.everything (wanted date);
        create table more.everything (unwanted date);
        create table landing.no_source (id integer)""")
    query = project.run("sources", "query").stdout
    assert {row[:3] for row in connection.execute(query).fetchall()} == {
        ("memory", "landing", "everything"),
        ("memory", "landing", "a_view"),
        ("memory", "landing", "it's Ödd"),
        ("second", "more", "everything"),
    }

    kept = set()
    for options in ("format csv", "format csv, delimiter '\t'", "format json", "format json, array true"):
        connection.execute(f"copy ({query}) to '{project.folder}/export' ({options})")
        assert "Imported 4 of 4 sources" in project.run("sources", "import", "export").stdout
        kept.add((project.folder / "headwater-sources.json").read_text(encoding="utf-8"))
    assert len(kept) == 1

    described = connection.execute("describe landing.everything").fetchall()
    assert list(types_of(project, "wide").items()) == [row[:2] for row in described]
    assert types_of(project, "seen") == {"Mixed Case": "DECIMAL(2,1)"}
    assert types_of(project, "other") == {"wanted": "DATE"}
    assert types_of(project, "odd") == {"id": "INTEGER"}
    assert_catches_a_typo(project)


@pytest.fixture(scope="module")
def postgres():
    with start_postgres() as connection:
        connection.execute(f"""
            create schema landing; create schema more; create domain price as numeric(7,3);
            create table landing.everything (dropped integer, {table_of(POSTGRES_TYPES)});
            alter table landing.everything drop column dropped;
            create materialized view landing.a_view as select 1::price as "Mixed Case", array['a']::varchar(3)[] as codes;
            create table landing."it's Ödd" (id integer primary key);
            create table more.everything (wanted date);
            create table landing.no_source (id integer)""")
        yield connection


def save(connection, query, project):
    with connection.cursor().copy(f"copy ({query}) to stdout with (format csv, header)") as copy:
        project.write({"export.csv": b"".join(copy)})


def postgres_types(connection):
    return connection.execute("""
        select attname, format_type(atttypid, atttypmod) from pg_attribute
        where attrelid = 'landing.everything'::regclass and attnum > 0 and not attisdropped order by attnum""").fetchall()


def test_postgres(empty, postgres):
    project = project_for(empty, "postgres", "")
    query = project.run("sources", "query").stdout
    assert len({row[:3] for row in postgres.execute(query)}) == 4
    save(postgres, query, project)
    assert "Imported 4 of 4 sources" in project.run("sources", "import", "export.csv").stdout

    assert list(types_of(project, "wide").items()) == postgres_types(postgres)
    assert types_of(project, "seen") == {"Mixed Case": "numeric(7,3)", "codes": "character varying(3)[]"}
    assert_catches_a_typo(project)


def test_all_of_the_standard_view_of_postgres(empty, postgres):
    project = project_for(empty, "postgres", "")
    save(postgres, "select * from information_schema.columns", project)
    project.run("sources", "import", "export.csv")
    assert list(types_of(project, "wide").items()) == postgres_types(postgres)


CSV_FILES = {
    "plain": "id,Full Name,joined\n1,Ann,2024-01-01\n",
    "saved_on_windows": "\ufeffid;name\r\n1;Ann\r\n\r\n2;Bo\r\n",
    "tabs": "id\tname\n1\tAnn, B.\n",
    "all_text": "name,town\nAnn,Oslo\n",
    "quoted": '"id","a ""b"""\n1,"two\nlines"\n',
    "padded": "id, name\n1, Ann\n",
    "only_a_header": "id,name\n",
    "no_header": "1,Ann\n2,Bo\n",
    "titled": "Members\nid,name\n1,Ann\n",
    "titled_with_commas": "Members,,\nid,name,town\n1,Ann,Oslo\n",
    "repeated": "id,id\n1,2\n",
    "ragged": "Club,2024\nid,name,town\n1,Ann,Oslo\n",
}
CSV_READERS = [
    "'{}'",
    "read_csv('{}')",
    "read_csv_auto('{}', header = true, all_varchar := true)",
    "read_csv('{}', header = false)",
    "read_csv('{}', normalize_names = true)",
    "read_csv('{}', filename = true)",
    "read_csv('{}', delim = '|')",
]


def test_a_csv_file_is_closed_only_with_the_columns_that_duckdb_finds(empty):
    queries = {
        f"{name}_{index}": f"select * from {reader.format(f'data/{name}.csv')}"
        for name in CSV_FILES
        for index, reader in enumerate(CSV_READERS)
    }
    empty.write({f"data/{name}.csv": text for name, text in CSV_FILES.items()})
    empty.write({f"{name}.sql": query for name, query in queries.items()})
    closed = {
        name: it
        for name, it in by_name(empty.json("lineage", "--dialect", "duckdb")).items()
        if not it["open"]
    }
    assert len(closed) == 7 * 3

    connection = duckdb.connect(config={"file_search_path": str(empty.folder)})
    for name, relation in closed.items():
        assert list(columns_of(relation)) == connection.sql(queries[name]).columns, name
