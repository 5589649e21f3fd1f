"""Runs the fuzzers of tests/fuzz, as many at once as there are cores."""

import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

from tools.build import BUILD_FOLDERS, build
from tools.shell import ROOT, StepError, say, source_files

FUZZERS = ("sql", "editor", "jinja", "framing", "selectors", "sqlmesh", "dataform")
LONGEST_INPUT = 2000


def seeds(name: str) -> list[str]:
    def pieces(separator: str, *patterns: str) -> list[str]:
        texts = ((ROOT / path).read_text(encoding="utf-8") for path in source_files(*patterns))
        return [piece for text in texts for piece in re.split(separator, text)]

    if name == "sql":
        return pieces(r";\n|-- file: .*", "tests/cases/*.sql", "samples/plain/*.sql")
    if name == "editor":
        return [(ROOT / path).read_text(encoding="utf-8") for path in source_files("tests/cases/*.sql")]
    if name in ("sqlmesh", "dataform"):
        # The length of an input decides which file it is taken for.
        texts = pieces(r"\n\n\n", f"samples/{name}/*/*", f"tests/cli/test_{name}.py")
        return [text[:LONGEST_INPUT] + " " * extra for text in texts for extra in range(5)]
    if name == "jinja":
        return pieces(r"\n\n", "tests/jinja/cases/*.txt", "samples/shop/*.sql")
    if name == "framing":
        body = '{"jsonrpc": "2.0", "id": 1, "method": "shutdown", "params": [1.5, null, "\\u00e9"]}'
        return [f"Content-Length: {len(body)}\r\nContent-Type: text\r\n\r\n{body}" * 2]
    return [
        "2+orders+1 @revenue\nraw.*",
        "tag:pii,path:models/marts",
        "config.meta.owner:a fqn:[a-z]?* file:x",
    ]


def dictionary(name: str) -> str:
    """Whole words for the fuzzer to put in, which it would take long to spell by chance."""
    texts = seeds(name)
    if name in ("sql", "editor"):
        texts += [(ROOT / path).read_text(encoding="utf-8") for path in source_files("parser/dialects/*.txt")]
    words = {word for text in texts for word in re.findall(r"\b[a-z_]{2,30}\b", text)}
    return "".join(f'" {word} "\n"{word}"\n' for word in sorted(words))


def fuzz_one(name: str, minutes: float) -> bool:
    folder = BUILD_FOLDERS["debug"] / "fuzz" / name
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds(name)):
        (folder / f"corpus/seed-{number}").write_text(seed, encoding="utf-8")
    (folder / "dictionary").write_text(dictionary(name), encoding="utf-8")
    options = [
        "-dict=dictionary",
        # Interned names would set off a search for leaks after most inputs. There is still one at the end.
        "-detect_leaks=0",
        f"-max_total_time={round(minutes * 60)}",
        f"-max_len={LONGEST_INPUT}",
        "-timeout=60",
        "-rss_limit_mb=6000",
    ]
    with (folder / "log").open("w") as log:
        command = [str(BUILD_FOLDERS["debug"] / f"bin/fuzz_{name}"), *options, "corpus"]
        status = subprocess.call(command, cwd=folder, stderr=log)
    last_line = (folder / "log").read_text(errors="replace").splitlines()[-1]
    say(f"{name}: {last_line}" if status == 0 else f"{name}: failed; the input and the log are in {folder}")
    return status == 0


def fuzz(names: list[str], minutes: float) -> None:
    build("debug", *(f"fuzz_{name}" for name in names))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        if not all(list(pool.map(lambda name: fuzz_one(name, minutes), names))):
            raise StepError("a fuzzer found a fault")
