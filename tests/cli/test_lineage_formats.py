import html
import json
import re
import subprocess
from xml.etree import ElementTree

import jsonschema
import pytest
from cli_projects import MARKUP, MARKUP_COLUMN, ROOT, STORE_WITH_MARKUP, by_name, columns_of
from openlineage.client.event_v2 import InputDataset, Job, JobEvent, OutputDataset
from openlineage.client.facet_v2 import column_lineage_dataset, schema_dataset
from openlineage.client.serde import Serde

SCHEMA = json.loads((ROOT / "docs/lineage.schema.json").read_text(encoding="utf-8"))
PAYMENTS = "model.store.stg_payments"


def keys_in(value):
    if isinstance(value, dict):
        return set(value).union(*map(keys_in, value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


def assert_valid(document):
    """By the schema, with no member that the schema fails to describe, and with no edge that leads nowhere."""
    jsonschema.validate(document, SCHEMA)
    assert keys_in(document) <= keys_in(SCHEMA)
    columns = {relation["id"]: columns_of(relation) for relation in document["relations"]}
    for node in document["relations"] + document["consumers"]:
        assert set(node["depends_on"]) <= set(columns)
        sources = [source for column in node.get("columns", []) for source in column["sources"]]
        for edge in sources + node.get("influences", []) + node.get("reads", []):
            assert edge["column"] in columns[edge["relation"]]


@pytest.mark.parametrize(
    "command",
    [
        "lineage",
        "lineage -s orders",
        "lineage ../plain --dialect postgres",
        "lineage ../mistakes",
        "trace orders.revenue",
    ],
)
def test_documents_follow_the_schema(shop, command):
    document = shop.json(*command.split())
    assert len(document["relations"]) > 3
    assert_valid(document)


def test_a_column_has_its_sources_place_and_description(store):
    document = store.json("lineage")
    orders = by_name(document)["orders"]
    assert columns_of(orders)["total"] == {
        "name": "total",
        "type": "DOUBLE",
        "nullable": True,
        "description": "What was paid.",
        "expression": "sum(amount)",
        "position": {"line": 4, "column": 33},
        "sources": [{"relation": PAYMENTS, "column": "amount", "via": "aggregation"}],
    }
    assert columns_of(orders)["order_id"]["nullable"] is False
    assert [(edge["column"], edge["via"]) for edge in orders["influences"]] == [
        ("order_id", "group_by"),
        ("status", "filter"),
    ]
    [test] = document["consumers"]
    assert (test["kind"], test["reads"]) == (
        "test",
        [{"relation": "model.store.orders", "column": "order_id"}],
    )


def test_open_relations_gain_the_columns_that_are_read_from_them(empty):
    empty.write(
        {"a.sql": "select * from raw", "b.sql": "select a.x.city, y from a join other on a.k = other.k"}
    )
    document = empty.json("lineage", "--dialect", "duckdb")
    assert_valid(document)
    relations = by_name(document)
    raw = relations["raw"]
    assert (raw["kind"], raw["open"], raw["file"]) == ("table", True, None)
    assert columns_of(raw)["x"]["assumed"]
    assert columns_of(relations["a"])["x"]["sources"] == [
        {"relation": raw["id"], "column": "x", "via": "identity"}
    ]
    city, y = relations["b"]["columns"]
    assert [(source["column"], source["field"]) for source in city["sources"]] == [("x", "city")]
    assert [source["certain"] for source in y["sources"]] == [False, False]


def test_a_selection_keeps_a_rim_of_what_it_reads(store):
    relations = by_name(store.json("lineage", "--select", "revenue"))
    assert set(relations) == {"orders", "revenue"}
    assert relations["orders"]["selected"] is False
    assert [(column["name"], column["sources"]) for column in relations["orders"]["columns"]] == [
        ("total", [])
    ]


def test_markup_stays_text_in_json(empty):
    odd = by_name(empty.write(STORE_WITH_MARKUP).json("lineage"))["odd"]
    assert (odd["description"], list(columns_of(odd))) == (MARKUP, [MARKUP_COLUMN])


def load_event(event):
    """Builds the event anew from the OpenLineage client's own classes, which know the schemas' URLs."""
    lineage = column_lineage_dataset

    def input_fields(fields):
        return [
            lineage.InputField(
                **field
                | {"transformations": [lineage.Transformation(**how) for how in field["transformations"]]}
            )
            for field in fields
        ]

    [output] = event["outputs"]
    schema, columns = output["facets"]["schema"], output["facets"]["columnLineage"]
    facets = {
        "schema": schema_dataset.SchemaDatasetFacet(
            fields=[schema_dataset.SchemaDatasetFacetFields(**field) for field in schema["fields"]],
            producer=schema["_producer"],
        ),
        "columnLineage": lineage.ColumnLineageDatasetFacet(
            fields={
                name: lineage.Fields(input_fields(field["inputFields"]))
                for name, field in columns["fields"].items()
            },
            dataset=input_fields(columns["dataset"]),
            producer=columns["_producer"],
        ),
    }
    return JobEvent(
        eventTime=event["eventTime"],
        producer=event["producer"],
        job=Job(**event["job"]),
        inputs=[InputDataset(**dataset) for dataset in event["inputs"]],
        outputs=[OutputDataset(**output | {"facets": facets})],
    )


def without_empty(value):
    if isinstance(value, dict):
        return {key: without_empty(member) for key, member in value.items() if member not in ([], {})}
    return [without_empty(item) for item in value] if isinstance(value, list) else value


def test_the_openlineage_client_writes_the_same_events(shop):
    events = [json.loads(line) for line in shop.run("lineage", "--format", "openlineage").stdout.splitlines()]
    assert len(events) == shop.json("check")["summary"]["models"]
    for event in events:
        assert without_empty(Serde.to_dict(load_event(event))) == without_empty(event)


def test_openlineage_tells_direct_from_indirect(store):
    arguments = ["--format", "openlineage", "--namespace", "duckdb://store", "--select", "orders"]
    event = load_event(
        json.loads(store.run("lineage", *arguments, variables={"SOURCE_DATE_EPOCH": "86400"}).stdout)
    )
    facet = event.outputs[0].facets["columnLineage"]
    [amount] = facet.fields["total"].inputFields
    assert event.eventTime == "1970-01-02T00:00:00Z"
    assert (amount.namespace, amount.name, amount.field) == (
        "duckdb://store",
        "store.main.stg_payments",
        "amount",
    )
    assert [
        (how.type, how.subtype) for field in [amount, *facet.dataset] for how in field.transformations
    ] == [
        ("DIRECT", "AGGREGATION"),
        ("INDIRECT", "GROUP_BY"),
        ("INDIRECT", "FILTER"),
    ]


def test_graphviz_draws_the_dot_with_markup_as_text(empty, system_tool):
    source = empty.write(STORE_WITH_MARKUP).run("lineage", "--format", "dot").stdout
    drawn = subprocess.run(
        [system_tool("dot"), "-Tsvg"], input=source, capture_output=True, text=True, check=True
    )
    svg = ElementTree.fromstring(drawn.stdout)
    assert {"orders", "total", "filter", MARKUP_COLUMN} <= {text.text for text in svg.iterfind(".//{*}text")}
    assert len(svg.findall(".//{*}g[@class='edge']")) == source.count(" -> ") == 13


def test_mermaid_has_only_plain_characters_in_its_labels(empty):
    source = empty.write(STORE_WITH_MARKUP).run("lineage", "--format", "mermaid").stdout
    labels = re.findall(r'\["([\w .,#;-]*)"\]$', source, re.MULTILINE)
    assert len(labels) == source.count('["')
    assert MARKUP_COLUMN in [html.unescape(label.replace("#", "&#")) for label in labels]


def test_a_diagram_of_relations(store):
    assert store.run("lineage", "--format", "mermaid", "--level", "relation", "-s", "revenue").stdout == (
        'flowchart LR\n  r0["orders"]\n  r1["revenue"]\n  r0 --> r1\n'
    )


def events(project, *arguments):
    return [
        json.loads(line)
        for line in project.run("lineage", "--format", "openlineage", *arguments).stdout.splitlines()
    ]


@pytest.mark.parametrize(
    ("output", "namespace"),
    [
        ("type: postgres, host: db.example, port: 5433, dbname: d", "postgres://db.example:5433"),
        ("type: snowflake, account: org-one, database: d", "snowflake://org-one"),
        ("type: bigquery, project: d", "bigquery"),
        ("type: duckdb, path: shop.duckdb", "duckdb://shop.duckdb"),
        ("type: duckdb, path: 'md:d?motherduck_token=secret'", "duckdb"),
    ],
)
def test_datasets_are_in_the_namespace_of_the_target(store, output, namespace):
    store.write({"profiles.yml": f"store: {{target: dev, outputs: {{dev: {{{output}, schema: s}}}}}}"})
    event = events(store)[0]
    assert (event["job"]["namespace"], event["outputs"][0]["namespace"]) == ("store", namespace)
    assert events(store, "--job-namespace", "nightly")[0]["job"]["namespace"] == "nightly"


def test_an_ephemeral_model_is_folded_into_its_readers(store):
    store.edit("models/orders.sql", "with", "{{ config(materialized='ephemeral') }} with")
    [event] = events(store, "--select", "orders", "revenue")
    facet = event["outputs"][0]["facets"]["columnLineage"]
    assert [dataset["name"] for dataset in event["inputs"]] == ["store.main.stg_payments"]
    assert [field["field"] for field in facet["fields"]["revenue"]["inputFields"]] == ["amount"]
    assert {field["field"] for field in facet["dataset"]} == {"order_id", "status"}
