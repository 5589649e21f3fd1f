"""The benchmark's table. No test looks at how long anything took."""

import shlex
import subprocess
import sys

from tests.conftest import ROOT


def test_two_builds_are_compared_on_each_project(program, tmp_path):
    listing = tmp_path / "projects.txt"
    listing.write_text(f"# A comment.\n\n{shlex.quote(str(ROOT / 'samples/mistakes'))} --select revenue\n")
    command = [sys.executable, ROOT / "bench/time_check.py", "--program", program, "--against", program]
    command += [
        "--runs",
        "1",
        "--models",
        "30",
        "--project",
        ROOT / "samples/shop",
        "--project-list",
        listing,
    ]
    lines = subprocess.check_output(command, text=True).splitlines()
    header, _, *rows = (line.strip("| ").split(" | ") for line in lines if line.startswith("|"))
    assert [row[header.index("models")] for row in rows] == ["30", "15", "1"]
    assert all(0.5 < float(row[header.index("memory ratio")]) < 2 for row in rows)
