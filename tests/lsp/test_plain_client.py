"""A client that declares none of the optional forms gets the ones that every client takes."""

import pytest
from lsprotocol import types

NEW = "models/new.sql"


@pytest.fixture
def editor(new_editor):
    hover = types.HoverClientCapabilities(content_format=[types.MarkupKind.PlainText])
    return new_editor.start(text_document=types.TextDocumentClientCapabilities(hover=hover))


def test_hover_is_plain_text(editor):
    contents = editor.ask("hover", "models/stg_orders.sql", "as |order_id")["contents"]
    assert contents == {
        "kind": "plaintext",
        "value": "order_id INTEGER not null\n\nThe order's <b>number</b>.\n\nFrom raw.orders.id",
    }


def test_symbols_are_flat(editor):
    editor.open(NEW, "with t as (select 1 as a) select a from t")
    symbols = editor.request("textDocument/documentSymbol", {"textDocument": {"uri": editor.uri(NEW)}})
    assert [(symbol["name"], symbol["containerName"]) for symbol in symbols] == [
        ("t", ""),
        ("a", "t"),
        ("a", ""),
    ]


def test_parameters_are_named_by_their_text(editor):
    editor.open(NEW, "select {{ to_dollars() }}")
    (signature,) = editor.ask("signatureHelp", NEW, "to_dollars(|")["signatures"]
    assert [parameter["label"] for parameter in signature["parameters"]] == ["cents", "scale=2"]


def test_a_code_action_is_a_command_that_the_server_carries_out(editor):
    editor.open(NEW, "select amont from {{ ref('orders') }}")
    at = editor.at(NEW, "amo|nt")
    params = {**at, "range": {"start": at["position"], "end": at["position"]}, "context": {"diagnostics": []}}
    command = editor.request("textDocument/codeAction", params)[0]
    assert command["command"] in editor.capabilities.execute_command_provider.commands
    editor.request("workspace/executeCommand", {key: command[key] for key in ("command", "arguments")})
    editor.until(lambda: editor.applied)
    assert editor.edited(editor.applied[0]) == {NEW: "select amount from {{ ref('orders') }}"}


def test_a_lone_carriage_return_ends_a_line(editor):
    editor.open(NEW, "select\ramont\rfrom {{ ref('orders') }}")
    change = {
        "range": {"start": {"line": 1, "character": 3}, "end": {"line": 1, "character": 3}},
        "text": "u",
    }
    editor.versions[NEW] += 1
    document = {"uri": editor.uri(NEW), "version": editor.versions[NEW]}
    editor.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})
    editor.settle(NEW)
    assert editor.diagnostics() == {}
