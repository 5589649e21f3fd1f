"""Runs clang-tidy on all cores, and skips the files that it has already passed in the same state."""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools.build import BUILD_FOLDERS, build
from tools.environments import CACHE, toolchain
from tools.shell import ROOT, StepError, say, source_files

BUILD = BUILD_FOLDERS["release"]
PASSED = CACHE / "tidy"


def run_tidy() -> None:
    commands = compile_commands()
    # Our files include the headers that come with these.
    generated = [
        os.path.relpath(source, BUILD) for source in commands if BUILD / "generated" in source.parents
    ]
    build("release", "--quiet", "headwater_headers", *generated)

    # The largest go first, so that no core is left alone with a long one at the end.
    sources = sorted((ROOT / name for name in source_files("*.cpp")), key=lambda path: -path.stat().st_size)
    settings = "".join(content_hash(ROOT / name) for name in source_files("*.clang-tidy"))
    settings += content_hash(toolchain() / "bin/clang-tidy") + content_hash(Path(__file__))
    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = list(pool.map(lambda source: check(source, commands.get(source), settings), sources))
    say(f"clang-tidy: {len(sources)} files, {outcomes.count('cached')} of them unchanged since they passed")
    if "failed" in outcomes:
        raise StepError(f"files with findings: {outcomes.count('failed')}")


def compile_commands() -> dict[Path, list[str]]:
    build("release", "--quiet", "build.ninja")
    entries = json.loads((BUILD / "compile_commands.json").read_text(encoding="utf-8"))
    return {Path(entry["file"]): shlex.split(entry["command"]) for entry in entries}


def check(source: Path, compile_command: list[str] | None, settings: str) -> str:
    """Prints the file's findings, and returns `cached`, `passed` or `failed`."""
    if compile_command is None:
        say(f"{source}: no CMake target builds this file")
        return "failed"
    # Everything before the output and the input: CMake ends each command with `-o OBJECT -c SOURCE`.
    compiler_and_flags = compile_command[: compile_command.index("-o")]
    listing = capture([*compiler_and_flags, "-M", str(source)])
    if listing.returncode != 0:
        say(listing.stderr)
        return "failed"

    generated_headers = re.escape(f"{BUILD}/").replace("\\ ", " ")
    tidy = [str(toolchain() / "bin/clang-tidy"), "-p", str(BUILD), "--quiet", str(source)]
    inputs = [content_hash(BUILD / name) for name in prerequisites(listing.stdout)]
    mark = PASSED / portable_hash("\n".join([settings, *tidy, *compiler_and_flags, *inputs]).encode())
    if mark.exists():
        return "cached"
    result = capture([*tidy, f"--exclude-header-filter=^{generated_headers}"])
    if result.returncode != 0:
        say(result.stdout + result.stderr)
        return "failed"
    mark.touch()
    return "passed"


def capture(command: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=BUILD, capture_output=True, text=True, errors="replace", check=False)


def prerequisites(make_rule: str) -> list[str]:
    """The files to the right of the colon in a rule that `clang++ -M` printed."""
    names = re.findall(r"(?:\\.|[^\s\\])+", make_rule.partition(": ")[2])
    return [re.sub(r"\\(.)", r"\1", name).replace("$$", "$") for name in names]


@functools.cache
def content_hash(path: Path) -> str:
    return portable_hash(path.read_bytes())


def portable_hash(data: bytes) -> str:
    """The same in every checkout, although flags and generated headers hold the checkout's path."""
    return hashlib.sha256(data.replace(bytes(ROOT), b"<root>")).hexdigest()
