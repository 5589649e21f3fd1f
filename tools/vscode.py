"""Packages the VS Code extension, and tries it in a real VS Code."""

from tools.build import build, program
from tools.environments import create_conda_prefix, install_once, test_variables
from tools.lint import install_node_modules, test_tool
from tools.shell import run

CODE_SERVER = ["code-server=4.114"]


def package_extension() -> None:
    install_node_modules()
    test_tool("npm", "run", "package", "--workspace", "editors/vscode")


def test_extension() -> None:
    build("release", "headwater")
    prefix = install_once("code-server", CODE_SERVER, lambda prefix: create_conda_prefix(prefix, CODE_SERVER))
    programs = {
        "HEADWATER_PROGRAM": str(program("release")),
        "HEADWATER_CODE_SERVER": str(prefix / "bin/code-server"),
    }
    run("pytest", "tests/lsp/in_vscode.py", variables={**test_variables(), **programs})
