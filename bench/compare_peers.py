"""Runs headwater and its peers in turn on the same projects, and prints Markdown tables."""

import argparse
import importlib.metadata
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from generate_project import generate
from measure import measure, median_run

BENCH = Path(__file__).resolve().parent
PROGRAMS = BENCH.parent / "build/bin"
PEERS = BENCH.parent / "build/peers"
# dbt-core also asks for dbt-core-experimental-parser, which fetches a program from GitHub. `dbt parse` does not use it.
DBT = {"dbt-core": "1.12.8", "dbt-duckdb": "1.12.0"}
QUIET = {"DO_NOT_TRACK": "1", "DBT_SEND_ANONYMOUS_USAGE_STATS": "false"}
PARSERS = {"sqlglot[c]": "sqlglot_parse", "polyglot-sql": "polyglot_parse", "DuckDB": "duckdb_parse"}
ANALYZERS = {"sqlglot[c]": "sqlglot_analyze", "polyglot-sql": "polyglot_analyze"}

Model = dict[str, Any]


class Row(NamedTuple):
    task: str
    tool: str
    figure: str
    ratio: float = 1
    answers: str = ""


def install_peers() -> None:
    if not (PEERS / "bin/pip").exists():
        subprocess.run([sys.executable, "-m", "venv", PEERS], check=True)
    install: list[str | Path] = [PEERS / "bin/pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*install, "--no-deps", *(f"{name}=={DBT[name]}" for name in DBT)], check=True)
    site = [str(folder) for folder in PEERS.glob("lib/*/site-packages")]
    needs = [
        need
        for package in importlib.metadata.distributions(path=site)
        if package.name.replace("_", "-") in DBT
        for need in package.requires or []
        if not need.startswith("dbt-core")
    ]
    options = ["--no-warn-conflicts", "--requirement", str(BENCH / "requirements.txt")]
    subprocess.run([*install, *options, *needs], check=True)


def workload(headwater: dict[str, list[str | Path]]) -> list[Model]:
    """The complete models whose tables are fully typed, each with the lineage that headwater gives it."""
    lineage, compiled = (
        json.loads(subprocess.run(headwater[name], capture_output=True, check=True).stdout)
        for name in ("lineage", "compile")
    )
    relations = {relation["id"]: relation for relation in lineage["relations"]}
    models = []
    for model in compiled["models"]:
        relation = relations[model["id"]]
        tables = [relations[parent] for parent in relation["depends_on"]]
        is_typed = all(not table["open"] and all(c["type"] for c in table["columns"]) for table in tables)
        if relation["status"] != "complete" or not is_typed:
            continue
        model["dialect"] = lineage["dialect"]
        model["tables"] = {t["qualified_name"]: {c["name"]: c["type"] for c in t["columns"]} for t in tables}
        model["lineage"] = {
            column["name"]: sorted(
                {
                    f"{relations[source['relation']]['qualified_name'].rpartition('.')[2]}.{source['column']}"
                    for source in column["sources"]
                }
            )
            for column in relation["columns"]
        }
        models.append(model)
    return models


def run_peer(task: str, scratch: Path) -> Any:
    command = [PEERS / "bin/python", BENCH / "peer_work.py", task, scratch / "workload.json"]
    return json.loads(subprocess.check_output([str(word) for word in command]))


def compare_parsers(models: list[Model], scratch: Path, runs: int) -> list[Row]:
    """A pass is short and a machine's speed drifts, so the parsers take turns, and each gets its median."""
    (scratch / "rendered").mkdir()
    for number, model in enumerate(models):
        (scratch / f"rendered/{number}.sql").write_text(model["sql"], encoding="utf-8")
    command = [PROGRAMS / "parse_speed", models[0]["dialect"], scratch / "rendered"]
    seconds: dict[str, list[float]] = {tool: [] for tool in ("headwater", *PARSERS)}
    refused = {}
    for _ in range(runs):
        own = json.loads(subprocess.check_output(command))
        seconds["headwater"].append(own["median_microseconds"] / 1e6)
        refused["headwater"] = own["needed_recovery"]
        for tool, task in PARSERS.items():
            result = run_peer(task, scratch)
            seconds[tool].append(result["cpu_seconds"])
            refused[tool] = len(result["refusals"])
    speeds = {tool: own["bytes"] / statistics.median(times) / 1e6 for tool, times in seconds.items()}
    return [
        Row("parse", tool, f"{speed:.2f} MB/s", speeds["headwater"] / speed, f"{refused[tool]} refused")
        for tool, speed in speeds.items()
    ]


def compare_analyzers(models: list[Model], scratch: Path, own_seconds: float) -> list[Row]:
    rows = []
    columns = sum(len(model["lineage"]) for model in models)
    for tool, task in ANALYZERS.items():
        result = run_peer(task, scratch)
        agreed = sum(
            result["answers"].get(model["id"], {}).get(name) == sources
            for model in models
            for name, sources in model["lineage"].items()
        )
        answers = f"{len(result['refusals'])} refused; {agreed / columns:.1%} of columns as ours"
        seconds = result["cpu_seconds"]
        rows.append(Row("lineage", tool, f"{seconds:.2f} s CPU", seconds / own_seconds, answers))
    return rows


def compare_dbt(project: Path, scratch: Path, own_seconds: float) -> Row:
    copy = shutil.copytree(project, scratch / "copy")
    folders: list[str | Path] = ["--project-dir", copy, "--profiles-dir", copy]
    try:
        seconds = measure([PEERS / "bin/dbt", "parse", "--no-partial-parse", *folders]).wall_seconds
    except subprocess.CalledProcessError:
        return Row(
            "check", "dbt parse", "did not run", float("nan"), "it needs the project's adapter and profile"
        )
    manifest = json.loads((copy / "target/manifest.json").read_text(encoding="utf-8"))
    count = sum(node["resource_type"] == "model" for node in manifest["nodes"].values())
    return Row("check", "dbt parse", f"{seconds:.1f} s", seconds / own_seconds, f"{count} models")


def compare(project: Path, flags: list[str], with_peers: bool, runs: int) -> list[Row]:
    headwater: dict[str, list[str | Path]] = {
        name: [PROGRAMS / "headwater", name, project, "--format", "json", *flags]
        for name in ("check", "lineage", "compile")
    }
    check = median_run(headwater["check"], runs)
    alone = median_run([*headwater["check"], "--threads", "1"], runs)
    lineage = median_run(headwater["lineage"], runs)
    summary = json.loads(subprocess.run(headwater["check"], capture_output=True, check=False).stdout)[
        "summary"
    ]
    answers = f"{summary['complete']} of {summary['models']} complete"
    rows = [
        Row("check", "headwater", f"{check.wall_seconds:.3f} s, {check.peak_megabytes:.0f} MB", 1, answers),
        Row(
            "check",
            "headwater, one thread",
            f"{alone.wall_seconds:.3f} s",
            alone.wall_seconds / check.wall_seconds,
        ),
        Row("lineage", "headwater", f"{lineage.cpu_seconds:.3f} s CPU"),
    ]
    if not with_peers:
        return rows
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        if (project / "dbt_project.yml").exists():
            rows.insert(2, compare_dbt(project, scratch, check.wall_seconds))
        if models := workload(headwater):
            (scratch / "workload.json").write_text(json.dumps(models), encoding="utf-8")
            rows += compare_analyzers(models, scratch, lineage.cpu_seconds)
            rows += compare_parsers(models, scratch, runs)
    return rows


def print_table(title: str, rows: list[Row]) -> None:
    print(
        f"\n### {title}\n\n| task | tool | result | times slower | answers |\n| --- | --- | --- | --- | --- |"
    )
    for row in rows:
        print(f"| {row.task} | {row.tool} | {row.figure} | {row.ratio:.1f} | {row.answers} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev peers", description=__doc__, allow_abbrev=False)
    subject = parser.add_mutually_exclusive_group()
    subject.add_argument("--models", type=int, nargs="+", default=[100, 1_000, 10_000, 100_000])
    subject.add_argument("--project", type=Path, help="measure on this folder; other options go to headwater")
    parser.add_argument("--peers-up-to", type=int, default=10_000, help="models (default: %(default)s)")
    parser.add_argument("--runs", type=int, default=5, help="of headwater and each parser; others run once")
    options, flags = parser.parse_known_args()
    install_peers()
    os.environ.update(QUIET)
    if options.project:
        return print_table(options.project.name, compare(options.project, flags, True, options.runs))
    for count in options.models:
        with tempfile.TemporaryDirectory() as folder:
            generate(Path(folder), count)
            print_table(
                f"{count:,} models", compare(Path(folder), flags, count <= options.peers_up_to, options.runs)
            )


if __name__ == "__main__":
    main()
