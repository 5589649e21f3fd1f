import json

import pytest
from cli_projects import columns_of

KEPT = "headwater-sources.json"
HEADER = "table_schema,table_name,column_name,data_type\n"
ORDERS = 'shop,orders,id,INTEGER\nshop,orders,total,"DECIMAL(9,2)"\n'
ROWS = [
    {"table_schema": "shop", "table_name": "orders", "column_name": "id", "data_type": "INTEGER"},
    {"table_schema": "shop", "table_name": "orders", "column_name": "total", "data_type": "DECIMAL(9,2)"},
]


@pytest.fixture
def shop(empty):
    return empty.write(
        {
            "dbt_project.yml": "name: store\n",
            "headwater.yml": "dialect: duckdb\n",
            "models/sources.yml": "sources: [{name: shop, tables: [{name: orders}, {name: refunds}]}]",
            "models/totals.sql": "select id, total from {{ source('shop', 'orders') }}",
        }
    )


def take(project, text, *flags):
    return project.write({"export": text}).run("sources", "import", "export", *flags).stdout


def kept(project):
    return (project.folder / KEPT).read_text(encoding="utf-8")


def source_types(project, name="orders"):
    [relation] = [it for it in project.json("lineage")["relations"] if it["id"].endswith(f".{name}")]
    return None if relation["open"] else {name: it["type"] for name, it in columns_of(relation).items()}


def test_the_file_of_version_1(shop):
    take(shop, HEADER + ORDERS)
    assert (
        kept(shop)
        == """{
  "version": 1,
  "dialect": "duckdb",
  "tables": [
    {
      "schema": "shop",
      "name": "orders",
      "read_as": [
        "source.store.shop.orders"
      ],
      "in_order": false,
      "columns": [
        ["id","INTEGER"],
        ["total","DECIMAL(9,2)"]
      ]
    }
  ]
}
"""
    )
    assert shop.run("check").stdout.endswith("100% of column reads verified, 100% of columns typed).\n")


SAVED_AS = {
    "windows": "\ufeff" + (HEADER + ORDERS).replace("\n", "\r\n"),
    "upper_and_shuffled": 'DATA_TYPE,Note,COLUMN_NAME,TABLE_NAME,TABLE_SCHEMA\nINTEGER,"a\nb",id,orders,shop\n"DECIMAL(9,2)",,total,orders,shop',
    "semicolons": "sep=;\ntable_schema;table_name;column_name;data_type\nshop;orders;id;INTEGER\nshop;orders;total;DECIMAL(9,2)\n",
    "tabs": "Table Schema\tTable Name\tColumn Name\tData Type\nshop\torders\tid\tINTEGER\t\nshop\torders\ttotal\tDECIMAL(9,2)\n",
    "titled": "Results, 1 of 1\n\n" + HEADER + ",,,\n" + ORDERS + "\n\n",
    "padded": HEADER + ORDERS.replace("shop,orders,id", " shop ,orders ,id"),
    "twice": (HEADER + ORDERS) * 2,
    "psql": """ table_schema | table_name | column_name |  data_type
--------------+------------+-------------+--------------
 shop         | orders     | id          | INTEGER
 shop         | orders     | total       | DECIMAL(9,2)
(2 rows)
""",
    "json": "\ufeff"
    + json.dumps([{key.upper(): value for key, value in row.items()} for row in ROWS], indent=2),
    "json_lines": "\r\n".join(map(json.dumps, ROWS)),
    "json_under_a_key": json.dumps({"a": ["b"], "select ...": ROWS}),
    "json_of_lists": json.dumps({"columns": list(ROWS[0]), "data": [list(row.values()) for row in ROWS]}),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_any_way_of_saving_gives_the_same_file(shop, way):
    take(shop, HEADER + ORDERS)
    clean = kept(shop)
    (shop.folder / KEPT).unlink()
    take(shop, SAVED_AS[way])
    assert kept(shop) == clean


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("id,total\n1,2\n", "no header with `table_schema`"),
        (ORDERS, "no header with"),
        (HEADER, "lists no columns"),
        ("[]", "lists no columns"),
        ("table_schema,table_name,column_name\nshop,orders,id\n", "lacks the column `data_type`"),
        ('[{"table_name": "orders", "column_name": "id"}]', "lacks the columns `table_schema`, `data_type`"),
        (HEADER + ORDERS.replace('"', ""), "more fields than its header on line 3"),
        (HEADER + "shop,orders,id,INTEGER\nshop,ord", "fewer fields than its header on line 3"),
        (HEADER + ORDERS[:-3], "quote that is not closed on line 3"),
        (json.dumps(ROWS, indent=1)[:-4], "not valid JSON on line 12"),
        ("[1, 2]", "no list of columns"),
        ('{"nodes": {}, "sources": {"source.store.shop.orders": {"columns": {}}}}', "is not a catalog"),
        ((HEADER + ORDERS).encode("utf-16"), "not valid UTF-8"),
        (HEADER + "crm,deals,id,INTEGER\n", "none of the project's sources"),
    ],
)
def test_a_bad_export_is_explained_and_loses_nothing(shop, text, cause):
    take(shop, HEADER + ORDERS)
    before = kept(shop)
    assert cause in shop.write({"export": text}).refusal("sources", "import", "export")
    assert kept(shop) == before


