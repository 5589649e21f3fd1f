import json
import re
import shlex
import subprocess

import pytest
from cli_projects import ROOT


def commands_of(project):
    return re.findall(r"^  (\w+)  ", project.run("--help").stdout.split("Options:")[0], re.MULTILINE)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "name a command"),
        ("chek", "did you mean `check`?"),
        ("check --dialetc duckdb", "did you mean `--dialect`?"),
        ("check --format xml", "text, json, sarif"),
        ("check --threads many", "--threads"),
        ("check --threads -1", "--threads"),
        ("check --dialect oracle", "oracle"),
        ("check --vars [1]", "--vars"),
        ("check nowhere", "`nowhere`"),
        ("check -x", "-x"),
        ("lineage . models", "models"),
        ("lineage -o nowhere/graph.json", "nowhere/graph.json"),
        ("trace", "RELATION[.COLUMN]"),
        ("diff", "--base"),
    ],
)
def test_bad_arguments_exit_2_and_name_the_cause(store, arguments, message):
    assert message in store.refusal(*arguments.split())


def test_version(empty):
    assert re.fullmatch(r"headwater \d+\.\d+\.\d+\n", empty.run("--version").stdout)


def test_a_name_that_looks_like_an_option_is_a_path_after_two_dashes(empty):
    empty.write({"--help/a.sql": "select 1 as a", "-o.sql": "select b from (select 1 as a)"})
    assert "in 1 model" in empty.run("check", "--dialect", "duckdb", "--", "--help").stdout
    assert "--> -o.sql:1:8" in empty.run("check", "--dialect", "duckdb", "--", "-o.sql", status=1).stdout


def test_every_example_in_the_help_runs(store):
    table = {"metadata": {"name": "payments"}, "columns": {"id": {"type": "INTEGER"}}}
    store.write(
        {
            "../sql/a.sql": "select 1",
            "target/catalog.json": json.dumps({"nodes": {}, "sources": {"source.store.raw.payments": table}}),
            "result.csv": "table_schema,table_name,column_name,data_type\nraw,payments,id,INTEGER\n",
        }
    )
    store.commit().git("update-ref", "refs/remotes/origin/main", "main")
    for command in commands_of(store):
        examples = re.findall(
            r"^  headwater (.*?)(?: >.*|  .*)", store.run(command, "--help").stdout, re.MULTILINE
        )
        assert examples, command
        for example in examples:
            result = subprocess.run([store.program, *shlex.split(example)], input="", **store.options())
            assert result.returncode in (0, 1), result.stderr


def test_the_manual_names_every_command_and_option(empty):
    manual = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "docs").glob("*.md"))
    for command in commands_of(empty):
        options = re.findall(r"^  (?:-\w,|   ) (--[\w-]+)", empty.run(command, "--help").stdout, re.MULTILINE)
        assert options
        assert [name for name in [f"headwater {command}", *options] if name not in manual] == []


BASH = 'eval "$1"; COMP_WORDS=($2); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _headwater; echo "${COMPREPLY[@]}"'
FISH = "echo $argv[1] | source; complete --do-complete $argv[2] | cut -f1"
# zsh completes only in its line editor, so this types into another zsh, and shows the line that results.
ZSH = r"""
zmodload zsh/zpty
export SCRIPT=$1
zpty shell zsh -f -i
zpty -w shell 'autoload compinit; compinit -uD; eval $SCRIPT; headwater() { print -r "got:${@[-1]}:"; exit }'
zpty -w shell "$2"$'\t'
zpty -r shell output '*got:[a-z-]*:*'
print -r -- ${${output##*got:}%%:*}
"""


@pytest.mark.parametrize(
    ("shell", "driver"), [("bash", BASH), ("fish", FISH), ("zsh", ZSH)], ids=lambda text: text[:4]
)
@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("lin", "lineage"),
        ("trace --ups", "--upstream"),
        ("lineage --format mer", "mermaid"),
        ("check . --dialect post", "postgres"),
        ("completions z", "zsh"),
    ],
)
def test_real_shells_complete(empty, system_tool, shell, driver, typed, completed):
    script = empty.run("completions", shell).stdout
    name = [] if shell == "fish" else [shell]
    command = [system_tool(shell), "-c", driver, *name, script, f"headwater {typed}"]
    assert subprocess.run(command, timeout=60, **empty.options()).stdout.split() == [completed]
