"""Makes single mistakes in a sample project, and compares `headwater check` with real `dbt build` on each."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from compare import ROOT, environment
from mutations import Files, Mutant, mutants, read_files, write_files
from verdicts import refusals

PROJECT = Path(__file__).with_name("ferry")


@dataclass(frozen=True)
class Trial:
    number: int
    mutant: Mutant
    refusal: str  # dbt's error, if any.
    errors: list[str]  # headwater's.
    warnings: list[str]

    def __str__(self) -> str:
        said = [f"dbt: {' '.join(self.refusal.split())[:300] or 'builds it'}", *self.errors, *self.warnings]
        details = "\n".join([self.mutant.change, *said]).replace("\n", "\n    ")
        return f"  mutant {self.number}, {self.mutant.kind}: {details}"


def check(program: Path, files: Files) -> tuple[list[str], list[str]]:
    """headwater's errors and warnings."""
    with tempfile.TemporaryDirectory() as folder:
        write_files(files, Path(folder))
        command = [program, "check", "--format", "json", "--threads", "1"]
        run = subprocess.run(
            command, cwd=folder, env=environment(), capture_output=True, text=True, timeout=60
        )
    if run.returncode not in (0, 1, 2) or "internal-error" in run.stdout:
        raise RuntimeError(f"headwater failed with status {run.returncode}:\n{run.stdout}{run.stderr}")
    findings = json.loads(run.stdout)["diagnostics"] if run.stdout else []

    def of(severity: str) -> list[str]:
        return [f"{severity}[{f['rule']}]: {f['message']}" for f in findings if f["severity"] == severity]

    # A project that cannot be loaded at all may have no finding.
    return of("error") or ([run.stderr.strip()] if run.returncode else []), of("warning")


def report(trials: list[Trial]) -> bool:
    """Prints the disagreements and the figures. Gives whether there was no false error."""
    refused = [trial for trial in trials if trial.refusal]
    missed = sorted((trial for trial in refused if not trial.errors), key=lambda trial: trial.mutant.kind)
    false = [trial for trial in trials if trial.errors and not trial.refusal]
    for title, listed in (("Misses", missed), ("False errors", false)):
        if listed:
            print(f"{title}:", *listed, "", sep="\n")

    counts = [Counter(trial.mutant.kind for trial in some) for some in (trials, refused, missed, false)]
    print(f"{'kind':16}{'mutants':>9}{'refused':>9}{'missed':>9}{'false':>9}")
    for kind in sorted(counts[0]):
        print(f"{kind:16}" + "".join(f"{count[kind]:9}" for count in counts))
    caught = len(refused) - len(missed)
    print(f"\nfalse errors: {len(false)} in the {len(trials) - len(refused)} mutants that dbt builds")
    print(f"caught: {caught} of the {len(refused)} that dbt refuses ({caught / max(len(refused), 1):.1%})")
    print(f"misses with a warning: {sum(1 for trial in missed if trial.warnings)}")
    return not false


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="The status is 1 if there is a false error.")
    parser.add_argument("--count", type=int, default=1000, help="of mutants (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=1, help="another one gives other mutants")
    parser.add_argument(
        "--cache", type=Path, default=ROOT / "build/dbt-verdicts", help="keeps dbt's verdicts"
    )
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="how many dbt runs at once")
    parser.add_argument("--program", type=Path, default=ROOT / "build/bin/headwater")
    parser.add_argument("--write", nargs=2, metavar=("NUMBER", "FOLDER"), help="only write out that mutant")
    options = parser.parse_args()

    original = read_files(PROJECT)
    series = mutants(original, options.seed)
    if options.write:
        write_files(next(islice(series, int(options.write[0]), None)).files, Path(options.write[1]))
        return 0
    program = options.program.resolve()
    if errors := check(program, original)[0]:
        print("False errors in the project as it is:", *errors, sep="\n  ")
        return 1
    chosen = list(islice(series, options.count))
    verdicts = refusals(original, [mutant.files for mutant in chosen], options.cache, options.jobs)
    trials = [
        Trial(number, mutant, verdicts[number], *check(program, mutant.files))
        for number, mutant in enumerate(chosen)
    ]
    return 0 if report(trials) else 1


if __name__ == "__main__":
    sys.exit(main())
