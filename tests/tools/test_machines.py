"""What `./dev` would install and build on the machines that the tests cannot run on."""

import platform

import pytest

from tools.environments import toolchain_packages
from tools.machines import this_machine
from tools.shell import StepError


def pretend(monkeypatch, system, processor):
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "machine", lambda: processor)


@pytest.mark.parametrize(
    ("system", "processor", "tag", "standard_library"),
    [
        ("Linux", "x86_64", "manylinux_2_28_x86_64", {"gxx", "sysroot_linux-64"}),
        ("Linux", "aarch64", "manylinux_2_28_aarch64", {"gxx", "sysroot_linux-aarch64"}),
        ("Darwin", "arm64", "macosx_14_0_arm64", {"libcxx-devel"}),
        ("Darwin", "x86_64", "macosx_14_0_x86_64", {"libcxx-devel"}),
    ],
)
def test_each_machine_gets_its_own_standard_library(monkeypatch, system, processor, tag, standard_library):
    pretend(monkeypatch, system, processor)
    names = {package.partition("=")[0] for package in toolchain_packages()}
    assert {name for name in names if name.startswith(("gxx", "sysroot", "libcxx"))} == standard_library
    assert {"clangxx", "antlr-cpp-runtime", "tbb-devel"} <= names
    assert this_machine().wheel_tag == tag
    settings = " ".join(this_machine().cmake_settings("/toolchain"))
    assert (f"{processor}-conda-linux-gnu-ar" in settings) == (system == "Linux")


def test_another_machine_is_told_what_to_do(monkeypatch):
    pretend(monkeypatch, "Windows", "AMD64")
    with pytest.raises(StepError, match="WSL"):
        toolchain_packages()
