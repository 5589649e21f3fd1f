"""python -m tests.differential ENGINE: prints the agreement with that engine, and each unexplained difference."""

import argparse
import sys
from collections import Counter

from tests.differential.compare import HARMFUL, MEASURES, compare
from tests.differential.engine import engines, start

parser = argparse.ArgumentParser(prog="python -m tests.differential")
parser.add_argument("engine", choices=engines())
parser.add_argument("--count", type=int, default=10_000, help="how many queries")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--program", default="build/bin/headwater")
parser.add_argument("--any-mode", action="store_true", help="do not tell headwater the engine's mode")
options = parser.parse_args()

with start(options.engine) as engine:
    comparison = compare(options.program, engine, options.count, options.seed, not options.any_mode)
for difference in sorted(it for it in comparison.differences if it.reason is None):
    print(f"{difference.kind}: {difference.text}")
for (kind, reason), count in Counter(
    (it.kind, it.reason) for it in comparison.differences if it.reason
).items():
    print(f"known, {kind} ({count}): {reason}")
print(f"\n{engine.version}, {options.count} queries, seed {options.seed}")
for measure in MEASURES:
    print(
        f"{measure:8} {comparison.held[measure]:6}/{comparison.total[measure]:<6} {comparison.share(measure):.2%}"
    )
sys.exit(1 if comparison.unexplained(HARMFUL) else 0)
