"""Projects on disk, and the real program run in them."""

import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

STORE = {
    "dbt_project.yml": "name: store\nprofile: store\nvars: {cents_per_unit: 100}\n",
    "profiles.yml": "store: {target: dev, outputs: {dev: {type: duckdb, path: store.duckdb}}}\n",
    "macros/in_units.sql": "{% macro in_units(cents) %}{{ cents }} / {{ var('cents_per_unit') }}{% endmacro %}\n",
    "models/sources.yml": """\
sources:
  - name: raw
    tables:
      - name: payments
        columns:
          - {name: id, data_type: integer}
          - {name: order_id, data_type: integer}
          - {name: cents, data_type: integer}
          - {name: status, data_type: varchar}
          - {name: note, data_type: varchar}
""",
    "models/stg_payments.sql": """\
select id, order_id, {{ in_units('cents') }} as amount, status, note
from {{ source('raw', 'payments') }}
""",
    "models/orders.sql": """\
with paid as (
    select order_id, amount from {{ ref('stg_payments') }} where status = 'paid'
)
select order_id, sum(amount) as total
from paid
group by order_id
""",
    "models/revenue.sql": "select sum(total) as revenue from {{ ref('orders') }}\n",
    "models/notes.sql": "select id, upper(note) as shouted from {{ ref('stg_payments') }}\n",
    "models/models.yml": """\
models:
  - name: orders
    columns:
      - {name: order_id, data_tests: [not_null]}
      - {name: total, description: What was paid.}
""",
}

MARKUP = "</script><img src=x onerror=alert(1)> 'a' | `b` & \\ -->"
# A column and a description that every output format has to escape.
STORE_WITH_MARKUP = {
    **STORE,
    "models/odd.sql": f'select total as "{MARKUP} ""c""" from {{{{ ref("orders") }}}}\n',
    "models/odd.yml": json.dumps({"models": [{"name": "odd", "description": MARKUP}]}),
}
MARKUP_COLUMN = f'{MARKUP} "c"'


class Project:
    def __init__(self, program, folder):
        self.program = program
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def write(self, files):
        for name, text in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return self

    def edit(self, name, old, new):
        text = (self.folder / name).read_text(encoding="utf-8")
        assert old in text
        return self.write({name: text.replace(old, new)})

    def files(self):
        """The bytes of each file, by its path."""
        found = (path for path in self.folder.rglob("*") if path.is_file() and ".git" not in path.parts)
        return {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in found}

    def options(self, variables=None, **options):
        """For `subprocess`. The user's own dbt and git settings stay out."""
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("DBT_", "GIT_", "NO_COLOR"))
        }
        environment |= {"HOME": str(self.folder / "no-home"), "GIT_CONFIG_NOSYSTEM": "1", **(variables or {})}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return {"cwd": self.folder, "env": environment, "encoding": "utf-8", **pipes, **options}

    def run(self, *arguments, status=0, **options):
        result = subprocess.run([self.program, *arguments], timeout=120, **self.options(**options))
        assert result.returncode == status, f"{result.stdout}\n{result.stderr}"
        return result

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--format", "json", **options).stdout)

    def findings(self, *arguments, **options):
        """Those of `check`, whether or not one is an error."""
        command = [self.program, "check", *arguments, "--format", "json"]
        result = subprocess.run(command, timeout=120, **self.options(**options))
        assert result.returncode in (0, 1), result.stderr
        return json.loads(result.stdout)["diagnostics"]

    def refusal(self, *arguments, **options):
        """The message of a command that cannot run."""
        result = self.run(*arguments, status=2, **options)
        assert not result.stdout
        return result.stderr

    def git(self, *arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        return subprocess.run(["git", *identity, *arguments], check=True, **self.options()).stdout

    def commit(self):
        self.git("init", "--quiet", "--initial-branch=main")
        self.git("add", "--all")
        self.git("commit", "--quiet", "--message=A version")
        return self


def by_name(document):
    return {relation["name"]: relation for relation in document["relations"]}


def columns_of(relation):
    return {column["name"]: column for column in relation["columns"]}
