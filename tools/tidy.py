"""Runs clang-tidy on all cores, and skips what it has already passed in the same state.

It takes the same batches of files as the compiler, and so reads the headers once for each.
"""

import functools
import hashlib
import os
import re
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools.build import BUILD_FOLDERS, build, compile_commands
from tools.environments import CACHE, toolchain
from tools.shell import ROOT, StepError, say, source_files

BUILD = BUILD_FOLDERS["release"]
PASSED = CACHE / "tidy"


def run_tidy() -> None:
    commands = {Path(entry["file"]): shlex.split(entry["command"]) for entry in compile_commands("release")}
    ours = {ROOT / name for name in source_files("*.cpp")}
    batches = {batch: sources for batch in commands if (sources := sources_in(batch) & ours)}
    if unbuilt := ours.difference(*batches.values()):
        raise StepError(f"no CMake target builds {', '.join(map(str, sorted(unbuilt)))}")
    # Our files include the generated headers, and the precompiled ones.
    headers = [f"headwater_{name}_headers" for name in ("library", "sql", "engine")]
    build("release", "--quiet", "generated/grammar/SqlParser.cpp", *headers)

    settings = "".join(content_hash(ROOT / name) for name in source_files("*.clang-tidy"))
    settings += content_hash(toolchain() / "bin/clang-tidy") + content_hash(Path(__file__))
    PASSED.mkdir(parents=True, exist_ok=True)
    # The largest go first, so that no core is left alone with a long one at the end.
    order = sorted(batches, key=lambda batch: -sum(source.stat().st_size for source in batches[batch]))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = list(pool.map(lambda batch: check(batch, commands[batch], settings), order))
    cached = outcomes.count("cached")
    say(f"clang-tidy: {len(ours)} files in {len(order)} batches, {cached} unchanged since they passed")
    if "failed" in outcomes:
        raise StepError(f"batches with findings: {outcomes.count('failed')}")


def sources_in(batch: Path) -> set[Path]:
    """CMake writes a batch as a file that includes each source, by its path from the root."""
    if batch.parent.name != "Unity":
        return {batch}
    names = re.findall(r'^#include "(.*)"$', batch.read_text(encoding="utf-8"), re.MULTILINE)
    return {ROOT / name for name in names}


def check(source: Path, compile_command: list[str], settings: str) -> str:
    """Prints the batch's findings, and returns `cached`, `passed` or `failed`."""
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
