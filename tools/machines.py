"""What differs between the kinds of machine that headwater is built on. Each builds only for itself."""

import platform
from typing import NamedTuple

from tools.shell import StepError

OLDEST_MACOS = "14.0"


class Machine(NamedTuple):
    name: str  # As in the name of a tarball.
    wheel_tag: str
    vscode_target: str
    # What it takes in place of the packages that environment.yml marks as being for Linux on x86-64.
    packages: list[str] | None
    # Of the toolchain's `ar` and its kin, since a bare Linux machine has none. A Mac uses those of Xcode.
    tool_prefix: str | None = None

    def cmake_settings(self, toolchain: str) -> list[str]:
        if self.tool_prefix is None:
            return [
                "-DCMAKE_OSX_SYSROOT=macosx",
                f"-DCMAKE_OSX_DEPLOYMENT_TARGET={OLDEST_MACOS}",
            ]
        return [
            *(
                f"-DCMAKE_{tool.upper()}={toolchain}/bin/{self.tool_prefix}{tool}"
                for tool in ("ar", "ranlib", "objdump", "strip")
            ),
            "-DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld",
        ]


LIBCXX = "libcxx-devel=22.1.0"
MACOS_TAG = f"macosx_{OLDEST_MACOS.replace('.', '_')}"

# The version of glibc in a wheel's tag is that of the sysroot.
MACHINES = {
    ("Linux", "x86_64"): Machine(
        "linux-x86_64", "manylinux_2_28_x86_64", "linux-x64", None, "x86_64-conda-linux-gnu-"
    ),
    ("Linux", "aarch64"): Machine(
        "linux-aarch64",
        "manylinux_2_28_aarch64",
        "linux-arm64",
        ["gxx=14.4.0", "sysroot_linux-aarch64=2.28"],
        "aarch64-conda-linux-gnu-",
    ),
    ("Darwin", "arm64"): Machine("macos-arm64", f"{MACOS_TAG}_arm64", "darwin-arm64", [LIBCXX]),
    ("Darwin", "x86_64"): Machine("macos-x86_64", f"{MACOS_TAG}_x86_64", "darwin-x64", [LIBCXX]),
}


def this_machine() -> Machine:
    kind = (platform.system(), platform.machine())
    if kind not in MACHINES:
        raise StepError(
            f"there is no toolchain for {kind[0]} on {kind[1]}, only for Linux and macOS on x86-64 and Arm;"
            " on Windows use WSL, and elsewhere build with CMake (docs/contributing.md)"
        )
    return MACHINES[kind]
