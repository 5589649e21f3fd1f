"""Generates a valid dbt project for DuckDB, of any size. The same size and seed give the same files.

A project is a row of domains. Each has its sources, one staging model a source, then intermediate models and
marts that read earlier models, mostly of their own domain.
"""

import argparse
import shutil
from pathlib import Path
from random import Random

from model_sql import NOUNS, Columns, Kind, Model, Relation, source_columns

TEMPLATE = Path(__file__).parent / "project_template"
SEED = 1
DOMAIN_SIZE = 50
SOURCE_TYPES: dict[Kind, str] = {
    "id": "bigint",
    "text": "varchar",
    "amount": "decimal(18,2)",
    "count": "integer",
    "time": "timestamp",
    "flag": "boolean",
}


class Generator:
    def __init__(self, root: Path, seed: int) -> None:
        self.root = root
        self.random = Random(seed)
        self.earlier_marts: list[Relation] = []

    def write_domain(self, domain: str, size: int) -> None:
        staging_count = max(1, size * 3 // 10)
        mart_count = size // 4
        models = self.write_staging(domain, staging_count)
        self.write_layer(domain, "intermediate", size - staging_count - mart_count, models)
        self.write_layer(domain, "marts", mart_count, models)
        self.earlier_marts += models[len(models) - mart_count :]

    def write_staging(self, domain: str, count: int) -> list[Relation]:
        folder = f"models/staging/{domain}"
        sources = f"version: 2\n\nsources:\n  - name: {domain}\n    tables:\n"
        models = []
        for number in range(count):
            table = f"{self.random.choice(NOUNS)}s_{number}"
            source = Relation("source", source_columns(self.random))
            sources += source_yaml(table, source.columns)
            model = Model(self.random, source, f"{{{{ source('{domain}', '{table}') }}}}")
            model.rename()
            if self.random.random() < 0.3:
                model.deduplicate()
            models.append(Relation(f"stg_{domain}__{table}", model.columns))
            self.write(f"{folder}/{models[-1].name}.sql", model.sql(incremental=False))
        self.write(f"{folder}/_sources.yml", sources)
        self.write_properties(folder, models, documented_columns=1)
        return models

    def write_layer(self, domain: str, layer: str, count: int, models: list[Relation]) -> None:
        """Each new model reads from `models`, and is added to it."""
        folder = f"models/{layer}/{domain}"
        is_mart = layer == "marts"
        for number in range(count):
            model = self.transformation(models)
            name = f"{'fct' if is_mart else 'int'}_{domain}__{self.random.choice(NOUNS)}s_{number}"
            self.write(f"{folder}/{name}.sql", model.sql(incremental=is_mart and self.random.random() < 0.4))
            models.append(Relation(name, model.columns))
        if count:
            self.write_properties(folder, models[-count:], documented_columns=4 if is_mart else 1)

    def transformation(self, models: list[Relation]) -> Model:
        first, *others = self.random.sample(models, min(len(models), self.random.randint(2, 5)))
        if self.earlier_marts and self.random.random() < 0.15:
            others.append(self.random.choice(self.earlier_marts))
        model = Model(self.random, first, f"{{{{ ref('{first.name}') }}}}")
        model.join(others)
        chances = [
            (model.derive, 0.9),
            (model.convert_currency, 0.1),
            (model.window, 0.5),
            (model.union, 0.15),
            (model.aggregate, 0.5),
        ]
        for step, chance in chances:
            if self.random.random() < chance:
                step()
        return model

    def write_properties(self, folder: str, models: list[Relation], documented_columns: int) -> None:
        entries = "".join(model_yaml(model, documented_columns) for model in models)
        self.write(f"{folder}/_models.yml", f"version: 2\n\nmodels:\n{entries}")

    def write(self, name: str, text: str) -> None:
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def source_yaml(table: str, columns: Columns) -> str:
    text = f"      - name: {table}\n        columns:\n"
    for name, kind in columns.items():
        text += f"          - name: {name}\n            data_type: {SOURCE_TYPES[kind]}\n"
    return text


def model_yaml(model: Relation, documented_columns: int) -> str:
    names = list(model.columns)[:documented_columns]
    text = f"  - name: {model.name}\n    description: Rows by {names[0].replace('_', ' ')}.\n    columns:\n"
    for name in names:
        text += f"      - name: {name}\n        description: The {name.replace('_', ' ')}, as last loaded.\n"
        if name == names[0]:
            text += "        data_tests:\n          - not_null\n"
    return text


def generate(root: Path, model_count: int, seed: int = SEED) -> None:
    shutil.copytree(TEMPLATE, root, dirs_exist_ok=True)
    generator = Generator(root, seed)
    for number, start in enumerate(range(0, model_count, DOMAIN_SIZE)):
        generator.write_domain(
            f"{NOUNS[number % len(NOUNS)]}_{number}", min(DOMAIN_SIZE, model_count - start)
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write; it must be new or empty")
    parser.add_argument("--models", type=int, default=1000, help="how many models (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=SEED)
    options = parser.parse_args()
    if options.models < 1:
        parser.error("--models must be at least 1")
    if options.folder.is_file() or any(options.folder.glob("*")):
        parser.error(f"{options.folder} is not an empty folder")
    generate(options.folder, options.models, options.seed)


if __name__ == "__main__":
    main()
