"""Measures the MCP server's warm answers on a generated project."""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from generate_project import generate
from time_server import milliseconds, print_times

BENCH = Path(__file__).resolve().parent
QUESTIONS = 40


class Server:
    def __init__(self, program: Path, project: Path) -> None:
        self.process = subprocess.Popen(
            [program, "mcp", project], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def call(self, tool: str, arguments: dict[str, str]) -> str:
        assert self.process.stdin
        assert self.process.stdout
        message = {
            "jsonrpc": "2.0",
            "id": 1,
            "method": "tools/call",
            "params": {"name": tool, "arguments": arguments},
        }
        print(json.dumps(message), file=self.process.stdin, flush=True)
        result = json.loads(self.process.stdout.readline())["result"]
        text: str = result["content"][0]["text"]
        if result["isError"]:
            sys.exit(f"error: {tool}: {text}")
        return text


def report(program: Path, project: Path) -> None:
    server = Server(program, project)
    files = random.Random(1).sample(sorted(project.glob("models/**/*.sql")), QUESTIONS)
    print(f"first answer {milliseconds(server.call, 'describe', {'name': files[0].stem}):.0f} ms")
    columns = {
        file: re.findall(r"^  (\w+)", server.call("describe", {"name": file.stem}), re.MULTILINE)[0]
        for file in files
    }

    def measure(label: str, tool: str, questions: list[dict[str, str]]) -> None:
        server.call(tool, questions[0])
        print_times(label, [milliseconds(server.call, tool, question) for question in questions])

    measure("search", "search", [{"query": f"{columns[file]} {file.stem[-4:]}"} for file in files])
    measure("describe", "describe", [{"name": file.stem} for file in files])
    measure("trace", "trace", [{"name": f"{file.stem}.{columns[file]}"} for file in files])
    measure(
        "a snippet",
        "check",
        [{"sql": f"select {columns[file]} from {{{{ ref('{file.stem}') }}}}"} for file in files],
    )
    unsaved = [{"path": str(file), "sql": "-- More.\n" + file.read_text(encoding="utf-8")} for file in files]
    measure("a file", "check", unsaved)
    measure("impact", "impact", unsaved[:5])
    server.process.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--models", type=int, default=10_000, help="generate this many models (default: %(default)s)"
    )
    parser.add_argument("--program", type=Path, default=BENCH.parent / "build/bin/headwater")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder).resolve()
        generate(project, arguments.models)
        report(arguments.program, project)


if __name__ == "__main__":
    main()
