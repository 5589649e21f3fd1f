"""Makes one small edit to a project, knowing nothing of dbt or of what headwater detects. Many are harmless."""

import difflib
import random
import re
import string
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import yaml

Files = dict[str, str]
# A mutation gives each place where it could apply to a file's text, with the new text for that place.
Edit = tuple[int, int, str]
Mutation = Callable[[str, random.Random], Iterator[Edit]]

# These stand for the machine and the warehouse, which a mistake in the project does not change.
SURROUNDINGS = {"profiles.yml", "packages.yml", "headwater.yml", "warehouse.sql"}

WORD = re.compile(r"[A-Za-z_]\w+")
JINJA_TAG = re.compile(r"\{\{.*?\}\}|\{%.*?%\}", re.DOTALL)


@dataclass(frozen=True)
class Mutant:
    kind: str
    change: str  # For people.
    files: Files


def read_files(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in paths}


def write_files(files: Files, folder: Path) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def misspelt(word: str, rng: random.Random) -> str:
    at = rng.randrange(len(word) - 1)
    before, first, second, after = word[:at], word[at], word[at + 1], word[at + 2 :]
    slips = [second, first + first + second, second + first, first + rng.choice(string.ascii_lowercase)]
    return before + rng.choice([slip for slip in slips if slip != first + second]) + after


def misspellings(text: str, start: int, end: int, rng: random.Random) -> Iterator[Edit]:
    for word in WORD.finditer(text, start, end):
        yield word.start(), word.end(), misspelt(word[0], rng)


def lines(text: str) -> Iterator[re.Match[str]]:
    return re.finditer(r"^.*\S.*\n", text, re.MULTILINE)


def blocks(text: str) -> Iterator[tuple[int, int, int]]:
    """The start, end and indentation of each line, together with the deeper lines below it."""
    for line in re.finditer(r"^(?=(( *)\S.*\n(?:\2 .*\n)*))", text, re.MULTILINE):
        yield line.start(1), line.end(1), len(line[2])


def yaml_nodes(node: yaml.Node, is_key: bool = False) -> Iterator[tuple[yaml.Node, bool]]:
    yield node, is_key
    if isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            yield from yaml_nodes(key, is_key=True)
            yield from yaml_nodes(value)
    elif isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from yaml_nodes(item)


def scalars(text: str, keys: bool) -> Iterator[tuple[int, int]]:
    for node, is_key in yaml_nodes(yaml.compose(text)):
        if isinstance(node, yaml.ScalarNode) and is_key == keys and node.style != "|":
            yield node.start_mark.index, node.end_mark.index


def misspell_key(text: str, rng: random.Random) -> Iterator[Edit]:
    for start, end in scalars(text, keys=True):
        yield from misspellings(text, start, end, rng)


def misspell_value(text: str, rng: random.Random) -> Iterator[Edit]:
    for start, end in scalars(text, keys=False):
        yield from misspellings(text, start, end, rng)


def change_type(text: str, rng: random.Random) -> Iterator[Edit]:
    for start, end in scalars(text, keys=False):
        value = text[start:end]
        yield start, end, rng.choice([f"[{value}]", f"{{{value}: 1}}", "7", "true", "null", "text"])
    for items in re.finditer(r"(?<=: )\[(\w+).*\]$", text, re.MULTILINE):
        yield items.start(), items.end(), items[1]


def quote_value(text: str, _: random.Random) -> Iterator[Edit]:
    for start, end in scalars(text, keys=False):
        if '"' not in text[start:end]:
            yield start, end, f'"{text[start:end]}"'


def drop_entry(text: str, _: random.Random) -> Iterator[Edit]:
    return ((start, end, "") for start, end, _ in blocks(text))


def repeat_entry(text: str, _: random.Random) -> Iterator[Edit]:
    return ((end, end, text[start:end]) for start, end, _ in blocks(text))


def swap_entries(text: str, _: random.Random) -> Iterator[Edit]:
    ends = {(start, depth): end for start, end, depth in blocks(text)}
    for (start, depth), middle in ends.items():
        if end := ends.get((middle, depth)):
            yield start, end, text[middle:end] + text[start:middle]


