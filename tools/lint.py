"""The formatters and the linters."""

import shutil
from collections.abc import Callable

from tools.environments import conda_prefix, test_variables, toolchain_variables
from tools.includes import check_includes
from tools.shell import ROOT, Variables, run, source_files
from tools.tidy import run_tidy


def format_all() -> None:
    clang_format("-i")
    test_tool("ruff", "check", "--quiet", "--select", "I", "--fix")
    test_tool("ruff", "format")


def linters() -> dict[str, Callable[[], None]]:
    return {
        "clang-format": lambda: clang_format("--dry-run", "--Werror"),
        "includes": check_includes,
        "ruff-format": lambda: test_tool("ruff", "format", "--diff"),
        "ruff": lambda: test_tool("ruff", "check"),
        "mypy": lambda: test_tool("mypy", "--strict", *source_files("dev", "*.py", ":!tests", ":!samples")),
        "eslint": lambda: node_tool("eslint", "--max-warnings", "0"),
        "tsc": lambda: node_tool("tsc"),
        "actionlint": actionlint,
        "clang-tidy": run_tidy,
    }


def clang_format(*options: str) -> None:
    run("clang-format", *options, *source_files("*.cpp", "*.h"), variables=toolchain_variables())


def actionlint() -> None:
    prefix = conda_prefix("actionlint", ["actionlint=1.7.12"])
    run(prefix / "bin/actionlint", *source_files(".github/workflows/*.yml"))


def test_tool(*command: str) -> None:
    run(*command, variables=test_variables())


def install_node_modules(variables: Variables) -> None:
    lock, installed = ROOT / "package-lock.json", ROOT / "node_modules/.installed-lock.json"
    if not installed.exists() or installed.read_bytes() != lock.read_bytes():
        run("npm", "ci", "--no-audit", "--no-fund", "--no-update-notifier", variables=variables)
        shutil.copyfile(lock, installed)


def node_tool(name: str, *arguments: str) -> None:
    install_node_modules(test_variables())
    test_tool(str(ROOT / "node_modules/.bin" / name), *arguments)
