"""Generates queries, valid and not, by filling in forms.

A form is an expression over the table `t`, or a whole query. In it, `{{date}}` is a gap for an expression that the
engine prints as that type, parameters aside; `{{date|bigint}}` is one for either; and `{{}}` is one for any.
Some gaps get the wrong type on purpose. An expression that the engine accepts may fill later gaps.
"""

import random
import re
from collections import defaultdict
from typing import NamedTuple

from tests.differential.engine import FOLDER, RefusalError

GAP = re.compile(r"\{\{([^{}]*)\}\}")
AGGREGATE = "/* aggregate */"  # Marks a form that cannot stand inside another.
SHARE_OF_CALLS = 0.5
SHARE_OF_WRONG_GAPS = 0.2
SHARE_OF_NESTED_GAPS = 0.25
LONGEST_NESTED = 60
FOREIGN_FORMS = {"bigquery": r" % | intersect |decimal\(|varchar\("}


class Case(NamedTuple):
    query: str
    columns: list[tuple[str, str]] | None  # None if the engine refuses the query.
    refusal: str = ""


def plain_type(spelling):
    """Without parameters and fields: `DECIMAL(4,1)[]` is `decimal[]`."""
    return " ".join(re.sub(r"[(<].*[)>]", "", spelling.lower()).split())


def written_forms(dialect):
    """Those for syntax and operators: forms/common.sql, and the dialect's own file."""
    files = [file for name in ("common", dialect) if (file := FOLDER / f"forms/{name}.sql").exists()]
    lines = [line for file in files for line in file.read_text(encoding="utf-8").splitlines()]
    forms = [line for line in lines if line and not line.startswith("--")]
    # A form of the common file that the dialect cannot parse would only ever be refused.
    return [form for form in forms if not re.search(FOREIGN_FORMS.get(dialect, "$^"), form)]


def query_of(text):
    return text if text.startswith(("select ", "with ")) else f"select {text} as x from t"


class Generator:
    def __init__(self, engine, seed, left_out=()):
        """`left_out` has patterns for `QUERY -- REFUSAL` or `QUERY -> TYPES`, where the engine is no judge."""
        self.left_out = left_out
        self.engine = engine
        self.random = random.Random(seed)
        self.forms = written_forms(engine.dialect)
        # A name is drawn first, so that one with many overloads is not drawn more often.
        by_name = defaultdict(list)
        for call in sorted(set(engine.calls())):
            by_name[call.partition("(")[0]].append(call)
        self.calls = list(by_name.values())
        self.leaves = [*engine.columns, *engine.literals]
        self.leaves_by_type = defaultdict(list)
        self.nested_by_type = defaultdict(list)
        for leaf in self.leaves:
            [(_, spelling)] = engine.describe(query_of(leaf))
            self.leaves_by_type[plain_type(spelling)].append(leaf)

    def cases(self, count):
        """Distinct queries, each with the engine's answer."""
        cases = {}
        while len(cases) < count:
            is_call = self.random.random() < SHARE_OF_CALLS
            text = GAP.sub(
                self.fill, self.random.choice(self.random.choice(self.calls) if is_call else self.forms)
            )
            if text not in cases and (case := self.ask(text)):
                cases[text] = case
        return list(cases.values())

    def fill(self, gap):
        wanted = self.random.choice(gap[1].lower().split("|"))
        if self.random.random() < SHARE_OF_WRONG_GAPS:
            return self.random.choice(self.leaves)
        if self.random.random() < SHARE_OF_NESTED_GAPS:
            wanted = wanted or self.random.choice(list(self.leaves_by_type))
            if nested := self.nested_by_type.get(wanted):
                return self.random.choice(nested)
        return self.random.choice(self.leaves_by_type.get(wanted, self.leaves))

    def is_left_out(self, line):
        return any(re.search(pattern, line) for pattern in self.left_out)

    def ask(self, text):
        query = query_of(text.replace(AGGREGATE, "").strip())
        try:
            columns = self.engine.describe(query)
        except RefusalError as refusal:
            reason = str(refusal).splitlines()[0]
            return None if self.is_left_out(f"{query} -- {reason}") else Case(query, None, reason)
        if self.is_left_out(f"{query} -> {', '.join(spelling for _, spelling in columns)}"):
            return None
        can_nest = AGGREGATE not in text and not re.search(r"\b(select|over)\b", text)
        if can_nest and len(columns) == 1 and len(text) <= LONGEST_NESTED:
            self.nested_by_type[plain_type(columns[0][1])].append(f"({text})")
        return Case(query, columns)
