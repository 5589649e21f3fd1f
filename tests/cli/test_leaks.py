"""Nothing from outside the repository, and no credential, reaches the output."""

import pytest

SECRET = "hunter2hunter2"
PRIVATE = {
    "../private/keys.csv": f"user\nann,{SECRET}\n",
    "../private/notes.sql": f"select {SECRET} = = null\n",
    "../private/profiles.yml": f"password: [{SECRET}\n",
    "../private/dbt_project.yml": "name: private\nmodel-paths: [.]\n",
}


def all_output(project, **options):
    project.run("check", "--write-baseline", "b.json", **options)
    texts = [(project.folder / "b.json").read_text(), str(project.findings(**options))]
    for command in (["compile"], ["lineage", "--format", "html"], ["coverage"]):
        result = project.run(*command, **options)
        texts += [result.stdout, result.stderr]
    return "".join(texts)


def link(project, path, target):
    (project.folder / path).parent.mkdir(exist_ok=True)
    (project.folder / path).symlink_to(target)


def refusals(project):
    return [
        (each["file"], each["message"]) for each in project.findings() if each["rule"] == "outside-repository"
    ]


@pytest.mark.parametrize("in_repository", [True, False])
@pytest.mark.parametrize(
    ("path", "target"),
    [
        ("models/x.sql", "../../private/profiles.yml"),
        ("models/x.yml", "../../private/profiles.yml"),
        ("models/x.md", "../../private/notes.sql"),
        ("macros/x.sql", "../../private/notes.sql"),
        ("seeds/x.csv", "../../private/keys.csv"),
        ("models/more", "../../private"),
        ("seeds", "../private"),
        ("packages.yml", "../private/profiles.yml"),
        ("models/x.sql", "../.env"),
    ],
)
def test_a_link_does_not_lead_out(store, in_repository, path, target):
    store.write(PRIVATE | {".env": f"TOKEN={SECRET}"})
    link(store.commit() if in_repository else store, path, target)
    assert SECRET not in all_output(store)
    [(file, message)] = refusals(store)
    assert file == path
    assert f"the link `{path}`" in message


def test_a_link_does_not_lead_to_the_profile_or_into_git(store):
    store.commit().git("config", "http.extraheader", SECRET)
    store.write(
        {
            "../home/.dbt/profiles.yml": f"store: {{outputs: {{default: {{type: duckdb, password: {SECRET}}}}}}}"
        }
    )
    (store.folder / "profiles.yml").unlink()
    link(store, "models/profile.sql", "../../home/.dbt/profiles.yml")
    link(store, "models/config.sql", "../.git/config")
    assert SECRET not in all_output(store, variables={"HOME": str(store.folder.parent / "home")})


@pytest.mark.parametrize(
    ("file", "setting"),
    [
        ("dbt_project.yml", "seed-paths: [../private]"),
        ("dbt_project.yml", "model-paths: [models, ../private]"),
        ("headwater.yml", "schema_files: [../private/profiles.yml]"),
        ("headwater.yml", "schema_files: ['../private/*.sql']"),
    ],
)
def test_a_setting_does_not_lead_out_of_a_repository(store, file, setting):
    store.write(
        PRIVATE | {file: "name: store\nprofile: store\n" * (file == "dbt_project.yml") + setting}
    ).commit()
    assert SECRET not in all_output(store)
    [(named, message)] = refusals(store)
    assert named == file
    assert "../private" in message


def test_without_a_repository_the_settings_say_what_belongs_to_the_project(store):
    store.write({"../common/extra.sql": "select 1 as a", "../common/more/b.txt": "select 2 as b"})
    store.edit("dbt_project.yml", "vars:", "model-paths: [models, ../common]\nvars:")
    link(store, "models/b.sql", "../../common/more/b.txt")
    assert store.json("check")["summary"]["complete"] == 6


def test_a_local_package_outside_is_read_once_it_is_installed(store):
    store.write({"../lib/dbt_project.yml": "name: lib", "../lib/models/m.sql": f"select 1 as {SECRET}"})
    store.write({"packages.yml": "packages: [{local: ../lib}]"}).commit()
    assert SECRET not in all_output(store)
    assert "`../lib` lies outside the repository" in store.run("check").stdout
    link(store, "dbt_packages/lib", "../../lib")
    assert store.json("check")["summary"]["complete"] == 5


def test_links_within_the_repository_and_the_paths_of_flags_are_read(store):
    link(store.write({"lib/m.sql": "select 1 as a"}).commit(), "models/m.sql", "../lib/m.sql")
    store.write({"../catalog.json": '{"nodes": {}, "sources": {}}'})
    (store.folder / "profiles.yml").rename(store.folder.parent / "profiles.yml")
    assert (
        store.json("check", "--catalog", "../catalog.json", "--profiles-dir", "..")["summary"]["complete"]
        == 5
    )


def test_a_linked_project_is_not_found_from_the_top(empty):
    link(empty.write(PRIVATE | {"q.sql": "select 1 as a"}).commit(), "other", "../private")
    assert SECRET not in empty.run("check", "--dialect", "duckdb", status=1).stdout


def test_fix_does_not_write_through_a_link(store):
    text = "select 1 as a where 1 = null\n"
    link(store.write({"../other.sql": text}).commit(), "models/x.sql", "../../other.sql")
    store.run("check", "--fix", status=1)
    assert (store.folder / "../other.sql").read_text() == text


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(
            (name, SECRET)
            for name in (
                "API_TOKEN",
                "PGPASSWORD",
                "aws_secret_access_key",
                "SSH_KEY2",
                "stripeApiKey",
                "DB_PASS",
            )
        ),
        ("DATABASE_URL", f"postgres://ann:{SECRET}@host/db"),
    ],
)
def test_a_credential_in_the_environment_is_unknown(store, name, value):
    store.write(
        {
            "models/x.sql": f"select {{{{ env_var('{name}', 'a') }}}} as z",
            "models/x.yml": f"models: [{{name: x, description: \"{{{{ env_var('{name}') }}}}\"}}]",
        }
    )
    assert SECRET not in all_output(store, variables={name: value})
    assert store.findings(variables={name: value}) == []


@pytest.mark.parametrize("name", ["DBT_SCHEMA", "AUTHOR", "KEYWORD", "DATA_PATH"])
def test_other_variables_are_read(store, name):
    store.write({"models/x.sql": f"select 1 as {{{{ env_var('{name}') }}}}"})
    assert store.run("compile", "-s", "x", variables={name: "plain"}).stdout == "select 1 as plain\n"
