"""The keys of headwater.yml that stand in for flags, and its JSON Schema."""

import json
import re

import jsonschema
import pytest
import yaml
from cli_projects import ROOT

SCHEMA = json.loads((ROOT / "docs/headwater.schema.json").read_text(encoding="utf-8"))
PROFILES = "store: {target: dev, outputs: {dev: {type: duckdb}, ci: {type: duckdb}, prod: {type: duckdb}}}"


def printed(project, template, *flags, **options):
    project.write({"models/shown.sql": f"select '{template}' as shown"})
    [model] = project.json("compile", "-s", "shown", *flags, **options)["models"]
    return model["sql"].split("'")[1]


def test_vars_come_between_the_project_and_the_flag(store):
    store.write({"headwater.yml": "vars: {cents_per_unit: 10, a: setting, b: setting}"})
    template = '{{ var("cents_per_unit") }} {{ var("a") }} {{ var("b") }}'
    assert printed(store, template, "--vars", "{b: flag}") == "10 setting flag"


def test_env_gives_the_variables_that_are_not_set(store):
    store.write(
        {"headwater.yml": "env: {A: 007, B: setting, API_TOKEN: hidden}", ".env": "A=dotenv\nC=dotenv"}
    )
    template = " ".join(f'{{{{ env_var("{name}") }}}}' for name in ("A", "B", "C", "API_TOKEN"))
    assert printed(store, template, variables={"B": "shell"}) == "007 shell dotenv __unknown__"


def test_the_target_and_the_profile(store):
    store.write({"headwater.yml": "target: ci\nprofiles_dir: ci/", "ci/profiles.yml": PROFILES})
    assert "(from ci/profiles.yml), target ci (from headwater.yml)" in store.run("check").stdout
    assert printed(store, "{{ target.name }}", "--target", "prod") == "prod"
    assert printed(store, "{{ target.name }}", variables={"DBT_TARGET": "dev"}) == "dev"
    assert "no target `ci`" in store.refusal("check", "--profiles-dir", ".")
    assert "no file `gone/profiles.yml`" in store.write({"headwater.yml": "profiles_dir: gone"}).refusal(
        "check"
    )


def test_a_catalog_that_a_fresh_clone_lacks_is_a_warning(store):
    store.write({"headwater.yml": "catalog: target/catalog.json"})
    assert [(it["file"], it["severity"]) for it in store.findings()] == [("headwater.yml", "warning")]
    columns = {name: {"name": name, "type": "INTEGER"} for name in ("id", "order_id", "cents", "status")}
    catalog = {"nodes": {}, "sources": {"source.store.raw.payments": {"metadata": {}, "columns": columns}}}
    store.commit().write({"target/catalog.json": json.dumps(catalog)})
    assert [(it["rule"], it["message"]) for it in store.findings()] == [
        ("stale-catalog", "the catalog has no column `note` for `payments`")
    ]
    assert store.json("diff", "--base", "main")["changes"] == []


def test_the_baseline(store):
    store.write(
        {"headwater.yml": "baseline: known.json", "models/bad.sql": "select nope from {{ ref('orders') }}"}
    )
    assert "--write-baseline" in store.refusal("check")
    store.run("check", "--write-baseline", "known.json")
    assert "1 finding in the baseline" in store.run("check", "..", cwd=store.folder / "models").stdout
    store.write({"none.json": '{"version": 1, "findings": []}'}).run(
        "check", "--baseline", "none.json", status=1
    )


@pytest.mark.parametrize(
    "setting",
    ["profiles_dir: ../outside", "catalog: ../outside/profiles.yml", "baseline: ../outside/profiles.yml"],
)
def test_a_path_may_not_leave_the_repository(store, setting):
    store.commit().write({"headwater.yml": setting, "../outside/profiles.yml": PROFILES})
    assert "outside-repository" in store.refusal("check")


def test_env_cannot_choose_a_profile_outside(store):
    store.write({"headwater.yml": "env: {DBT_PROFILES_DIR: ../outside}", "../outside/profiles.yml": PROFILES})
    assert "(from profiles.yml)" in store.run("check").stdout


def test_the_schema_has_every_key(store):
    [finding] = store.write({"headwater.yml": "zzzzzz: 1"}).findings()
    assert finding["help"] == "the settings are " + ", ".join(sorted(SCHEMA["properties"]))


def test_the_schema_takes_the_examples_of_the_manual():
    examples = [
        yaml.safe_load(text)
        for page in (ROOT / "docs").glob("*.md")
        if page.name != "errors.md"  # It shows what is wrong.
        for text in re.findall(r"```yaml\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    ]
    settings = [it for it in examples if isinstance(it, dict) and it.keys() <= SCHEMA["properties"].keys()]
    assert len(settings) > 5
    for example in settings:
        jsonschema.validate(example, SCHEMA)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"rules": {"unused-cte": "loud"}}, SCHEMA)
