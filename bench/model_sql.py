"""Writes the SQL of generated models. It tracks what each column holds, so that every model is valid."""

import textwrap
from collections.abc import Iterable
from random import Random
from typing import Literal, NamedTuple

Kind = Literal["id", "text", "amount", "count", "time", "flag"]

# A relation's columns, in order. Every relation has a column of each kind, and starts with an id.
Columns = dict[str, Kind]

SUFFIXES: dict[Kind, list[str]] = {
    "id": ["id"],
    "text": ["name", "status", "type", "code", "label"],
    "amount": ["amount", "total", "fee", "cost"],
    "count": ["count", "quantity", "days"],
    "time": ["at"],
    "flag": ["is_open", "is_valid", "is_late"],
}
NOUNS = [
    *["account", "invoice", "order", "plan", "ticket", "lead", "refund", "vendor", "parcel", "store", "user"],
    *["campaign", "contract", "device", "session", "payout", "product", "renewal", "claim", "visit", "quote"],
]

# `@` stands for the column that is cleaned, and `<kind>` for any column of that kind.
CLEANED: dict[Kind, list[str]] = {
    "id": ["@", "cast(@ as bigint)"],
    "text": ["@", "{{ clean_text('@') }}", "upper(@)", "coalesce(@, 'unknown')"],
    "amount": ["@", "{{ cents_to_amount('@') }}", "coalesce(@, 0)"],
    "count": ["@", "greatest(@, 0)"],
    "time": ["@", "cast(@ as {{ dbt.type_timestamp() }})"],
    "flag": ["@", "coalesce(@, false)"],
}
DERIVED: list[tuple[Kind, str]] = [
    ("text", "case when <amount> > 1000 then 'high' when <amount> > 100 then 'mid' else 'low' end"),
    ("text", "{{ surrogate_key(['<id>', '<time>']) }}"),
    ("text", "coalesce(<text>, <text>, 'none') || '/' || substring(<text>, 1, 3)"),
    ("amount", "cast(<amount> * <count> - coalesce(<amount>, 0) as decimal(18, 2))"),
    ("amount", "round({{ safe_divide('<amount>', '<count>') }}, 2)"),
    ("amount", "case when <flag> then <amount> else 0 end"),
    ("count", "{{ dbt.datediff('<time>', '<time>', 'day') }}"),
    ("count", "extract(year from <time>)"),
    ("time", "{{ dbt.date_trunc('month', '<time>') }}"),
    ("time", "<time> + interval '30' day"),
    ("flag", "<text> in ('active', 'new') and not <flag>"),
    ("flag", "<amount> between 0 and 500 or <text> like 'test%'"),
]
WINDOWED: list[tuple[Kind, str]] = [
    ("count", "row_number() over (partition by <id> order by <time> desc)"),
    ("count", "dense_rank() over (partition by <text> order by <amount> desc)"),
    ("amount", "sum(<amount>) over (partition by <id> order by <time> rows unbounded preceding)"),
    ("time", "lag(<time>) over (partition by <id> order by <time>)"),
    ("text", "first_value(<text>) over (partition by <id> order by <time>)"),
]
AGGREGATED: list[tuple[Kind, str]] = [
    ("count", "count(distinct <id>)"),
    ("amount", "sum(<amount>)"),
    ("time", "max(<time>)"),
    ("flag", "bool_or(<flag>)"),
    ("count", "count(*)"),
    ("amount", "avg(<amount>)"),
    ("time", "min(<time>)"),
]
# What `var('statuses')` holds in the project template.
STATUSES = ["new", "active", "paused", "closed"]


class Relation(NamedTuple):
    name: str
    columns: Columns


def fresh_name(random: Random, kind: Kind, taken: Columns) -> str:
    name = random.choice(SUFFIXES[kind])
    while name in SUFFIXES[kind] or name in taken:
        name = f"{random.choice(NOUNS)}_{name}"
    return name


def source_columns(random: Random) -> Columns:
    columns: Columns = {}
    for kind in [*SUFFIXES, *random.choices(list(SUFFIXES), k=random.randint(4, 16))]:
        columns[fresh_name(random, kind, columns)] = kind
    return columns


def select(items: Iterable[str], rest: str) -> str:
    return "select\n" + textwrap.indent(",\n".join(items), "    ") + f"\n{rest}"