def test_it_says_what_changed_and_a_partial_export_keeps_the_rest(shop):
    assert "shop.refunds  the export has no shop.refunds\n" in take(shop, HEADER + ORDERS)
    report = take(shop, HEADER + "shop,refunds,id,INTEGER\n")
    assert "shop.refunds, 1 column, new" in report
    assert "it keeps the columns of the last import" in report
    assert source_types(shop) == {"id": "INTEGER", "total": "DECIMAL(9,2)"}

    report = take(shop, HEADER + "shop,orders,id,BIGINT\nshop,orders,cents,INTEGER\n")
    assert "    changed id from INTEGER to BIGINT\n    added cents INTEGER\n    removed total\n" in report
    assert take(shop, HEADER + "shop,orders,cents,INTEGER\nshop,orders,id,BIGINT\n").endswith(
        "nothing changed.\n"
    )
    assert list(source_types(shop)) == ["id", "cents"]


def test_a_new_import_shows_what_the_warehouse_broke(shop):
    shop.edit("models/sources.yml", "name: orders", "name: orders, columns: [{name: total}]")
    take(shop, HEADER + ORDERS)
    shop.commit()
    take(shop, HEADER + "shop,orders,id,INTEGER\n")
    assert [(it["file"], it["rule"], it["severity"]) for it in shop.findings()] == [
        ("models/sources.yml", "stale-yaml-column", "warning"),
        ("models/totals.sql", "unknown-column", "error"),
    ]
    assert "sources import" in shop.findings()[1]["help"]
    assert "orders.total" in shop.run("diff", "--base", "main", status=1).stdout
    for flag in ("--base", "--changed-since"):
        assert "no column `total`" in shop.run("check", flag, "main", status=1).stdout


def test_a_table_that_a_limit_cut_short_is_not_closed(shop):
    header = HEADER.replace("\n", ",column_count\n")
    report = take(shop, header + "shop,refunds,id,INTEGER,1\nshop,orders,id,INTEGER,2\n")
    assert "only 1 of its 2 columns" in report
    assert source_types(shop) is None


@pytest.mark.parametrize(
    ("tables", "orders"),
    [
        (["SHOP.ORDERS"], "SHOP.ORDERS"),
        (["shop.Orders", "shop.orders"], "shop.orders"),
        (["landing.orders"], None),  # It may be the other source's.
        (["landing.orders", "crm.orders"], "landing.orders"),
        (["prod_shop.orders", "prod_crm.orders"], "prod_shop.orders"),
        (["prod_shop.orders", "dev_shop.orders"], None),
        (["crm.orders"], None),
        (["shop.refunds", "legacy.orders", "crm.orders"], None),  # Its own schema is there, and lacks it.
    ],
)
def test_another_schema_is_matched_only_beyond_doubt(shop, tables, orders):
    shop.write({"models/crm.yml": "sources: [{name: crm, tables: [{name: orders}, {name: deals}]}]"})
    rows = [f"{table.replace('.', ',')},{table},INTEGER\n" for table in tables]
    take(shop, HEADER + "".join(rows) + "prod_crm,deals,id,INTEGER\n")
    assert source_types(shop, "shop.orders") == (orders and {orders: "INTEGER"})


def test_databases_are_told_apart(shop):
    sources = [
        {"name": name, "database": name, "schema": "shop", "tables": [{"name": "orders"}]}
        for name in ("eu", "us")
    ]
    shop.write(
        {"models/sources.yml": json.dumps({"sources": sources}), "models/totals.sql": "select 1 as one"}
    )
    take(shop, "table_catalog," + HEADER + "us,shop,orders,dollars,INTEGER\n")
    assert [source_types(shop, f"{name}.orders") for name in ("eu", "us")] == [None, {"dollars": "INTEGER"}]


def test_an_import_holds_under_another_target_but_not_for_another_table(shop):
    shop.edit("models/sources.yml", "name: shop,", """name: shop, schema: "shop_{{ target.name }}",""")
    take(shop, HEADER + ORDERS.replace("shop", "shop_prod"), "--target", "prod")
    assert source_types(shop)
    shop.edit("models/sources.yml", "name: orders", "name: orders, identifier: orders_v2")
    assert source_types(shop) is None


