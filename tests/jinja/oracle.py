"""Asks Jinja, as dbt sets it up, for the results in the case files. Run as a script, it rewrites them."""

import itertools
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NoReturn

from dbt.context.base import get_context_modules
from dbt_common.clients.jinja import (
    CallableMacroGenerator,
    extract_toplevel_blocks,
    get_template,
    render_template,
)
from dbt_common.exceptions import MacroReturn

# Jinja has no unknown values.
FILES = sorted(path for path in (Path(__file__).parent / "cases").glob("*.txt") if path.stem != "unknown")


class Macro:
    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.macro_sql = text


def leave(data: object) -> NoReturn:
    raise MacroReturn(data)


def renderer(macros: str) -> Callable[[str], str | None]:
    """Gives a function from a template to its text, or to None if it fails."""
    # dbt's own `itertools` warns at each use, through machinery that only a real run sets up.
    modules = {**get_context_modules(), "itertools": itertools}
    context: dict[str, Any] = {"modules": modules, "set": set, "return": leave}
    block: Any
    for block in extract_toplevel_blocks(macros, allowed_blocks={"macro"}, collect_raw_data=False):
        context[block.block_name] = CallableMacroGenerator(Macro(block.block_name, block.full_block), context)

    def render(source: str) -> str | None:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                return str(render_template(get_template(source, context), context))
        except Exception:
            return None

    return render


def answered_lines(lines: list[str]) -> Iterator[str]:
    render = renderer("\n".join(line for line in lines if not line.startswith((">", "=", "!"))))
    runs = [(mark, list(run)) for mark, run in itertools.groupby(lines, key=lambda line: line[:1])]
    for (mark, run), (next_mark, next_run) in zip(runs, [*runs[1:], ("", [])], strict=True):
        if mark not in ("=", "!"):
            yield from run
        if mark != ">":
            continue
        text = render("\n".join(line[2:] for line in run))
        if text is not None:
            yield from (f"= {line}" if line else "=" for line in text.split("\n"))
        else:
            # The words of an error are our own.
            yield from next_run if next_mark == "!" else ["! Jinja refuses this"]


def answered(text: str) -> str:
    """The text of a case file, with Jinja's results."""
    return "\n".join(answered_lines(text.split("\n")))


if __name__ == "__main__":
    for file in FILES:
        file.write_text(answered(file.read_text("utf-8")), "utf-8")
