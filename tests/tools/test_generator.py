import subprocess
import sys

import pytest

from tools.shell import ROOT


def generate(folder, *options):
    return subprocess.run([sys.executable, ROOT / "bench/generate_project.py", folder, *options]).returncode


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("size", [1, 2, 3, 50, 51, 137])
def test_writes_as_many_models_as_asked(tmp_path, size):
    assert generate(tmp_path, "--models", str(size)) == 0
    assert len({path.stem for path in tmp_path.glob("models/**/*.sql")}) == size


def test_the_seed_decides_the_files(tmp_path):
    for name, seed in [("first", "7"), ("again", "7"), ("other", "8")]:
        assert generate(tmp_path / name, "--models", "120", "--seed", seed) == 0
    assert contents(tmp_path / "first") == contents(tmp_path / "again")
    assert contents(tmp_path / "first") != contents(tmp_path / "other")


def test_leaves_a_folder_in_use_alone(tmp_path):
    (tmp_path / "dbt_project.yml").write_text("name: mine")
    assert generate(tmp_path) == 2
    assert list(contents(tmp_path).values()) == [b"name: mine"]
