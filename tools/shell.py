"""Running programs, and reporting on steps that fail."""

import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

Variables = Mapping[str, str]


class StepError(Exception):
    """A step failed, for the reason in the message."""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def run(*command: str | Path, variables: Variables | None = None, to_stderr: bool = False) -> None:
    """Runs a command in the repository's root, and raises StepError unless it succeeds."""
    words = [str(word) for word in command]
    try:
        status = subprocess.call(words, cwd=ROOT, env=variables, stdout=sys.stderr if to_stderr else None)
    except OSError as error:
        raise StepError(f"cannot run {words[0]}: {error.strerror}") from error
    if status != 0:
        shown = shlex.join([Path(words[0]).name, *words[1:4]]) + (" ..." if len(words) > 4 else "")
        raise StepError(f"`{shown}` ended with status {status}")


def run_steps(steps: Mapping[str, Callable[[], None]]) -> None:
    """Runs every step, also after one has failed, and then raises StepError naming those that did."""
    failed = []
    for name, step in steps.items():
        say(f"== {name}")
        start = time.monotonic()
        try:
            step()
        except StepError as error:
            say(f"error: {error}")
            failed.append(name)
        say(f"== {name}: {'FAILED' if name in failed else 'ok'} in {time.monotonic() - start:.0f} s")
    if failed:
        raise StepError(f"failed: {', '.join(failed)}")


def source_files(*patterns: str) -> list[str]:
    """The files that match and that git does not ignore, committed or not, relative to the root."""
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *patterns]
    listing = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=False)
    if listing.returncode != 0:
        raise StepError("git could not list the source files")
    return sorted({name for name in listing.stdout.split("\0") if (ROOT / name).is_file()})
