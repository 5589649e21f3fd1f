"""Asks headwater about many queries at once."""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

# Warnings by default, since a warehouse may hold more than a project declares. Here nothing else exists.
REFUSING_WARNINGS = {"unknown-function", "unknown-table"}
# These are faults of a stored model, not of a query.
STORAGE_RULES = {"duplicate-column", "unnamed-column"}


class Answer(NamedTuple):
    errors: list[str]
    columns: list[tuple[str, str | None]]


def analyse(program, dialect, schema, queries, settings=""):
    """One `Answer` for each query. `schema` is the DDL that they see, and `settings` their headwater.yml."""
    answers = {f"q{index}": Answer([], []) for index in range(len(queries))}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "headwater.yml").write_text(settings, encoding="utf-8")
        for name, text in [("schema", schema), *zip(answers, queries, strict=True)]:
            Path(folder, f"{name}.sql").write_text(text, encoding="utf-8")

        def ask(command):
            words = [program, command, folder, "--dialect", dialect, "--format", "json"]
            done = subprocess.run(words, capture_output=True, encoding="utf-8", check=False)
            assert done.returncode in (0, 1), f"{command} exited with {done.returncode}: {done.stderr}"
            return json.loads(done.stdout)

        for found in ask("check")["diagnostics"]:
            if (found["severity"] == "error" or found["rule"] in REFUSING_WARNINGS) and found[
                "rule"
            ] not in STORAGE_RULES:
                assert found["file"] != "schema.sql", found
                answers[Path(found["file"]).stem].errors.append(f"{found['rule']}: {found['message']}")
        for relation in ask("lineage")["relations"]:
            if answer := answers.get(relation["name"].lower()):
                answer.columns.extend((column["name"], column["type"]) for column in relation["columns"])
    return list(answers.values())