class Model:
    """A chain of CTEs. Each step reads the CTE before it, whose columns are `columns`."""

    def __init__(self, random: Random, first: Relation, jinja_reference: str) -> None:
        self.random = random
        self.ctes = {first.name: f"select * from {jinja_reference}"}
        self.last, self.columns = first

    def sql(self, incremental: bool) -> str:
        ctes = ",\n\n".join(
            f"{name} as (\n{textwrap.indent(sql, '    ')}\n)" for name, sql in self.ctes.items()
        )
        text = f"with {ctes}\n\nselect * from {self.last}\n"
        if not incremental:
            return text
        config = self.fill("{{ config(materialized='incremental', unique_key='<id>') }}\n\n")
        time = self.pick("time")
        newer = f"where {time} > (select max({time}) from {{{{ this }}}})"
        return f"{config}{text}{{% if is_incremental() %}}\n{newer}\n{{% endif %}}\n"

    def rename(self) -> None:
        items = []
        columns: Columns = {}
        for old, kind in self.columns.items():
            new = fresh_name(self.random, kind, self.columns | columns)
            items.append(f"{self.random.choice(CLEANED[kind]).replace('@', old)} as {new}")
            columns[new] = kind
        self.add("renamed", select(items, f"from {self.last}\nwhere {self.pick('id')} is not null"), columns)

    def deduplicate(self) -> None:
        newest = self.fill("row_number() over (partition by <id> order by <time> desc) = 1")
        self.add("deduplicated", f"select *\nfrom {self.last}\nqualify {newest}", self.columns)

    def join(self, others: list[Relation]) -> None:
        columns = self.some_columns()
        items = [f"base.{name}" for name in columns]
        rest = f"from {self.last} as base"
        for position, other in enumerate(others, 1):
            alias = f"t{position}"
            self.ctes[other.name] = f"select * from {{{{ ref('{other.name}') }}}}"
            rest += f"\n{self.random.choice(['left', 'left', 'inner'])} join {other.name} as {alias}"
            rest += f"\n    on base.{self.pick('id')} = {alias}.{next(iter(other.columns))}"
            for name, kind in self.random.sample(list(other.columns.items()), 4):
                new = fresh_name(self.random, kind, columns) if name in columns else name
                items.append(f"{alias}.{name}" + ("" if new == name else f" as {new}"))
                columns[new] = kind
        self.add("joined", select(items, rest), columns)

    def derive(self) -> None:
        items, added = self.expressions(self.random.sample(DERIVED, self.random.randint(4, 9)))
        recent = self.fill("where <time> >= cast('{{ var(\"start_date\") }}' as date)")
        self.add("derived", select(["*", *items], f"from {self.last}\n{recent}"), self.columns | added)

    def window(self) -> None:
        items, added = self.expressions(self.random.sample(WINDOWED, self.random.randint(1, 3)))
        self.add("windowed", select(["*", *items], f"from {self.last}"), self.columns | added)

    def aggregate(self) -> None:
        keys: Columns = {self.pick("id"): "id", self.pick("text"): "text"}
        items, added = self.expressions(AGGREGATED[: self.random.randint(4, len(AGGREGATED))])
        if self.random.random() < 0.5:
            total = self.fill(
                "sum(case when <text> = '{{ status }}' then <amount> end) as {{ status }}_value"
            )
            items[0] = f"{{%- for status in var('statuses') %}}\n{total},\n{{%- endfor %}}\n{items[0]}"
            pivoted: Columns = {f"{status}_value": "amount" for status in STATUSES}
            added = pivoted | added
        self.add("aggregated", select([*keys, *items], f"from {self.last}\ngroup by 1, 2"), keys | added)

    def union(self) -> None:
        columns = self.some_columns()
        period = fresh_name(self.random, "text", self.columns)
        rest = self.fill(f"from {self.last}\nwhere <count> <= {{{{ days }}}}")
        arm = select([*columns, f"'{{{{ days }}}}d' as {period}"], rest)
        loop = (
            f"{{% for days in [7, 30, 90] %}}\n{arm}\n{{{{ 'union all' if not loop.last }}}}\n{{% endfor %}}"
        )
        self.add("unioned", loop, columns | {period: "text"})

    def convert_currency(self) -> None:
        rate = "select max(rate_to_usd) from {{ ref('currencies') }} as rates where rates.currency_code = "
        items, added = self.expressions([("amount", f"<amount> * ({rate}<text>)")])
        self.add("converted", select(["*", *items], f"from {self.last}"), self.columns | added)

    def add(self, name: str, sql: str, columns: Columns) -> None:
        self.ctes[name] = sql
        self.last, self.columns = name, columns

    def pick(self, kind: Kind) -> str:
        return self.random.choice([name for name, held in self.columns.items() if held == kind])

    def fill(self, pattern: str) -> str:
        """Puts a column of that kind in the place of each `<kind>`."""
        for kind in SUFFIXES:
            while f"<{kind}>" in pattern:
                pattern = pattern.replace(f"<{kind}>", self.pick(kind), 1)
        return pattern

    def expressions(self, patterns: list[tuple[Kind, str]]) -> tuple[list[str], Columns]:
        items = []
        added: Columns = {}
        for kind, pattern in patterns:
            name = fresh_name(self.random, kind, self.columns | added)
            items.append(f"{self.fill(pattern)} as {name}")
            added[name] = kind
        return items, added

    def some_columns(self) -> Columns:
        """The first column, one of each kind, and a few more. Keeps relations from widening without end."""
        names = list(self.columns)
        kept = {names[0], *map(self.pick, SUFFIXES), *self.random.choices(names, k=14)}
        return {name: kind for name, kind in self.columns.items() if name in kept}
