"""Makes the profile by which the compiler optimises the program."""

import os
import sys
import tarfile
import tempfile
from pathlib import Path

from tools.build import build, program
from tools.environments import conda_prefix
from tools.shell import ROOT, run


def without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = ""
    return entry


def renew_profile() -> None:
    build("profile", "headwater")
    merger = conda_prefix("llvm-tools", ["llvm-tools=22.1.0"]) / "bin/llvm-profdata"
    with tempfile.TemporaryDirectory() as name:
        counts, merged = Path(name, "counts"), Path(name, "headwater.profdata")
        # With `%m`, all runs add to one file.
        variables = os.environ | {"LLVM_PROFILE_FILE": str(counts / "%m.profraw")}
        run(sys.executable, ROOT / "bench/train.py", program("profile"), variables=variables)
        run(merger, "merge", "--output", merged, counts)
        with tarfile.open(ROOT / "cmake/profile.tar.xz", "w:xz") as archive:
            archive.add(merged, merged.name, filter=without_owner)
