"""Times `check` beside SQLMesh's own load and `dataform compile`, on a generated project of each kind."""

import argparse
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SOURCES = 20
MEASURES = 10


def queries(count: int, table: str) -> list[str]:
    """Each joins two earlier ones. `table` is how one is named, with `{}` for its number."""
    chance = random.Random(1)
    first = "select 1 as id, " + ", ".join(f"{index} as m{index}" for index in range(MEASURES))
    sums = ",\n".join(
        f"  sum(case when a.m{index} > 0 then a.m{index} else b.m{index} end) as m{index}"
        for index in range(MEASURES)
    )

    def joined(number: int) -> str:
        left, right = (table.format(chance.randrange(number // 2 + 1)) for _ in range(2))
        return f"with a as (select * from {left})\nselect\n  a.id,\n{sums}\nfrom a\njoin {right} as b on b.id = a.id\ngroup by a.id\n"

    return [first if number < SOURCES else joined(number) for number in range(count)]


def write(folder: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def make_sqlmesh(folder: Path, count: int) -> list[str]:
    models = {
        f"models/t{number}.sql": f"MODEL (name s.t{number}, kind FULL, grain id);\n{query}"
        for number, query in enumerate(queries(count, "s.t{}"))
    }
    write(
        folder,
        {
            "config.yaml": "gateways: {local: {connection: {type: duckdb}}}\nmodel_defaults: {dialect: duckdb}\n"
        }
        | models,
    )
    return [sys.executable, "-c", "import sqlmesh; sqlmesh.Context()"]


def make_dataform(folder: Path, count: int) -> list[str]:
    config = 'config { type: "table", assertions: { uniqueKey: ["id"] } }\n'
    models = {
        f"definitions/t{number}.sqlx": config + query
        for number, query in enumerate(queries(count, '${{ref("t{}")}}'))
    }
    settings = {
        "workflow_settings.yaml": "defaultProject: p\ndefaultDataset: d\ndefaultLocation: EU\n",
        "package.json": '{"dependencies": {"@dataform/core": "3.0.62"}}',
    }
    write(folder, settings | models)
    shutil.copytree(ROOT / "node_modules/@dataform/core", folder / "node_modules/@dataform/core")
    return [str(ROOT / "node_modules/.bin/dataform"), "compile", "--json", "--timeout", "10m"]


def seconds(command: list[str], folder: Path) -> float:
    start = time.perf_counter()
    subprocess.run(
        command,
        cwd=folder,
        check=True,
        stdout=subprocess.DEVNULL,
        env=os.environ | {"SQLMESH__DISABLE_ANONYMIZED_ANALYTICS": "true"},
    )
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--models", type=int, default=2000, help="generate this many models (default: %(default)s)"
    )
    parser.add_argument(
        "--runs", type=int, default=3, help="how often each command runs (default: %(default)s)"
    )
    parser.add_argument("--program", type=Path, default=ROOT / "build/bin/headwater")
    options = parser.parse_args()
    for name, make in (("SQLMesh", make_sqlmesh), ("Dataform", make_dataform)):
        with tempfile.TemporaryDirectory() as path:
            commands = ([str(options.program.resolve()), "check"], make(Path(path), options.models))
            ours, theirs = zip(
                *([seconds(command, Path(path)) for command in commands] for _ in range(options.runs)),
                strict=True,
            )
        print(
            f"{name}: headwater {statistics.median(ours):.2f} s; the tool, run by run: {', '.join(f'{each:.1f} s' for each in theirs)}"
        )


if __name__ == "__main__":
    main()
