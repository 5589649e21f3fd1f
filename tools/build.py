"""Configures and builds a CMake preset with the pinned toolchain."""

from pathlib import Path

from tools.environments import toolchain, toolchain_variables
from tools.shell import ROOT, run

BUILD_FOLDERS = {"release": ROOT / "build", "debug": ROOT / "build/debug", "threads": ROOT / "build/threads"}
BINARY_TOOLS = ("ar", "ranlib", "objdump", "strip")  # A bare machine has none of its own.


def program(preset: str) -> Path:
    return BUILD_FOLDERS[preset] / "bin/headwater"


def configure(preset: str) -> None:
    """Configures afresh when the toolchain or the presets have changed. Ninja notices all other changes."""
    prefix = toolchain()
    settings = [
        f"-DCMAKE_PREFIX_PATH={prefix}",
        f"-DCMAKE_CXX_COMPILER={prefix}/bin/clang++",
        f"-DCMAKE_CXX_COMPILER_LAUNCHER={prefix}/bin/ccache",
        *(f"-DCMAKE_{tool.upper()}={prefix}/bin/x86_64-conda-linux-gnu-{tool}" for tool in BINARY_TOOLS),
        "-DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld",
        "-DHEADWATER_WERROR=ON",
    ]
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
