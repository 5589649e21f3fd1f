"""`headwater mcp`, with the protocol's own SDK as the client."""

import json
from contextlib import ExitStack

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

NO_TOTAL = "select order_id, 1 as one from {{ ref('stg_payments') }} group by 1"


class Agent:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def ask(self, tool, fails=False, **arguments):
        result = self.portal.call(self.client.call_tool, tool, arguments)
        assert result.is_error == fails, result.content
        return result.content[0].text


@pytest.fixture
def agent(store):
    server = StdioServerParameters(
        command=str(store.program), args=["mcp"], cwd=store.folder, env=store.options()["env"]
    )
    with ExitStack() as stack:
        portal = stack.enter_context(start_blocking_portal())
        yield Agent(portal, stack.enter_context(portal.wrap_async_context_manager(Client(server))))


def test_the_tools_say_that_they_only_read(agent):
    tools = agent.portal.call(agent.client.list_tools).tools
    assert [tool.name for tool in tools] == ["search", "describe", "check", "trace", "impact", "rename"]
    assert all(tool.annotations.read_only_hint for tool in tools)


def test_search_takes_words_in_any_order_and_puts_names_first(agent):
    assert agent.ask("search", query="ORDERS").splitlines() == ["orders  model"]
    assert agent.ask("search", query="id stg").splitlines() == [
        "stg_payments.id  INTEGER",
        "stg_payments.order_id  INTEGER",
    ]
    assert agent.ask("search", query="paid") == "orders.total  DOUBLE  What was paid.\n"


def test_describe_and_trace_answer_as_the_commands_do(agent, store):
    assert agent.ask("describe", name="orders") == store.run("describe", "orders").stdout
    expected = store.run("trace", "orders.total", "--upstream", "--depth", "1").stdout
    assert agent.ask("trace", name="orders.total", direction="upstream", depth=1) == expected


def test_nothing_that_is_tried_is_written_or_remembered(agent, store):
    before = store.files()
    assert "sql:1:8: error[unknown-column]" in agent.ask("check", sql="select totl from {{ ref('orders') }}")
    assert agent.ask("check", sql="select total from {{ ref('orders') }}").endswith("Columns: total DOUBLE\n")
    assert "models/revenue.sql:1:12: error" in agent.ask("check", path="models/orders.sql", sql=NO_TOTAL)
    assert "breaking" in agent.ask("impact", path=str(store.folder / "models/orders.sql"), sql=NO_TOTAL)
    assert (
        agent.ask("rename", name="orders.total", new_name="paid")
        == store.run("rename", "orders.total", "paid").stdout
    )
    assert agent.ask("check") == "0 errors, 0 other findings.\n"
    assert "Read by    revenue\n" in agent.ask("describe", name="orders")
    assert store.files() == before


def test_it_sees_what_changes_on_disk(agent, store):
    store.commit()
    assert "No changes in meaning" in agent.ask("impact")
    store.write({"models/orders.sql": NO_TOTAL})
    assert "error[unknown-column]" in agent.ask("check", path="models/revenue.sql")
    assert "breaking" in agent.ask("impact")
    (store.folder / "models/later").mkdir()
    agent.ask("describe", name="fresh", fails=True)
    store.write({"models/later/fresh.sql": "select 1 as a"})
    assert "INTEGER" in agent.ask("describe", name="fresh")
    (store.folder / "models/later/fresh.sql").unlink()
    agent.ask("describe", name="fresh", fails=True)
    store.write({"headwater.yml": "dialect: nonsense"})
    assert "nonsense" in agent.ask("check", fails=True)
    store.write({"headwater.yml": "dialect: postgres"})
    assert "integer" in agent.ask("describe", name="orders")


@pytest.mark.parametrize(
    ("tool", "arguments", "message"),
    [
        ("describe", {"name": "ordrs"}, "did you mean `orders`?"),
        ("describe", {}, "needs `name`"),
        ("trace", {"name": "orders", "depth": "2"}, "a whole number"),
        ("trace", {"name": "orders", "direction": "up"}, "must be one of"),
        ("check", {"query": "select 1"}, "takes no `query`"),
        ("check", {"path": "../other.sql"}, "is not in the project"),
        ("check", {"path": "notes/a.sql", "sql": "select nope"}, "does not read"),
        ("impact", {"sql": "select 1"}, "together"),
        ("rename", {"name": "orders.total", "new_name": "order_id"}, "already has"),
    ],
)
def test_a_mistake_gets_an_answer_that_helps(agent, tool, arguments, message):
    assert message in agent.ask(tool, fails=True, **arguments)


def test_a_long_answer_says_where_it_stops(agent, store):
    store.write({"models/wide.sql": "select " + ", ".join(f"1 as column_{number}" for number in range(2000))})
    assert "more lines are left out" in agent.ask("describe", name="wide").splitlines()[-1]


def test_a_bad_message_gets_an_error_and_the_server_lives_on(store):
    lines = [
        "{nope",
        "[" * 100_000,
        "7",
        '{"id": 1, "method": "no/such"}',
        '{"method": "a/note"}',
        '{"id": 2, "method": "ping"}',
    ]
    replies = [json.loads(line) for line in store.run("mcp", input="\r\n".join(lines)).stdout.splitlines()]
    assert [reply.get("error", {}).get("code") for reply in replies] == [-32700, -32700, -32600, -32601, None]
