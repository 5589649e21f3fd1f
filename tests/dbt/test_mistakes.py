"""A few of the mutants of mistakes.py, and the parts that decide what its figures mean."""

import random
import re
import subprocess
import sys
from itertools import islice
from pathlib import Path

from mistakes import PROJECT, Trial, report
from mutations import MUTATIONS, SURROUNDINGS, Mutant, mutants, read_files


def test_headwater_agrees_with_dbt_on_a_few_mutants(program, tmp_path):
    script = Path(__file__).with_name("mistakes.py")
    command = [sys.executable, script, "--count", "16", "--cache", tmp_path, "--program", program]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    caught, refused = map(int, re.search(r"caught: (\d+) of the (\d+)", run.stdout).groups())
    assert 0 < refused < 16, "dbt must both build and refuse some"
    assert caught >= refused - 1, run.stdout


def test_a_seed_gives_the_same_mutants_and_each_changes_one_file():
    original = read_files(PROJECT)
    first, second = (list(islice(mutants(original, 5), 60)) for _ in range(2))
    assert first == second
    for mutant in first:
        [(path, _)] = original.items() - mutant.files.items()
        assert path not in SURROUNDINGS


def test_every_mutation_finds_a_place():
    files = read_files(PROJECT)
    for mutation, (_, endings) in MUTATIONS.items():
        texts = [text for path, text in files.items() if path.endswith(endings)]
        assert any(list(mutation(text, random.Random(1))) for text in texts), mutation.__name__


def test_the_report_tells_misses_from_false_errors(capsys):
    mutant = Mutant("drop line", "a.sql", {})
    caught, missed = Trial(0, mutant, "no", ["error"], []), Trial(1, mutant, "no", [], ["warning"])
    assert report([caught, missed, Trial(2, mutant, "", [], [])])
    assert "caught: 1 of the 2" in capsys.readouterr().out
    assert not report([caught, Trial(3, mutant, "", ["error"], [])])
    assert "False errors:\n  mutant 3" in capsys.readouterr().out
