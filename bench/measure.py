"""Measures one run of a program.

A child's peak memory starts from its parent's, so this file runs itself as a small parent in between.
"""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple


class Measurement(NamedTuple):
    wall_seconds: float
    cpu_seconds: float
    peak_megabytes: float


def measure(command: Sequence[str | Path]) -> Measurement:
    """Drops the output. Raises CalledProcessError for a status above 1, since 1 only means findings."""
    return Measurement(*json.loads(subprocess.check_output([sys.executable, __file__, *command])))


def medians(runs: Iterable[Measurement]) -> Measurement:
    return Measurement(*map(statistics.median, zip(*runs, strict=True)))


def median_run(command: Sequence[str | Path], runs: int) -> Measurement:
    measure(command)  # It brings the files into the page cache.
    return medians(measure(command) for _ in range(runs))


def main() -> None:
    start = time.perf_counter()
    process = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    wall_seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"error: {sys.argv[1]} ended with status {process.returncode}")
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(json.dumps([wall_seconds, usage.ru_utime + usage.ru_stime, peak_bytes / 1e6]))


if __name__ == "__main__":
    main()
