"""Measures `headwater check`, alone or beside another build. Other options go to `check`."""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from generate_project import generate
from measure import Measurement, measure, medians

BENCH = Path(__file__).resolve().parent
DEFAULT_MODELS = 10_000


class Project(NamedTuple):
    name: str
    arguments: list[str]  # Of `check`: the folder, and any options that it needs.


def count_models(command: list[str]) -> int:
    """This run also brings the files into the page cache."""
    result = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if result.returncode not in (0, 1):
        sys.exit(f"error: `{shlex.join(command)}` ended with status {result.returncode}")
    return int(json.loads(result.stdout)["summary"]["models"])


def cells(result: Measurement) -> list[str]:
    return [f"{result.wall_seconds:.3f} s", f"{result.cpu_seconds:.3f} s", f"{result.peak_megabytes:.0f} MB"]


def row_for(project: Project, programs: list[Path], runs: int) -> list[str]:
    """The programs take turns, so that a slow spell of the machine falls on them alike."""
    commands = [[str(program), "check", *project.arguments, "--format", "json"] for program in programs]
    models = [count_models(command) for command in commands]
    rounds = [[measure(command) for command in commands] for _ in range(runs)]
    own, *others = (medians(results) for results in zip(*rounds, strict=True))
    times = [results[0].wall_seconds for results in rounds]
    row = [project.name, str(models[0]), *cells(own), f"{min(times):.3f} to {max(times):.3f} s"]
    for other in others:
        row += [f"{ours / theirs:.2f}" for ours, theirs in zip(own, other, strict=True)]
    return row


def projects_of(options: argparse.Namespace, scratch: Path) -> Iterator[Project]:
    named = [[str(path)] for path in options.project]
    if options.project_list:
        lines = options.project_list.read_text(encoding="utf-8-sig").splitlines()
        named += filter(None, (shlex.split(line, comments=True) for line in lines))
    for models in options.models or ([] if named else [DEFAULT_MODELS]):
        generate(scratch / str(models), models)
        yield Project("generated", [str(scratch / str(models))])
    for arguments in named:
        yield Project(arguments[0], arguments)


def print_row(row: list[str]) -> None:
    print("| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |", flush=True)


def argument_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    several: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
    add("--models", type=int, **several, help=f"generate projects of these sizes (default: {DEFAULT_MODELS})")
    add("--project", type=Path, **several, help="measure on these folders")
    add("--project-list", type=Path, help="a file with a line for each project: its folder, then its options")
    add("--program", type=Path, default=BENCH.parent / "build/bin/headwater", help="the build to measure")
    add("--against", type=Path, metavar="PROGRAM", help="another build, to which the figures are compared")
    add("--runs", type=int, default=5, help="how many timed runs (default: %(default)s)")
    return parser


def main() -> None:
    parser = argument_parser()
    options, check_options = parser.parse_known_args()
    if min([*options.models, options.runs]) < 1:
        parser.error("--models and --runs must be at least 1")
    programs = [path.resolve() for path in (options.program, options.against) if path]
    for path in (*programs, options.project_list):
        if path and not path.is_file():
            parser.error(f"there is no file {path}")
    header = ["project", "models", "time", "CPU time", "memory", "least to most time"]
    if options.against:
        header += ["time ratio", "CPU ratio", "memory ratio"]
    print(f"Medians of {options.runs} runs, on {os.cpu_count()} cores.\n")
    print_row(header)
    print_row(["---"] * len(header))
    with tempfile.TemporaryDirectory() as scratch:
        for name, arguments in projects_of(options, Path(scratch)):
            print_row(row_for(Project(name, arguments + check_options), programs, options.runs))


if __name__ == "__main__":
    main()