def shift_entry(text: str, rng: random.Random) -> Iterator[Edit]:
    for start, end, depth in blocks(text):
        old, new = ("^  ", "") if depth and rng.random() < 0.5 else ("^(?=.)", "  ")
        yield start, end, re.sub(old, new, text[start:end], flags=re.MULTILINE)


def misspell_sql(text: str, rng: random.Random) -> Iterator[Edit]:
    without_jinja = JINJA_TAG.sub(lambda tag: " " * len(tag[0]), text)
    return misspellings(without_jinja, 0, len(text), rng)


def misspell_jinja(text: str, rng: random.Random) -> Iterator[Edit]:
    for tag in JINJA_TAG.finditer(text):
        yield from misspellings(text, tag.start(), tag.end(), rng)


def use_other_word(text: str, rng: random.Random) -> Iterator[Edit]:
    words = WORD.findall(text)
    return ((word.start(), word.end(), rng.choice(words)) for word in WORD.finditer(text))


def change_case(text: str, _: random.Random) -> Iterator[Edit]:
    return ((word.start(), word.end(), word[0].swapcase()) for word in WORD.finditer(text))


def drop_line(text: str, _: random.Random) -> Iterator[Edit]:
    return ((line.start(), line.end(), "") for line in lines(text))


def repeat_line(text: str, _: random.Random) -> Iterator[Edit]:
    return ((line.end(), line.end(), line[0]) for line in lines(text))


def drop_mark(text: str, _: random.Random) -> Iterator[Edit]:
    return ((mark.start(), mark.end(), "") for mark in re.finditer(r"""[,()\[\]{}'"]""", text))


YAML, CODE = (".yml",), (".sql", ".md", ".csv")

# Each has its weight, and the endings of the files that it applies to.
MUTATIONS: dict[Mutation, tuple[int, tuple[str, ...]]] = {
    misspell_key: (12, YAML),
    misspell_value: (12, YAML),
    change_type: (8, YAML),
    quote_value: (2, YAML),
    drop_entry: (8, YAML),
    repeat_entry: (4, YAML),
    swap_entries: (2, YAML),
    shift_entry: (6, YAML),
    misspell_sql: (10, CODE),
    misspell_jinja: (10, CODE),
    use_other_word: (6, YAML + CODE),
    change_case: (5, YAML + CODE),
    drop_line: (5, YAML + CODE),
    repeat_line: (2, CODE),
    drop_mark: (6, YAML + CODE),
}
SHARE_OF_RENAMES = 0.02


def describe(path: str, old: str, new: str) -> str:
    hunks = list(difflib.unified_diff(old.splitlines(), new.splitlines(), n=0, lineterm=""))[2:]
    return "\n".join([path, *hunks])


def mutate(files: Files, rng: random.Random) -> Mutant:
    paths = [path for path in files if path not in SURROUNDINGS]
    if rng.random() < SHARE_OF_RENAMES:
        path = PurePosixPath(rng.choice([path for path in paths if not path.endswith("dbt_project.yml")]))
        renamed = str(path.with_stem(misspelt(path.stem, rng)))
        moved = {renamed if name == str(path) else name: text for name, text in files.items()}
        return Mutant("rename file", f"{path} becomes {renamed}", moved)
    [mutation] = rng.choices(list(MUTATIONS), [weight for weight, _ in MUTATIONS.values()])
    suitable = [path for path in paths if path.endswith(MUTATIONS[mutation][1])]
    path, (start, end, new) = rng.choice([(p, edit) for p in suitable for edit in mutation(files[p], rng)])
    text = files[path][:start] + new + files[path][end:]
    kind = mutation.__name__.replace("_", " ")
    return Mutant(kind, describe(path, files[path], text), files | {path: text})


def mutants(files: Files, seed: int) -> Iterator[Mutant]:
    """An endless series in which no two are alike, so a short run is the start of a longer one."""
    rng = random.Random(seed)
    seen = {frozenset(files.items())}
    while True:
        mutant = mutate(files, rng)
        if (content := frozenset(mutant.files.items())) not in seen:
            seen.add(content)
            yield mutant
