"""Measures the language server on a generated project: start-up, keystrokes, requests and memory."""

import argparse
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

BENCH = Path(__file__).resolve().parent
OPEN_FILES = 20
Message = dict[str, Any]


class Server:
    def __init__(self, program: Path) -> None:
        self.process = subprocess.Popen([program, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.versions: dict[Path, int] = {}

    def send(self, **message: object) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self, is_wanted: Callable[[Message], bool]) -> Message:
        assert self.process.stdout
        while True:
            length = int(self.process.stdout.readline().split()[1])
            message: Message = json.loads(self.process.stdout.read(length + 2))
            if is_wanted(message):
                return message

    def request(self, method: str, **params: object) -> object:
        self.send(id=1, method=method, params=params)
        return self.receive(lambda message: "method" not in message)["result"]

    def set_text(self, file: Path, text: str) -> None:
        """Returns once the file's diagnostics for this text have come."""
        version = self.versions[file] = self.versions.get(file, 0) + 1
        document = {"uri": file.as_uri(), "version": version}
        if version == 1:
            self.send(
                method="textDocument/didOpen",
                params={"textDocument": {**document, "languageId": "sql", "text": text}},
            )
        else:
            self.send(
                method="textDocument/didChange",
                params={"textDocument": document, "contentChanges": [{"text": text}]},
            )
        self.receive(lambda message: document.items() <= message.get("params", {}).items())

    def megabytes(self) -> float:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.process.pid)])) * 1024 / 1e6


def milliseconds(work: Callable[..., object], *arguments: object, **keywords: object) -> float:
    start = time.perf_counter()
    work(*arguments, **keywords)
    return (time.perf_counter() - start) * 1000


def print_times(label: str, times: list[float]) -> None:
    worst = statistics.quantiles(times, n=100)[-1]
    print(
        f"{label:<12} median {statistics.median(times):.1f} ms, 99th percentile {worst:.1f} ms, of {len(times)}"
    )


def type_and_ask(server: Server, file: Path, chance: random.Random, times: dict[str, list[float]]) -> None:
    """Types a new select item a key at a time, so that most versions are broken, and then takes it out."""
    text = file.read_text(encoding="utf-8")
    item = chance.choice(list(re.finditer(r"^ +([\w.]+)(?: as \w+)?,$", text, re.MULTILINE)))
    typed = f" {item[1]} as extra_{chance.randrange(1000)},"
    for length in [*range(1, len(typed) + 1), 0]:
        edited = text[: item.end()] + typed[:length] + text[item.end() :]
        times["keystroke"].append(milliseconds(server.set_text, file, edited))
    position = {"line": text.count("\n", 0, item.start()), "character": item.end(1) - item.start() - 1}
    place = {"textDocument": {"uri": file.as_uri()}, "position": position}
    for feature in ("hover", "completion"):
        times[feature].append(milliseconds(server.request, f"textDocument/{feature}", **place))
        if not server.request(f"textDocument/{feature}", **place):
            sys.exit(f"error: no {feature} at {place}")


def report(program: Path, project: Path, edits: int) -> None:
    chance = random.Random(1)
    models = [
        file
        for file in sorted(project.glob("models/**/*.sql"))
        if re.search(r"^ +[\w.]+,$", file.read_text(encoding="utf-8"), re.MULTILINE)
    ]
    files = chance.sample(models, min(OPEN_FILES, len(models)))
    check = [str(program), "check", str(project)]
    cold = min(milliseconds(subprocess.run, check, capture_output=True, check=False) for _ in range(3))

    start = time.perf_counter()
    server = Server(program)
    server.request("initialize", rootUri=project.as_uri(), capabilities={})
    server.send(method="initialized", params={})
    server.set_text(files[0], files[0].read_text(encoding="utf-8"))
    ready = (time.perf_counter() - start) * 1000
    print(f"ready        {ready:.0f} ms, {ready / cold:.2f} times a cold check")

    times: dict[str, list[float]] = {"keystroke": [], "hover": [], "completion": []}
    memory = [server.megabytes()]
    for fifth in range(1, 6):
        while len(times["keystroke"]) < edits * fifth / 5:
            type_and_ask(server, chance.choice(files), chance, times)
        memory.append(server.megabytes())
    for label, measured in times.items():
        print_times(label, measured)
    print(
        "memory       "
        + ", ".join(f"{size:.0f}" for size in memory)
        + " MB: when ready, and after each fifth of the edits"
    )
    server.process.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", default="10000", help="generate this many models (default: %(default)s)")
    parser.add_argument("--edits", type=int, default=5000, help="how many keystrokes (default: %(default)s)")
    parser.add_argument("--program", type=Path, default=BENCH.parent / "build/bin/headwater")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as project:
        subprocess.run(
            [sys.executable, BENCH / "generate_project.py", project, "--models", options.models], check=True
        )
        report(options.program.resolve(), Path(project).resolve(), options.edits)


if __name__ == "__main__":
    main()
