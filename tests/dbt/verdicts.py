"""Asks real dbt whether it builds a project on DuckDB, cheaply enough to ask a thousand times.

dbt is imported and warmed up once, and each project is then built in a fork of this process.
"""

import functools
import gc
import hashlib
import json
import multiprocessing
import os
import tempfile
from contextlib import chdir
from importlib.metadata import version
from pathlib import Path

from compare import environment
from mutations import Files, write_files

BUILD = ["build", "--log-level", "none", "--log-level-file", "none", "--no-write-json"]
# Only these run other SQL once their table exists.
STATEFUL = [
    "--select",
    "config.materialized:incremental",
    "resource_type:snapshot",
    "--indirect-selection=empty",
]
SECONDS_ALLOWED = 120


def refusal(files: Files, *flags: str) -> str:
    """dbt's first error, or nothing if it builds the project twice. A test that fails on the data is no error."""
    import duckdb

    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        write_files(files, Path(folder))
        with duckdb.connect("ferry.duckdb", config={"threads": 1}) as warehouse:
            warehouse.execute(files["warehouse.sql"])
        Path("dbt_packages").mkdir()
        Path("dbt_packages/tariffs").symlink_to("../tariffs")  # As `dbt deps` installs a local package.
        return error_of([*BUILD, *flags]) or error_of([*BUILD, *flags, *STATEFUL])


def error_of(arguments: list[str]) -> str:
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager
    from dbt.cli.main import dbtRunner

    outcome = dbtRunner().invoke(arguments)
    DuckDBConnectionManager.close_all_connections()
    if outcome.exception is not None:
        return f"{type(outcome.exception).__name__}: {outcome.exception}"
    errors = [result for result in outcome.result if result.status == "error"]
    return f"{errors[0].node.name}: {errors[0].message}" if errors else ""


def remembering(method):
    """For a method of Jinja's `Environment` whose result depends only on the text and the kind of environment."""
    results = {}

    def remembered(self, source, *arguments, **options):
        if not isinstance(source, str) or arguments or options:
            return method(self, source, *arguments, **options)
        key = type(self), source
        if key not in results:
            results[key] = method(self, source)
        return results[key]

    return remembered


def warm_up(original: Files) -> None:
    os.environ.update(environment())
    from dbt.task.build import BuildTask
    from jinja2 import Environment

    # A test that fails on the data must not hide an error further down.
    BuildTask.MARK_DEPENDENT_ERRORS_STATUSES.remove("fail")
    # Most of dbt's time goes into its own macros, which are the same for every project.
    Environment.parse = remembering(Environment.parse)
    Environment.compile = remembering(Environment.compile)
    # dbt's static parser, which also reads the inputs of unit tests, starts threads that a fork would wait for.
    without_unit_tests = {path: text for path, text in original.items() if "unit_tests:" not in text}
    refusal(without_unit_tests, "--no-static-parser")
    gc.freeze()
    gc.disable()


@functools.cache
def tool_versions() -> list[str]:
    return [version(name) for name in ("dbt-core", "dbt-adapters", "dbt-common", "dbt-duckdb", "duckdb")]


def entry_for(files: Files, cache: Path) -> Path:
    content = json.dumps([tool_versions(), files], sort_keys=True)
    return cache / hashlib.sha256(content.encode()).hexdigest()


def record(files: Files, entry: Path) -> None:
    draft = entry.with_suffix(f".{os.getpid()}")
    draft.write_text(refusal(files), encoding="utf-8")
    draft.replace(entry)


def refusals(original: Files, projects: list[Files], cache: Path, jobs: int) -> list[str]:
    """The `refusal` of each project. dbt is only started for those that `cache` does not know."""
    cache.mkdir(parents=True, exist_ok=True)
    projects = [original, *projects]
    entries = [entry_for(files, cache.resolve()) for files in projects]
    unknown = [(files, entry) for files, entry in zip(projects, entries, strict=True) if not entry.exists()]
    if unknown:
        warm_up(original)
        with multiprocessing.get_context("fork").Pool(jobs, maxtasksperchild=1) as pool:
            for task in [pool.apply_async(record, arguments) for arguments in unknown]:
                task.get(SECONDS_ALLOWED)
    error, *verdicts = (entry.read_text(encoding="utf-8") for entry in entries)
    if error:
        raise RuntimeError(f"dbt refuses the project as it is: {error}")
    return verdicts
