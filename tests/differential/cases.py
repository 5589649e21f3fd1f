"""python -m tests.differential.cases DIALECT: holds what the cases of names and syntax state against that engine.

The engine must refuse just the queries that have an error or an unknown table marked, and give the columns that are listed.
"""

import re
import sys
from dataclasses import dataclass, field
from pathlib import PurePath

from tests.differential.engine import FOLDER, RefusalError, read_known, start

CASES = sorted(
    path for name in ("names", "syntax") for path in (FOLDER.parent / "cases" / name).glob("*.sql")
)
DIALECTS = r"(?:\((?P<dialects>[a-z, ]+)\) )?"
FILE = re.compile(rf"-- file: {DIALECTS}(?P<path>.*)")
ERROR = re.compile(rf"-- *(\^+|\|) {DIALECTS}(error\[|warning\[unknown-table)")
COLUMNS = re.compile(rf"-- {DIALECTS}relation: (.*; )?(?P<key>names|columns): (?P<value>[^;]*)")


@dataclass
class File:
    path: str
    sql: str = ""
    is_refused: bool = False
    facts: dict[str, str] = field(default_factory=dict)

    def statements(self):
        return [
            text.strip()
            for text in re.split(r";[ \t]*(?:#.*)?$", self.sql, flags=re.MULTILINE)
            if text.strip()
        ]


def is_query(statement):
    return not re.match(r"create|insert|update|delete|merge|alter", statement)


def applies(match, dialect):
    return match and (match["dialects"] is None or dialect in match["dialects"].split(", "))


def files_of(case, dialect):
    """The files that the case has in that dialect. It has none if it is a dbt project."""
    text = case.read_text(encoding="utf-8")
    listed = re.search(r"^-- dialect: (.*)", text, re.MULTILINE)
    if dialect not in (listed[1] if listed else "duckdb").split(", ") or "-- project: dbt" in text:
        return []
    files, file = [], File("")
    for line in text.splitlines():
        if heading := FILE.match(line):
            file = File(heading["path"])
            files += [file] if applies(heading, dialect) else []
        elif applies(ERROR.match(line), dialect):
            file.is_refused = True
        elif applies(fact := COLUMNS.match(line), dialect):
            file.facts[fact["key"]] = fact["value"]
        elif not line.startswith("--"):
            file.sql += line + "\n"
    return files


def difference_in(file, engine):
    try:
        for statement in file.statements():
            columns = engine.describe(statement) if is_query(statement) else engine.attempt(statement)
    except RefusalError as error:
        return None if file.is_refused else f"the engine refuses it: {str(error).splitlines()[0]}"
    if file.is_refused:
        return "the engine accepts it"
    seen = {
        "names": ", ".join(name for name, _ in columns),
        "columns": " | ".join(f"{name} {spelling}" for name, spelling in columns),
    }
    return next((f"the engine gives {seen[key]}" for key in file.facts if file.facts[key] != seen[key]), None)


def compare_cases(engine):
    """For each file that was compared, how it differs, or None. Those named `schema` make the tables."""
    outcomes = {}
    unlike = [it["file"] for it in read_known(engine).get("unlike_case", [])]
    for case in CASES:
        files = files_of(case, engine.dialect)
        schemas = [file for file in files if PurePath(file.path).stem.endswith("schema")]
        if schemas:
            engine.replace_tables([statement for file in schemas for statement in file.statements()])
            for file in files:
                name = f"{case.parent.name}/{case.name}: {file.path}"
                can_run = hasattr(engine, "attempt") or all(map(is_query, file.statements()))
                if can_run and file not in schemas and name not in unlike:
                    outcomes[name] = difference_in(file, engine)
    return outcomes


def main():
    with start(sys.argv[1]) as engine:
        outcomes = compare_cases(engine)
    differences = [f"{name}: {text}" for name, text in outcomes.items() if text]
    print(*differences, f"{engine.version}: {len(differences)} of {len(outcomes)} files differ", sep="\n")
    sys.exit(1 if differences else 0)


if __name__ == "__main__":
    main()
