"""Measures wall time, CPU time and peak memory of `headwater check`. Other options go to `check`."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from generate_project import generate
from measure import measure

BENCH = Path(__file__).resolve().parent


def megabytes(project: Path, *suffixes: str) -> float:
    return sum(path.stat().st_size for path in project.rglob("*") if path.suffix in suffixes) / 1e6


def report(program: Path, project: Path, runs: int, check_options: list[str]) -> None:
    command = [str(program), "check", str(project), "--format", "json", *check_options]
    first = subprocess.run(command, stdout=subprocess.PIPE, check=False)  # It also warms the page cache.
    if first.returncode not in (0, 1):
        sys.exit(first.returncode)
    summary = json.loads(first.stdout)["summary"]
    results = [measure(command) for _ in range(runs)]
    print(
        f"input        {megabytes(project, '.sql'):.1f} MB of SQL, {megabytes(project, '.yml', '.yaml'):.1f} MB of YAML"
    )
    print("result       " + ", ".join(f"{count} {name}" for name, count in summary.items()))
    print(f"runs         {runs}, on {os.cpu_count()} cores: median (least to most)")
    print_row("wall time", [result.wall_seconds for result in results], "s", digits=3)
    print_row("CPU time", [result.cpu_seconds for result in results], "s", digits=3)
    print_row("peak memory", [result.peak_megabytes for result in results], "MB", digits=0)


def print_row(label: str, values: list[float], unit: str, digits: int) -> None:
    median, least, most = (
        f"{value:.{digits}f}" for value in (statistics.median(values), min(values), max(values))
    )
    print(f"{label:<12} {median} {unit} ({least} to {most})")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__, allow_abbrev=False)
    subject = parser.add_mutually_exclusive_group()
    subject.add_argument(
        "--models", type=int, default=10_000, help="generate this many models (default: %(default)s)"
    )
    subject.add_argument("--project", type=Path, help="measure on this folder instead")
    parser.add_argument("--runs", type=int, default=5, help="how many timed runs (default: %(default)s)")
    parser.add_argument("--program", type=Path, default=BENCH.parent / "build/bin/headwater")
    options, check_options = parser.parse_known_args()
    if min(options.models, options.runs) < 1:
        parser.error("--models and --runs must be at least 1")
    with tempfile.TemporaryDirectory() as generated:
        if not options.project:
            generate(Path(generated), options.models)
        report(options.program.resolve(), options.project or Path(generated), options.runs, check_options)


if __name__ == "__main__":
    main()
