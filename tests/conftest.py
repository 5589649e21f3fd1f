import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def program():
    """The headwater program under test."""
    path = Path(os.environ.get("HEADWATER_PROGRAM", ROOT / "build/bin/headwater")).resolve()
    assert path.is_file(), f"{path} is missing: run ./dev build"
    return path
