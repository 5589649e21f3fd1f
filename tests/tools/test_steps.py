import sys

import pytest

from tools.shell import StepError, run, run_steps
from tools.tidy import prerequisites


def test_a_failing_step_does_not_hide_later_ones():
    steps = {
        "exits": lambda: run(sys.executable, "-c", "raise SystemExit(3)"),
        "passes": lambda: run(sys.executable, "-c", "pass"),
        "missing": lambda: run("./no-such-program"),
    }
    with pytest.raises(StepError, match="^failed: exits, missing$"):
        run_steps(steps)


def test_reads_the_compilers_list_of_headers():
    rule = "a.o: /my\\ work/a.cpp \\\n  /my\\ work/a.h /usr/include/c++/string\n"
    assert prerequisites(rule) == ["/my work/a.cpp", "/my work/a.h", "/usr/include/c++/string"]
