"""Drives the packaged extension in real VS Code (code-server, on loopback) through Chromium. `./dev vscode` runs it."""

import json
import os
import shutil
import socket
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.conftest import ROOT

expect.set_options(timeout=60_000)


@pytest.fixture
def address(program, root, tmp_path, request):
    """Of the small dbt project with the packaged program, or of a sample with the one that a setting names."""
    settings = {
        "workbench.startupEditor": "none",
        "workbench.secondarySideBar.defaultVisibility": "hidden",
        "chat.disableAIFeatures": True,
        "editor.minimap.enabled": False,
        "files.autoSave": "off",
        "extensions.autoCheckUpdates": False,
    }
    if hasattr(request, "param"):
        root = shutil.copytree(ROOT / "samples" / request.param, tmp_path / "sample")
        settings["headwater.path"] = str(program)
    (tmp_path / "data/User").mkdir(parents=True)
    (tmp_path / "data/User/settings.json").write_text(json.dumps(settings))
    command = [os.environ["HEADWATER_CODE_SERVER"], "--config", tmp_path / "config.yaml"]
    command += ["--user-data-dir", tmp_path / "data", "--extensions-dir", tmp_path / "extensions"]
    variables = {**os.environ, "XDG_DATA_HOME": str(tmp_path), "EXTENSIONS_GALLERY": "{}"}
    subprocess.run(
        [*command, "--install-extension", ROOT / "editors/vscode/headwater.vsix"], env=variables, check=True
    )
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command += ["--bind-addr", f"127.0.0.1:{port}", "--auth", "none"]
    command += ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"]
    project = shutil.move(root, tmp_path / "shop")
    with subprocess.Popen([*command, project], env=variables, stdout=subprocess.PIPE, text=True) as server:
        assert any("listening on" in line for line in server.stdout)
        yield f"http://127.0.0.1:{port}/"
        server.terminate()


@pytest.fixture
def page(address):
    with sync_playwright() as playwright:
        rules = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=[rules, "--no-proxy-server"]
        )
        page = browser.new_page(viewport={"width": 1280, "height": 640})
        page.goto(address)
        expect(page.get_by_role("treeitem").first).to_be_visible()
        yield page


def pick(page, typed, row):
    page.keyboard.press("F1")
    page.locator(".quick-input-box input").fill(typed)
    expect(page.locator(".quick-input-list .monaco-list-row.focused")).to_contain_text(row)
    page.keyboard.press("Enter")


def go_to(page, name, line, column):
    pick(page, f"{name}:{line}:{column}", name)
    expect(page.locator(".statusbar")).to_contain_text(f"Ln {line}, Col {column}")


def test_the_extension(page):
    go_to(page, "stg_orders.sql", 4, 24)
    expect(page.locator(".view-lines").first).to_contain_text("INTEGER")  # An inlay hint.
    page.keyboard.type("s")
    page.keyboard.press("Escape")
    pick(page, ">View: Focus Problems", "Problems")
    expect(page.locator(".markers-panel")).to_contain_text("revenue.sql")
    expect(page.locator(".markers-panel")).to_contain_text("unknown-column")

    go_to(page, "revenue.sql", 4, 10)
    pick(page, ">Show or Focus Hover", "Hover")
    expect(page.locator(".monaco-hover:visible")).to_contain_text("to_dollars(cents, scale=2)")
    page.screenshot(path=ROOT / "build/vscode.png")

    pick(page, ">headwater: Show Compiled SQL", "Compiled")
    expect(page.locator(".view-lines").last).to_contain_text("round(max(o.order_id)")

    go_to(page, "revenue.sql", 2, 9)
    pick(page, ">headwater: Show Lineage", "Lineage")
    lineage = page.frame_locator("iframe.webview").frame_locator("#active-frame")
    expect(lineage.locator(".row.chosen .name")).to_have_text("country")


@pytest.mark.parametrize(
    ("address", "name", "line", "column"),
    [("sqlmesh", "by_size.sql", 6, 17), ("dataform", "no_empty_crossing.sqlx", 3, 62)],
    indirect=["address"],
)
def test_a_misspelt_column_in_another_kind_of_project(page, name, line, column):
    go_to(page, name, line, column)
    page.keyboard.type("x")
    page.keyboard.press("Escape")
    pick(page, ">View: Focus Problems", "Problems")
    expect(page.locator(".markers-panel")).to_contain_text("unknown-column")
    expect(page.locator(".markers-panel")).to_contain_text(f"[Ln {line}, Col {column}]")
