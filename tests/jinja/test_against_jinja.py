"""The results in the case files are those of real Jinja. The C++ tests hold our engine to the same files."""

import pytest
from oracle import FILES, answered


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_jinja_gives_the_recorded_results(file):
    text = file.read_text("utf-8")
    assert answered(text) == text


def test_a_wrong_result_is_noticed():
    assert (
        answered("> {{ 1 + 1 }}\n! no\n> {{ 1 / 0 }}\n= 0\n")
        == "> {{ 1 + 1 }}\n= 2\n> {{ 1 / 0 }}\n! Jinja refuses this\n"
    )
