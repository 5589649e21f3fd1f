import subprocess
import sys

import pytest

from tests.differential.cases import compare_cases
from tests.differential.compare import HARMFUL, compare
from tests.differential.engine import start
from tests.differential.sources import NEEDED, columns_given


@pytest.fixture(scope="module", params=["bigquery", "duckdb", "postgres"])
def comparison(request, program):
    with start(request.param) as engine:
        return compare(program, engine, count=2000, seed=1)


def test_nothing_misleading_without_a_known_reason(comparison):
    assert [f"{it.kind}: {it.text}" for it in comparison.unexplained(HARMFUL)] == []


@pytest.mark.parametrize(("measure", "least"), [("catches", 0.97), ("types", 0.98), ("exact", 0.97)])
def test_agreement(comparison, measure, least):
    assert comparison.total[measure] > 400
    assert comparison.share(measure) >= least


@pytest.mark.parametrize("dialect", ["bigquery", "duckdb", "postgres"])
def test_the_cases_state_what_the_engine_does(dialect):
    with start(dialect) as engine:
        outcomes = compare_cases(engine)
    assert len(outcomes) > 100
    assert {name: difference for name, difference in outcomes.items() if difference} == {}


def test_duckdb_2_gets_no_false_error_and_no_wrong_type(program):
    command = [sys.executable, "-m", "tests.differential", "duckdb2", "--count", "2000", "--program", program]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr


def test_zetasql_takes_the_query_for_sources(program):
    assert columns_given(program, "bigquery")[: len(NEEDED)] == NEEDED
