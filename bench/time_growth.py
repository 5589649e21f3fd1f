"""Shows how the time and memory of `check` grow when one dimension of a project grows ten times."""

import argparse
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from measure import Measurement, median_run

BENCH = Path(__file__).resolve().parent
RUNS = 5
# The SQL of each model, by its name.
Models = dict[str, str]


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


SHAPES: dict[str, tuple[Callable[[int], Models], int]] = {
    "columns of one model": (wide, 10_000),
    "chained CTEs": (chained_ctes, 1_000),
    "UNION arms": (union_arms, 5_000),
    "rows of VALUES": (values_list, 250_000),
    "depth of the model graph": (chained_models, 10_000),
}


def time_check(program: Path, models: Models) -> Measurement:
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder)
        (project / "dbt_project.yml").write_text("name: growth\n", encoding="utf-8")
        (project / "models").mkdir()
        for name, sql in models.items():
            (project / f"models/{name}.sql").write_text(sql, encoding="utf-8")
        command: list[str | Path] = [program, "check", project, "--dialect", "duckdb"]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)  # A refusal would be quick.
        return median_run(command, RUNS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=BENCH.parent / "build/bin/headwater")
    program = parser.parse_args().program
    print(
        "| dimension | size | result | time, to a tenth's | memory, to a tenth's |\n| --- | --- | --- | --- | --- |"
    )
    for label, (shape, size) in SHAPES.items():
        small, large = (time_check(program, shape(count)) for count in (size // 10, size))
        print(
            f"| {label} | {size:,} | {large.wall_seconds:.3f} s, {large.peak_megabytes:.0f} MB "
            f"| {large.wall_seconds / small.wall_seconds:.1f} | {large.peak_megabytes / small.peak_megabytes:.1f} |"
        )


if __name__ == "__main__":
    main()
