import os
import shutil

import pytest
from cli_projects import ROOT, STORE, Project


@pytest.fixture
def empty(program, tmp_path):
    return Project(program, tmp_path / "project")


@pytest.fixture
def store(empty):
    """A small dbt project with no findings, which a test may edit."""
    return empty.write(STORE)


@pytest.fixture(scope="session")
def shop(program):
    """The sample, for reading only."""
    return Project(program, ROOT / "samples/shop")


@pytest.fixture(scope="session")
def system_tool():
    """Finds a program that `./dev` does not install. Without it a test is skipped, but fails in CI."""

    def find(name):
        path = shutil.which(name)
        if path is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not on PATH")
        return path

    return find
