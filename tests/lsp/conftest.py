import shutil
from pathlib import Path

import pytest

from tests.lsp.editor import Editor


@pytest.fixture
def root(tmp_path):
    """A copy of shop/, at a path that needs percent-encoding."""
    return shutil.copytree(Path(__file__).parent / "shop", tmp_path.resolve() / "my shöp #1")


@pytest.fixture
def new_editor(program, root):
    """Not started yet."""
    editor = Editor(program, root)
    yield editor
    editor.stop()


@pytest.fixture
def editor(new_editor):
    return new_editor.start()
