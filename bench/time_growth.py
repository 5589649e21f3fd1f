"""Shows how the time and memory of `check` grow when one dimension of a project grows ten times."""

import argparse
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from generate_project import generate
from measure import Measurement, measure, medians

BENCH = Path(__file__).resolve().parent
RUNS = 5
# The SQL of each model, by its name.
Models = dict[str, str]
# Writes a project of some size into a folder.
Writer = Callable[[Path, int], None]


def wide(columns: int) -> Models:
    names = [f"c{number}" for number in range(columns)]
    return {
        "wide": "select " + ",\n".join(f"1 as {name}" for name in names),
        "reader": "select "
        + ",\n".join(f"{name} + 1 as {name}" for name in names)
        + " from {{ ref('wide') }}",
    }


def chained_ctes(count: int) -> Models:
    links = "".join(f",\nc{n + 1} as (select a + 1 as a, b from c{n} where a > 0)" for n in range(count))
    return {"chain": f"with c0 as (select 1 as a, 'x' as b){links}\nselect * from c{count}"}


def union_arms(count: int) -> Models:
    arms = (f"select a + {number} as a, b from {{{{ ref('base') }}}}" for number in range(count))
    return {"base": "select 1 as a, 'x' as b", "arms": "\nunion all ".join(arms)}


def values_list(rows: int) -> Models:
    listed = ",\n".join(f"({number}, 'name {number:032}', {number}.25)" for number in range(rows))
    return {"listed": f"select * from (values {listed}) as t (id, name, amount)"}


def chained_models(depth: int) -> Models:
    links = {f"m{n + 1}": f"select a + 1 as a, b from {{{{ ref('m{n}') }}}}" for n in range(depth)}
    return {"m0": "select 1 as a, 'x' as b", **links}


def project_of(shape: Callable[[int], Models]) -> Writer:
    def write(project: Path, size: int) -> None:
        (project / "dbt_project.yml").write_text("name: growth\n", encoding="utf-8")
        (project / "models").mkdir()
        for name, sql in shape(size).items():
            (project / f"models/{name}.sql").write_text(sql, encoding="utf-8")

    return write


SHAPES: dict[str, tuple[Writer, int]] = {
    "columns of one model": (project_of(wide), 10_000),
    "chained CTEs": (project_of(chained_ctes), 1_000),
    "UNION arms": (project_of(union_arms), 5_000),
    "rows of VALUES": (project_of(values_list), 250_000),
    "depth of the model graph": (project_of(chained_models), 10_000),
    "generated models": (generate, 100_000),
}


def time_checks(program: Path, write: Writer, size: int) -> list[Measurement]:
    """The medians at a tenth of the size and at the size. They take turns, as a machine's speed drifts."""
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        write(Path(small), size // 10)
        write(Path(large), size)
        commands: list[list[str | Path]] = [
            [program, "check", project, "--dialect", "duckdb"] for project in (small, large)
        ]
        for command in commands:
            subprocess.run(command, stdout=subprocess.DEVNULL, check=True)  # A refusal would be quick.
        rounds = [[measure(command) for command in commands] for _ in range(RUNS)]
    return [medians(runs) for runs in zip(*rounds, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=BENCH.parent / "build/bin/headwater")
    program = parser.parse_args().program
    print(
        "| dimension | size | result | time, to a tenth's | memory, to a tenth's |\n| --- | --- | --- | --- | --- |"
    )
    for label, (write, size) in SHAPES.items():
        small, large = time_checks(program, write, size)
        print(
            f"| {label} | {size:,} | {large.wall_seconds:.3f} s, {large.peak_megabytes:.0f} MB "
            f"| {large.wall_seconds / small.wall_seconds:.1f} | {large.peak_megabytes / small.peak_megabytes:.1f} |"
        )


if __name__ == "__main__":
    main()
