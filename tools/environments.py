"""Installs the toolchain and the test tools in the user's cache folder, where all checkouts share them."""

import fcntl
import hashlib
import os
import re
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from tools.machines import this_machine
from tools.shell import ROOT, StepError, Variables, run, say

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").resolve() / "headwater"
RATTLER = "py-rattler==0.30.0"


def toolchain() -> Path:
    """The prefix that holds what environment.yml lists."""
    if ready := os.environ.get("HEADWATER_TOOLCHAIN"):
        if not (Path(ready) / "bin/clang++").exists():
            raise StepError(f"HEADWATER_TOOLCHAIN names {ready}, which has no bin/clang++")
        return Path(ready).resolve()
    return conda_prefix("toolchain", toolchain_packages())


def toolchain_packages() -> list[str]:
    replacements = this_machine().packages
    if replacements is None:
        return conda_packages(ROOT / "environment.yml")
    return sorted([*conda_packages(ROOT / "environment.yml", without="# [linux64]"), *replacements])


def conda_prefix(name: str, packages: list[str]) -> Path:
    """A prefix that holds the packages of conda-forge. The first call installs them."""
    return install_once(name, packages, lambda prefix: create_conda_prefix(prefix, packages))


def test_tools() -> Path:
    """The prefix that holds what tests/environment.yml and tests/requirements*.txt list."""
    packages = conda_packages(ROOT / "tests/environment.yml")
    requirements, newer = ROOT / "tests/requirements.txt", ROOT / "tests/requirements-newer.txt"

    def install(prefix: Path) -> None:
        create_conda_prefix(prefix, packages)
        pip_install(prefix, "--requirement", requirements)
        pip_install(prefix, "--requirement", newer, "--no-deps", "--target", prefix / "newer")

    pins = [file.read_text(encoding="utf-8") for file in (requirements, newer)]
    return install_once("test-tools", [*packages, *pins], install)


def toolchain_variables() -> Variables:
    """The process environment for building. Nothing in it depends on the caller's own compiler settings."""
    prefix = toolchain()
    foreign = ("CCACHE_", "CMAKE_PREFIX_PATH", "CXXFLAGS", "CPPFLAGS", "LDFLAGS")
    return (
        {name: value for name, value in os.environ.items() if not name.startswith(foreign)}
        | {
            "PATH": path_with(prefix),
            "CCACHE_DIR": str(CACHE / "ccache"),
            # These two keep the checkout's path out of the cache's keys.
            "CCACHE_BASEDIR": str(ROOT),
            "CCACHE_NOHASHDIR": "1",
            "CCACHE_SLOPPINESS": "pch_defines,time_macros",  # It caches nothing that uses a precompiled header without.
            "CCACHE_PCH_EXTSUM": "1",
            "CCACHE_DEPEND": "1",
        }
    )


def test_variables() -> Variables:
    """The process environment for pytest and for the Python and JavaScript linters."""
    return os.environ | {"PATH": path_with(test_tools()), "PYTHONNOUSERSITE": "1"}


def path_with(prefix: Path) -> str:
    return os.pathsep.join([str(prefix / "bin"), os.environ.get("PATH", os.defpath)])


def conda_packages(environment_file: Path, without: str | None = None) -> list[str]:
    dependencies = environment_file.read_text(encoding="utf-8").partition("\ndependencies:")[2]
    entries = re.findall(r"^\s*- (\S+) *(.*)", dependencies, re.MULTILINE)
    return sorted(package for package, remark in entries if remark != without)


def install_once(name: str, contents: list[str], install: Callable[[Path], None]) -> Path:
    """A folder named after `contents`. `install` fills it, unless an earlier call did so to the end."""
    prefix = CACHE / f"{name}-{hashlib.sha256(repr(contents).encode()).hexdigest()[:12]}"
    finished = prefix / ".finished"
    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not finished.exists():
            say(f"Installing {name} in {prefix}. This happens once.")
            shutil.rmtree(prefix, ignore_errors=True)
            install(prefix)
            finished.touch()
    return prefix


def create_conda_prefix(prefix: Path, packages: list[str]) -> None:
    for client in ("micromamba", "mamba", "conda"):
        if shutil.which(client):
            options = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]
            run(client, "create", *options, "--prefix", prefix, *packages, to_stderr=True)
            return
    python = install_once("rattler", [RATTLER, sys.version], install_rattler) / "bin/python"
    run(python, ROOT / "tools/rattler_create.py", prefix, *packages, to_stderr=True)


def install_rattler(prefix: Path) -> None:
    run(sys.executable, "-m", "venv", prefix, to_stderr=True)
    pip_install(prefix, RATTLER)


def pip_install(prefix: Path, *arguments: str | Path) -> None:
    options = ["--quiet", "--disable-pip-version-check"]
    variables = os.environ | {"PIP_ROOT_USER_ACTION": "ignore"}  # The prefix is ours, whoever we are.
    python = prefix / "bin/python"
    run(python, "-s", "-m", "pip", "install", *options, *arguments, variables=variables, to_stderr=True)
