"""Builds a copy of a dbt project with real dbt, and compares headwater's SQL and columns with dbt's."""

import argparse
import difflib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

Columns = list[tuple[str, str | None]]


@dataclass
class Answers:
    """What one tool says of a project, by dbt's unique id."""

    sql: dict[str, str]
    columns: dict[str, Columns]


@dataclass
class Comparison:
    ours: Answers
    dbt: Answers
    build: subprocess.CompletedProcess[str]

    def sql_differences(self) -> dict[str, str]:
        """A diff for each model whose SQL differs in more than white space."""
        differences = {}
        for node, expected in self.dbt.sql.items():
            actual = self.ours.sql.get(node, "")
            if "".join(actual.split()) != "".join(expected.split()):
                diff = difflib.unified_diff(
                    lines(expected), lines(actual), "dbt", "headwater", n=1, lineterm=""
                )
                differences[node] = "\n".join(diff)
        return differences

    def column_differences(self) -> dict[str, str]:
        """The columns that differ in name, type or place, for each relation that dbt built and that has any."""
        differences = {}
        for node, expected in self.dbt.columns.items():
            pairs = zip_longest(expected, self.ours.columns.get(node, []))
            if wrong := [f"dbt {theirs}, headwater {ours}" for theirs, ours in pairs if theirs != ours]:
                differences[node] = "\n".join(wrong)
        return differences


def lines(sql: str) -> list[str]:
    return [" ".join(line.split()) for line in sql.splitlines() if line.strip()]


def compare(program: Path, project: Path, options: list[str]) -> Comparison:
    """`options` go to both tools. Paths among them must be absolute."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copytree(project, Path(folder) / "project"))
        shutil.rmtree(copy / "target", ignore_errors=True)
        ours = ask_headwater(program, copy, options)  # First, so that we see nothing that dbt leaves.
        build = run_dbt(copy, "build", *options)
        return Comparison(ours, ask_dbt(copy, options), build)


def ask_headwater(program: Path, project: Path, options: list[str]) -> Answers:
    def ask(command: str):
        arguments = [program, command, "--format", "json", *options]
        return json.loads(subprocess.check_output(arguments, cwd=project, env=environment(), timeout=600))

    return Answers(
        sql={model["id"]: model["sql"] for model in ask("compile")["models"]},
        columns={
            relation["id"]: [(column["name"], column["type"]) for column in relation["columns"]]
            for relation in ask("lineage")["relations"]
        },
    )


def ask_dbt(project: Path, options: list[str]) -> Answers:
    def artifact(name: str, *command: str):
        result = run_dbt(project, *command, *options)
        if result.returncode != 0:
            raise RuntimeError(f"`dbt {' '.join(command)}` failed:\n{result.stdout}")
        return json.loads((project / "target" / name).read_text(encoding="utf-8"))["nodes"]

    # After the build, for macros that ask for a relation's columns; as a full refresh, for incremental models.
    manifest = artifact("manifest.json", "compile", "--full-refresh")
    catalog = artifact("catalog.json", "docs", "generate", "--no-compile")
    return Answers(
        sql={
            name: node["compiled_code"]
            for name, node in manifest.items()
            if node["resource_type"] == "model" and node["language"] == "sql" and "compiled_code" in node
        },
        columns={name: catalog_columns(node) for name, node in catalog.items()},
    )


def catalog_columns(node: dict) -> Columns:
    in_order = sorted(node["columns"].values(), key=lambda column: column["index"])
    return [(column["name"], column["type"]) for column in in_order]


def run_dbt(project: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    command = [
        Path(sys.executable).with_name("dbt"),
        "--no-use-colors",
        *arguments,
        "--target-path",
        "target",
    ]
    return subprocess.run(
        command, cwd=project, env=environment(), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )


def environment() -> dict[str, str]:
    """Keeps dbt offline, and both tools on the copy's own profile unless --profiles-dir names another."""
    return os.environ | {
        "DBT_SEND_ANONYMOUS_USAGE_STATS": "false",
        "DO_NOT_TRACK": "1",
        "DBT_PROJECT_DIR": ".",
        "DBT_PROFILES_DIR": ".",
    }


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="Other options, such as --vars and --profiles-dir, go to both tools. dbt writes to the profile's database.",
        allow_abbrev=False,
    )
    parser.add_argument("project", type=Path)
    parser.add_argument("--program", type=Path, default=ROOT / "build/bin/headwater")
    arguments, options = parser.parse_known_args()
    result = compare(arguments.program.resolve(), arguments.project, options)
    sql, columns = result.sql_differences(), result.column_differences()
    for node, difference in [*sql.items(), *columns.items()]:
        print(f"== {node}\n{difference}\n")
    if result.build.returncode != 0:
        print(f"dbt did not build everything: {lines(result.build.stdout)[-1]}")
    print(f"SQL: {len(result.dbt.sql) - len(sql)} of {len(result.dbt.sql)} models equal")
    print(f"columns: {len(result.dbt.columns) - len(columns)} of {len(result.dbt.columns)} relations equal")
    return 1 if sql or columns or result.build.returncode else 0


if __name__ == "__main__":
    sys.exit(main())
