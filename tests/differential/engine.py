"""What the comparison needs from an engine. A module `NAME_engine.py` with a `start()` adds one."""

import importlib
import re
from pathlib import Path
from typing import Protocol

import tomllib

FOLDER = Path(__file__).parent


class RefusalError(Exception):
    """The engine refuses the query before running it."""


class Engine(Protocol):
    dialect: str
    version: str
    # One that has modes also has `settings`: the headwater.yml that names the mode which it is in.
    # The name and the declared type of each column of the table `t`, which the engine holds.
    columns: dict[str, str]
    # Expressions to start from, besides the columns.
    literals: list[str]

    def describe(self, query: str) -> list[tuple[str, str]]:
        """The name and the printed type of each column, or a `RefusalError`."""

    def calls(self) -> list[str]:
        """A form (see queries.py) for each overload in the engine's own catalog."""

    def replace_tables(self, statements: list[str]) -> None:
        """Makes the tables of these `CREATE TABLE` statements, in the place of any of their names.

        An engine that can also run other statements, and undo them, has `attempt(statement)` for that.
        """


def engines():
    return sorted(file.stem.removesuffix("_engine") for file in FOLDER.glob("*_engine.py"))


def start(name):
    """A context manager that gives the running `Engine`."""
    return importlib.import_module(f"{__package__}.{name}_engine").start()


def create_table(columns):
    return f"create table t ({', '.join(f'{name} {spelling}' for name, spelling in columns.items())})"


def parse_table(statement):
    """The name and the columns of a `CREATE TABLE` that lists only names and types."""
    name, listed = re.fullmatch(r"create table (\w+) \((.*)\)", statement, re.DOTALL).groups()
    columns, depth = [""], 0
    for character in listed:
        depth += (character in "(<") - (character in ")>")
        if character == "," and depth == 0:
            columns.append("")
        else:
            columns[-1] += character
    return name, [tuple(column.split(maxsplit=1)) for column in columns]


def read_known(engine):
    """What known/DIALECT.toml says of where the engine and headwater may differ."""
    return tomllib.loads((FOLDER / f"known/{engine.dialect}.toml").read_text(encoding="utf-8"))
