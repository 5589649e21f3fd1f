"""Configures and builds a CMake preset with the pinned toolchain."""

import json
import os
import shlex
from pathlib import Path

from tools.environments import conda_prefix, toolchain, toolchain_variables
from tools.machines import LIBCXX, this_machine
from tools.shell import ROOT, run

BUILD_FOLDERS = {"release": ROOT / "build"} | {
    preset: ROOT / "build" / preset for preset in ("debug", "threads", "libcxx", "profile")
}


def program(preset: str) -> Path:
    return BUILD_FOLDERS[preset] / "bin/headwater"


def configure(preset: str) -> None:
    """Configures afresh when the toolchain or the presets have changed. Ninja notices all other changes."""
    prefix = toolchain()
    settings = [
        f"-DCMAKE_PREFIX_PATH={prefix}",
        f"-DCMAKE_CXX_COMPILER={prefix}/bin/clang++",
        f"-DCMAKE_CXX_COMPILER_LAUNCHER={prefix}/bin/ccache",
        *this_machine().cmake_settings(str(prefix)),
        "-DHEADWATER_WERROR=ON",
    ]
    if preset == "release":
        settings.append("-DHEADWATER_PROFILE=ON")
    if preset == "libcxx":
        headers = conda_prefix("libcxx", [LIBCXX]) / "include/c++/v1"
        settings.append(f"-DCMAKE_CXX_FLAGS=-nostdinc++ -isystem {shlex.quote(str(headers))}")
    wanted = "\n".join([str(ROOT), *settings, (ROOT / "CMakePresets.json").read_text(encoding="utf-8")])
    stamp = BUILD_FOLDERS[preset] / "configured.txt"
    if stamp.exists() and stamp.read_text(encoding="utf-8") == wanted:
        return
    stamp.unlink(missing_ok=True)
    run("cmake", "--preset", preset, "--fresh", *settings, variables=toolchain_variables(), to_stderr=True)
    stamp.write_text(wanted, encoding="utf-8")


def build(preset: str, *ninja_arguments: str) -> None:
    """Builds the targets among the arguments, or everything. Goes on after an error, to show them all."""
    configure(preset)
    command = ["ninja", "-C", str(BUILD_FOLDERS[preset]), "-k", "0", *ninja_arguments]
    run(*command, variables=toolchain_variables(), to_stderr=True)


def compile_commands(preset: str) -> list[dict[str, str]]:
    build(preset, "--quiet", "build.ninja")
    text = (BUILD_FOLDERS[preset] / "compile_commands.json").read_text(encoding="utf-8")
    entries: list[dict[str, str]] = json.loads(text)
    return entries


def compile_with_libcxx() -> None:
    """Links nothing, since the toolchain's libraries are built for libstdc++."""
    folder = BUILD_FOLDERS["libcxx"]
    outputs = (folder / entry["output"] for entry in compile_commands("libcxx"))
    build("libcxx", *(os.path.relpath(output, folder) for output in outputs))
