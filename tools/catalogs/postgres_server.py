"""A throw-away PostgreSQL server on loopback, from the `initdb` and `postgres` that are on PATH."""

import os
import pwd
import secrets
import shutil
import signal
import socket
import stat
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psycopg

from tools.environments import conda_packages, create_conda_prefix
from tools.shell import ROOT

Connection = psycopg.Connection[tuple[Any, ...]]

HOST = "127.0.0.1"
START_SECONDS = 60


@contextmanager
def start_postgres() -> Iterator[Connection]:
    """A connection to an empty database. The server and its files are gone afterwards."""
    initdb = shutil.which("initdb")
    if initdb is None:
        raise FileNotFoundError(
            "initdb is not on PATH: `./dev setup` installs PostgreSQL with the test tools"
        )
    with tempfile.TemporaryDirectory(prefix="headwater-postgres-") as name:
        folder, prefix = Path(name), Path(initdb).resolve().parent.parent
        password, port = secrets.token_hex(), free_port()
        (folder / "password").write_text(password, encoding="utf-8")
        options: dict[str, Any] = {"cwd": folder, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in (folder, folder / "password"):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
            prefix = within_reach(prefix, folder / "programs")

        setup = [
            "--username=headwater",
            "--pwfile=password",
            "--auth=scram-sha-256",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
        ]
        subprocess.run([prefix / "bin/initdb", *setup, "data"], check=True, **options)
        command = [
            str(prefix / "bin/postgres"),
            "-D",
            "data",
            "-h",
            HOST,
            "-p",
            str(port),
            "-k",
            "",
            "-F",
            "--log_min_messages=panic",
        ]
        with subprocess.Popen(command, **options) as server:
            try:
                with connect(server, port, password) as connection:
                    yield connection
            finally:
                server.send_signal(signal.SIGQUIT)


def free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return int(listener.getsockname()[1])


def within_reach(prefix: Path, spare: Path) -> Path:
    """The installation itself or, if other users cannot enter its folder, a new one. It cannot be moved."""
    if all(path.stat().st_mode & stat.S_IXOTH for path in (prefix, *prefix.parents)):
        return prefix
    packages = conda_packages(ROOT / "tests/environment.yml")
    create_conda_prefix(spare, [package for package in packages if package.startswith("postgresql")])
    return spare


def connect(server: subprocess.Popen[Any], port: int, password: str) -> Connection:
    deadline = time.monotonic() + START_SECONDS
    while True:
        try:
            return psycopg.connect(
                host=HOST,
                hostaddr=HOST,
                port=port,
                user="headwater",
                password=password,
                dbname="postgres",
                autocommit=True,
            )
        except psycopg.OperationalError:
            if server.poll() is not None or time.monotonic() > deadline:
                raise
            time.sleep(0.1)
