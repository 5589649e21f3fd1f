"""The GitHub Action and the GitLab job, run against a stand-in for each host's API."""

import json
import os
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
import yaml
from cli_projects import ROOT

BOT = {"login": "github-actions[bot]", "id": 7}
SOMEONE = {"login": "someone", "id": 8}


class Host(BaseHTTPRequestHandler):
    """Lists, adds and edits comments, with the members and the paging that GitHub and GitLab share."""

    def answer(self, value, status=200):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(value).encode())

    def do_GET(self):
        address = urlsplit(self.path)
        if address.path == "/user":
            return self.answer(BOT)
        start = (int(parse_qs(address.query)["page"][0]) - 1) * 100
        self.answer(self.server.comments[start : start + 100])

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["body"]
        if "secret" not in (self.headers["PRIVATE-TOKEN"] or self.headers["Authorization"]):
            return self.answer({}, 403)
        if self.command == "POST":
            add_comment(self.server, BOT, body)
        else:
            self.server.comments[int(self.path.rsplit("/", 1)[1])]["body"] = body
        self.answer({})

    do_PATCH = do_PUT = do_POST  # noqa: N815

    def log_message(self, *arguments):
        pass


def add_comment(server, user, body):
    server.comments.append({"id": len(server.comments), "user": user, "author": user, "body": body})


@pytest.fixture
def host():
    with HTTPServer(("127.0.0.1", 0), Host) as server:
        server.comments = []
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def run_job(name, project, host, base="main", token="secret"):
    address = f"http://127.0.0.1:{host.server_port}"
    if name == "github":
        script = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"][-1]["run"]
        variables = {"GITHUB_API_URL": address, "GITHUB_REPOSITORY": "a/b", "NUMBER": "1", "TOKEN": token}
        variables |= {"PROJECT": ".", "BASE": f"{base}...HEAD", "FAIL_ON": "breaking", "AUTHOR": BOT["login"]}
        variables["GITHUB_STEP_SUMMARY"] = str(project.folder.parent / "summary.md")
    else:
        [script] = yaml.safe_load((ROOT / "docs/gitlab-review.yml").read_text())["headwater-review"]["script"]
        variables = {
            "CI_API_V4_URL": address,
            "CI_MERGE_REQUEST_PROJECT_ID": "1",
            "CI_MERGE_REQUEST_IID": "1",
        }
        variables |= {"CI_MERGE_REQUEST_DIFF_BASE_SHA": base, "HEADWATER_TOKEN": token}
    variables |= {"PATH": f"{os.path.dirname(project.program)}:{os.environ['PATH']}", "no_proxy": "127.0.0.1"}
    return subprocess.run(["bash", "-eo", "pipefail", "-c", script], **project.options(variables))


@pytest.mark.parametrize("name", ["github", "gitlab"])
def test_one_comment_is_kept_up_to_date(name, store, host, system_tool):
    system_tool("curl"), system_tool("jq")
    for _ in range(120):
        add_comment(host, SOMEONE, "<!-- headwater . -->" if name == "github" else "<!-- headwater -->")
    store.commit().edit("models/orders.sql", "as total", "as sum")
    assert run_job(name, store, host).returncode == 1
    assert "Not safe to merge" in host.comments[120]["body"]
    store.edit("models/orders.sql", "as sum", "as total")
    assert run_job(name, store, host).returncode == 0
    assert "No changes in meaning" in host.comments[120]["body"]
    assert run_job(name, store, host, base="nowhere").returncode == 2
    assert "could not review" in host.comments[120]["body"]
    assert len(host.comments) == 121
    assert len({comment["body"] for comment in host.comments[:120]}) == 1


def test_the_verdict_stands_where_the_action_may_not_comment(store, host, system_tool):
    system_tool("curl"), system_tool("jq")
    result = run_job(
        "github", store.commit().edit("models/notes.sql", "upper", "lower"), host, token="of-a-fork"
    )
    assert (result.returncode, host.comments) == (0, [])
    assert "could not be written" in result.stdout
    assert "lower(note)" in (store.folder.parent / "summary.md").read_text()
