"""The formatters and the linters."""

import shutil
from collections.abc import Callable

from tools.environments import test_variables, toolchain_variables
from tools.includes import check_includes
from tools.shell import ROOT, run, source_files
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
        "clang-tidy": run_tidy,
    }


def clang_format(*options: str) -> None:
    run("clang-format", *options, *source_files("*.cpp", "*.h"), variables=toolchain_variables())


def test_tool(*command: str) -> None:
    run(*command, variables=test_variables())


def install_node_modules() -> None:
    lock, installed = ROOT / "package-lock.json", ROOT / "node_modules/.installed-lock.json"
    if not installed.exists() or installed.read_bytes() != lock.read_bytes():
        test_tool("npm", "ci", "--no-audit", "--no-fund", "--no-update-notifier")
        shutil.copyfile(lock, installed)


def node_tool(name: str, *arguments: str) -> None:
    install_node_modules()
    test_tool(str(ROOT / "node_modules/.bin" / name), *arguments)
