"""Sets headwater's answers beside an engine's."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.differential.analysis import analyse
from tests.differential.engine import create_table, read_known
from tests.differential.queries import Generator, plain_type

MEASURES = ("accepts", "catches", "names", "types", "exact")
# These would mislead a user. The other kinds (`missed`, `unknown type`, `inexact type`) only tell less.
HARMFUL = ("false error", "wrong name", "wrong type")


class Difference(NamedTuple):
    kind: str
    text: str  # The query, and what each side said.
    reason: str | None  # From known/DIALECT.toml.


@dataclass
class Comparison:
    known: list[dict[str, str]]
    held: Counter = field(default_factory=Counter)
    total: Counter = field(default_factory=Counter)
    differences: list[Difference] = field(default_factory=list)

    def share(self, measure):
        """Known differences count against it like any other."""
        return self.held[measure] / self.total[measure]

    def unexplained(self, kinds):
        return [it for it in self.differences if it.reason is None and it.kind in kinds]

    def judge(self, case, answer):
        if case.columns is None:
            self.count("catches", bool(answer.errors), "missed", f"{case.query}  -- {case.refusal}")
            return
        self.count(
            "accepts", not answer.errors, "false error", f"{case.query}  -- {'; '.join(answer.errors)}"
        )
        if answer.errors:
            return
        ours, theirs = ([name.lower() for name, _ in columns] for columns in (answer.columns, case.columns))
        self.count("names", ours == theirs, "wrong name", f"{case.query}  -- {ours}, not {theirs}")
        for (_, seen), (_, wanted) in zip(answer.columns, case.columns, strict=False):
            text = f"{case.query}  -- {seen}, not {wanted}"
            is_right = seen is not None and plain_type(seen) == plain_type(wanted)
            self.count(
                "types", is_right, "unknown type" if "unknown" in (seen or "unknown") else "wrong type", text
            )
            self.count("exact", seen == wanted, "inexact type" if is_right else None, text)

    def count(self, measure, holds, kind, text):
        self.total[measure] += 1
        self.held[measure] += holds
        if not holds and kind is not None:
            reasons = (
                it["reason"] for it in self.known if it["kind"] == kind and re.search(it["pattern"], text)
            )
            self.differences.append(Difference(kind, text, next(reasons, None)))


def compare(program, engine, count, seed, knows_mode=True):
    known = read_known(engine)
    cases = Generator(engine, seed, [it["pattern"] for it in known.get("left_out", [])]).cases(count)
    settings = getattr(engine, "settings", "") if knows_mode else ""
    queries = [case.query for case in cases]
    answers = analyse(program, engine.dialect, create_table(engine.columns), queries, settings)
    comparison = Comparison(known.get("difference", []))
    for case, answer in zip(cases, answers, strict=True):
        comparison.judge(case, answer)
    return comparison
