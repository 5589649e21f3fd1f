import json
import os
import subprocess
from pathlib import Path

from tests.conftest import ROOT


def test_a_session_in_neovim_with_the_documented_configuration(program, root, tmp_path):
    folders = {f"XDG_{kind}_HOME": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    done = subprocess.run(
        [
            "nvim",
            "--headless",
            "-n",
            "-u",
            ROOT / "editors/neovim/headwater.lua",
            "-l",
            Path(__file__).with_name("drive_neovim.lua"),
        ],
        cwd=root,
        env={**os.environ, **folders, "PATH": f"{program.parent}{os.pathsep}{os.environ['PATH']}"},
        capture_output=True,
        text=True,
        check=False,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    seen = json.loads(done.stdout)
    assert seen["errors"] == ["orders.sql:2:49 unknown-column", "revenue.sql:3:11 unknown-column"]
    assert "amount INTEGER nullable" in seen["hover"]
    assert seen["definition"] == 4
    assert "sum(o.price)" in (root / "models/revenue.sql").read_text()
    assert "field: price" in (root / "models/properties.yml").read_text()
