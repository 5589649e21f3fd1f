"""Gives a build of headwater typical work, from which the compiler's profile is made: `train.py PROGRAM`."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from generate_project import generate

ROOT = Path(__file__).resolve().parent.parent


def run(*command: str | Path) -> None:
    """Findings and refusals are part of the work, so only a crash is a failure."""
    status = subprocess.call(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    if status not in (0, 1, 2):
        sys.exit(f"error: {command} ended with status {status}")


def use_project(program: str, project: Path, scratch: Path) -> None:
    run(program, "check", project)
    run(program, "check", project, "--format", "json")
    for form in ("json", "html", "openlineage"):
        run(program, "lineage", project, "--format", form)
    base = shutil.copytree(project, scratch / "bases" / project.name)
    run(program, "diff", project, "--base", base)


def check_case(program: str, case: Path, folder: Path) -> None:
    """The tests' cases reach the parts of each dialect, and of dbt, that a generated project does not."""
    text = case.read_text(encoding="utf-8")
    is_dbt = "-- project: dbt" in text
    first, *rest = re.split(r"^-- file: (?:\[.*\] )?(.*)\n", text, flags=re.MULTILINE)
    files = {"models/model.sql": first} | ({"dbt_project.yml": "name: shop\n"} if is_dbt else {})
    for path, content in (files | dict(zip(rest[::2], rest[1::2], strict=True))).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(re.sub(r"(?m)^--.*\n", "", content), encoding="utf-8")
    dialects = re.findall(r"^-- dialect: (.*)", text, re.MULTILINE) or ["duckdb"]
    for dialect in dialects[0].split(", "):
        run(program, "check", folder, "--dialect", dialect)


def main(program: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        generate(scratch / "generated", 2000)
        others = [*(ROOT / "samples").iterdir(), ROOT / "tests/dbt/features", ROOT / "tests/dbt/ferry"]
        for project in (scratch / "generated", *filter(Path.is_dir, others)):
            use_project(program, project, scratch)
        for number, case in enumerate(sorted((ROOT / "tests/cases").rglob("*.sql"))):
            check_case(program, case, scratch / str(number) / "case")
    for benchmark in ("time_server.py", "time_mcp.py"):
        command = [sys.executable, str(ROOT / "bench" / benchmark), "--program", program, "--models", "500"]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


if __name__ == "__main__":
    main(sys.argv[1])
