"""python3 -m tools.with_jvm MODULE [ARGUMENT...]: runs a module where it can start Trino and Spark."""

import os
import sys

from tools.environments import conda_packages, create_conda_prefix, install_once
from tools.shell import ROOT, StepError


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    packages = conda_packages(ROOT / "tools/jvm-environment.yml")
    try:
        prefix = install_once("jvm", packages, lambda folder: create_conda_prefix(folder, packages))
    except StepError as error:
        sys.exit(f"error: {error}")
    python = str(prefix / "bin/python")
    os.execv(python, [python, "-s", "-m", *sys.argv[1:]])


if __name__ == "__main__":
    main()
