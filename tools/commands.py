"""The command line of `./dev`."""

import argparse
import os
import sys
from pathlib import Path
from typing import NoReturn

from tools.build import build, compile_with_libcxx, program
from tools.environments import test_tools, test_variables, toolchain, toolchain_variables
from tools.fuzz import FUZZERS, fuzz
from tools.lint import format_all, install_node_modules, linters
from tools.packages import build_packages
from tools.profiling import renew_profile
from tools.shell import ROOT, StepError, run, run_steps, say
from tools.vscode import package_extension, test_extension

# These hand all their arguments on, `--help` too.
FORWARDING = ("run", "bench", "peers", "mistakes")


def main(arguments: list[str]) -> int:
    forwards = bool(arguments) and arguments[0] in FORWARDING
    options = argument_parser().parse_args(arguments[:1] if forwards else arguments)
    try:
        match options.command:
            case "setup":
                toolchain()
                test_tools()
            case "build":
                build(options.preset, "headwater")
            case "run":
                build_and_become(program("release"), *arguments[1:])
            case "bench":
                build_and_become(sys.executable, ROOT / "bench/time_check.py", *arguments[1:])
            case "peers":
                build("release", "--quiet", "parse_speed")
                build_and_become(sys.executable, ROOT / "bench/compare_peers.py", *arguments[1:])
            case "mistakes":
                build_and_become(test_tools() / "bin/python", ROOT / "tests/dbt/mistakes.py", *arguments[1:])
            case "sanitize":
                sanitize("threads" if options.threads else "debug")
            case "fuzz":
                fuzz(options.only, options.minutes)
            case "test":
                test(options.preset, options.cpp_only)
            case "profile":
                renew_profile()
            case "libcxx":
                compile_with_libcxx()
            case "package":
                build_packages(ROOT / "build/packages")
            case "vscode":
                package_extension()
                if not options.package_only:
                    test_extension()
            case "lint":
                lint(options.only)
            case "format":
                format_all()
    except StepError as error:
        say(f"error: {error}")
        return 2 if options.command == "run" else 1  # From the program, 1 means that it found errors.
    except KeyboardInterrupt:
        return 130
    return 0


def argument_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="./dev", description="Each command first installs what it needs.")
    add = parser.add_subparsers(dest="command", required=True, metavar="COMMAND").add_parser
    builds = add("build", help="build the optimised program, build/bin/headwater")
    add("run", help="build the program and run it with the arguments that follow")
    tests = add("test", help="build everything, and run the C++ and the Python tests")
    tests.add_argument("--cpp-only", action="store_true", help="leave out the Python tests and their tools")
    lints = add("lint", help="check formatting and layering, and run the linters")
    add("format", help="format the C++ and the Python in place")
    add("bench", help="measure `headwater check`, or compare two builds, on generated projects or yours")
    add("peers", help="measure headwater beside sqlglot, polyglot-sql, DuckDB's parser and dbt")
    add("mistakes", help="compare `check` with real `dbt build` on a thousand mutants of a project")
    sanitizes = add("sanitize", help="run the engine's cases and random edits under the sanitizers")
    sanitizes.add_argument("--threads", action="store_true", help="with the thread sanitizer instead")
    fuzzes = add("fuzz", help="fuzz the parsers with libFuzzer, under the sanitizers")
    fuzzes.add_argument("--minutes", type=float, default=15, help="for each fuzzer (default: %(default)s)")
    fuzzes.add_argument("--only", nargs="+", choices=FUZZERS, default=FUZZERS, help="run just these")
    add("profile", help="renew the profile by which the compiler optimises the program")
    add("libcxx", help="compile every source with libc++, the standard library of macOS")
    add("package", help="build a wheel and a tarball, in build/packages")
    vscode = add("vscode", help="package the VS Code extension, and drive it in code-server")
    vscode.add_argument("--package-only", action="store_true", help="stop at editors/vscode/headwater.vsix")
    add("setup", help="only install the toolchain and the test tools")
    for command in (builds, tests):
        command.add_argument(
            "--debug",
            dest="preset",
            action="store_const",
            const="debug",
            default="release",
            help="in build/debug, with the address and undefined-behaviour sanitizers",
        )
    lints.add_argument("--only", nargs="+", choices=linters(), help="run just these")
    return parser


def build_and_become(*command: str | Path) -> NoReturn:
    """Brings the program up to date, and replaces this process with the command, in the caller's folder."""
    build("release", "headwater", *(["--quiet"] if program("release").exists() else []))
    os.execv(command[0], command)


def ctest(preset: str, *options: str) -> None:
    cores = str(os.cpu_count())
    run("ctest", "--preset", preset, "--parallel", cores, *options, variables=toolchain_variables())


def pytest(preset: str, *options: str) -> None:
    run("pytest", *options, variables={**test_variables(), "HEADWATER_PROGRAM": str(program(preset))})


def test(preset: str, is_cpp_only: bool) -> None:
    build(preset)
    if is_cpp_only:
        return ctest(preset)
    install_node_modules(test_variables())  # The page's tests use axe-core.
    run_steps({"ctest": lambda: ctest(preset), "pytest": lambda: pytest(preset)})


def sanitize(preset: str) -> None:
    build(preset, "headwater", "engine_tests")
    os.environ["TSAN_OPTIONS"] = (
        f"halt_on_error=1 suppressions='{ROOT}/tests/support/thread_suppressions.txt'"
    )
    run_steps(
        {
            "engine": lambda: ctest(preset, "--tests-regex", "engine"),
            "server": lambda: pytest(preset, "tests/lsp/test_diagnostics.py"),
        }
    )


def lint(only: list[str] | None) -> None:
    steps = linters()
    run_steps({name: steps[name] for name in only or steps})
