"""Each way to install, followed by the main job outside the checkout, with nothing in the environment."""

import json
import shutil
import subprocess
import sys
import tarfile

import pytest

from tests.conftest import ROOT
from tools.packages import NAME, build_tarball, build_wheel
from tools.shell import source_files


def assert_it_works(program, tmp_path):
    project = shutil.copytree(ROOT / "samples/shop", tmp_path / "a copy")
    done = subprocess.run(
        [program, "check", "--format", "json"], cwd=project, env={}, capture_output=True, check=True
    )
    summary = json.loads(done.stdout)["summary"]
    assert summary["complete"] == summary["models"] > 10

    listing = subprocess.check_output([program], env={"LD_TRACE_LOADED_OBJECTS": "1"}, text=True)
    loaded = [line.partition(" => ")[2] for line in listing.splitlines() if " => " in line]
    assert [path for path in loaded if not path.startswith((str(tmp_path), "/lib", "/usr/lib"))] == []
    assert any(path.startswith(str(tmp_path)) for path in loaded)


def pip_install(requirement, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    subprocess.run([tmp_path / "venv/bin/pip", "install", "--quiet", "--no-index", requirement], check=True)
    return tmp_path / "venv/bin/headwater"


@pytest.fixture
def repository(tmp_path):
    """The work tree as it is, committed."""
    folder = tmp_path / "repository"
    for path in source_files():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / path, folder / path)
    for arguments in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=", "commit", "-m", "all"],
    ):
        subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True)
    return folder


def test_the_wheel(tmp_path):
    assert_it_works(pip_install(tmp_path / build_wheel(str(tmp_path)), tmp_path), tmp_path)


def test_the_tarball_can_be_moved(tmp_path):
    with tarfile.open(tmp_path / build_tarball(tmp_path)) as archive:
        archive.extractall(tmp_path, filter="data")
    assert_it_works((tmp_path / NAME).rename(tmp_path / "else where") / "bin/headwater", tmp_path)


def test_pip_builds_it_from_a_git_url(repository, tmp_path):
    assert_it_works(pip_install(f"git+{repository.as_uri()}", tmp_path), tmp_path)