def test_under_another_dialect_the_names_stay_and_the_types_go(shop):
    take(shop, HEADER + ORDERS)
    shop.write({"headwater.yml": "dialect: snowflake"})
    assert source_types(shop) == {"id": None, "total": None}
    assert "holds the types of duckdb" in shop.refusal("sources", "import", "export")


SIZES = "data_type,character_maximum_length,numeric_precision,numeric_scale,datetime_precision,full_data_type"


@pytest.mark.parametrize(
    ("dialect", "types"),
    [
        ("snowflake", {"TEXT,20,,,,": "VARCHAR(20)", "NUMBER,,9,2,,": "NUMBER(9,2)", "NUMBER,,,,,": "NUMBER", "FLOAT,,,,,": "FLOAT",
                       "TIMESTAMP_NTZ,null,null,null,3,": "TIMESTAMP_NTZ(3)", "ARRAY,,,,,": "ARRAY", "OBJECT,,,,,": "OBJECT"}),
        ("redshift", {"character varying,256,,,,": "character varying(256)", "integer,,32,0,,": "integer",
                      "numeric,,18,4,,": "numeric(18,4)", "double,,,,,": "double precision", "super,,,,,": "super"}),
        ("databricks", {'DECIMAL,,9,2,,"decimal(9,2)"': "decimal(9,2)", "LONG,,,,,": "bigint", "ARRAY,,,,,": None,
                        'STRUCT,,,,,"struct<a:int,b:array<string>>"': "struct<a:int,b:array<string>>"}),
        ("bigquery", {'"ARRAY<STRUCT<a INT64 NOT NULL, b STRING(10)>>",,,,,': "ARRAY<STRUCT<a INT64, b STRING>>",
                      '"NUMERIC(10, 2)",,,,,': "NUMERIC", "FLOAT,,,,,": "FLOAT64", "RECORD,,,,,": None}),
        ("trino", {"timestamp(3) with time zone,,,,,": "timestamp(3) with time zone", "varchar,,,,,": "varchar",
                   '"array(row(""a b"" integer, c date))",,,,,': 'array(row("a b" integer, c date))'}),
    ],
)  # fmt: skip
def test_each_information_schema_spells_types_in_its_own_way(shop, dialect, types):
    shop.write({"headwater.yml": f"dialect: {dialect}"})
    rows = [f"shop,orders,c{index},{written}\n" for index, written in enumerate(types)]
    take(shop, f"table_schema,table_name,column_name,{SIZES}\n" + "".join(rows))
    assert list(source_types(shop).values()) == list(types.values())


def test_bigquery_has_fields_hidden_columns_and_wildcards(shop):
    shop.write({"headwater.yml": "dialect: bigquery"}).edit(
        "models/sources.yml", "name: orders", "name: orders, identifier: orders_*"
    )
    take(
        shop,
        HEADER.replace("\n", ",field_path,is_hidden\n")
        + "shop,orders_2023,old,DATE,old,NO\nshop,orders_2023,_PARTITIONTIME,TIMESTAMP,_PARTITIONTIME,YES\n"
        + "shop,orders_2024,place,STRUCT<town STRING>,place,NO\nshop,orders_2024,place,STRING,place.town,NO\n",
    )
    assert source_types(shop) == {"place": "STRUCT<town STRING>", "old": "DATE"}


def test_a_catalog_says_which_source_a_table_is(shop):
    columns = {
        name: {"name": name, "type": "INTEGER", "index": index}
        for name, index in [("a", 2), ("b", 1), ("b.c", 3)]
    }
    table = {"metadata": {"database": "x", "schema": "y", "name": "ORDERS"}, "columns": columns}
    take(shop, json.dumps({"nodes": {}, "sources": {"source.store.shop.orders": table}}))
    assert list(source_types(shop)) == ["b", "a"]


def test_a_name_in_mixed_case_needs_its_quotes(shop):
    shop.write({"headwater.yml": "dialect: postgres"})
    take(shop, HEADER + "shop,orders,ID,integer\nshop,orders,Total,integer\n")
    assert [it["message"] for it in shop.findings()] == ["no column `total` in scope"]


def test_a_plain_project_imports_the_tables_that_it_reads(empty):
    empty.write({"headwater.yml": "dialect: duckdb", "totals.sql": "select id, totl from shop.orders"})
    take(empty, HEADER + ORDERS)
    assert [it["help"] for it in empty.findings()] == ["did you mean `total`?"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<<<<<<< HEAD\n", "is not valid JSON"),
        ('{"version": 2}', "has version 2"),
        ('{"version": 1}', "is not what"),
    ],
)
def test_a_broken_file_is_an_error_of_its_own_and_is_not_replaced(shop, text, cause):
    shop.write({KEPT: text, "export": HEADER + ORDERS})
    [finding] = shop.findings()
    assert (finding["file"], finding["severity"]) == (KEPT, "error")
    assert cause in finding["message"]
    assert cause in shop.refusal("sources", "import", "export")
    assert kept(shop) == text
