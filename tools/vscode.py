"""Packages the VS Code extension, and tries it in a real VS Code."""

import os
import shutil

from tools.build import program
from tools.environments import conda_prefix, path_with, test_variables
from tools.lint import install_node_modules
from tools.machines import this_machine
from tools.packages import install
from tools.shell import ROOT, run

EXTENSION = ROOT / "editors/vscode"


def package_extension() -> None:
    """The package holds the program, and so is for this kind of machine alone."""
    shutil.rmtree(EXTENSION / "program", ignore_errors=True)
    install(EXTENSION / "program")
    # Node.js alone, because not all the test tools are there for every machine.
    variables = os.environ | {"PATH": path_with(conda_prefix("node", ["nodejs=22"]))}
    install_node_modules(variables)
    target = ["--target", this_machine().vscode_target]
    run("npm", "run", "package", "--workspace", "editors/vscode", "--", *target, variables=variables)


def test_extension() -> None:
    prefix = conda_prefix("code-server", ["code-server=4.114"])
    programs = {
        "HEADWATER_PROGRAM": str(program("release")),
        "HEADWATER_CODE_SERVER": str(prefix / "bin/code-server"),
    }
    run("pytest", "tests/lsp/in_vscode.py", variables={**test_variables(), **programs})
