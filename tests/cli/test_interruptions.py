"""Ctrl-C, a closed pipe and a full disk end the program, and leave no half-written file."""

import os
import resource
import signal
import subprocess
import time

import pytest


@pytest.fixture
def wide(empty):
    """Its lineage is far more than a pipe holds."""
    items = ", ".join(f"a + {number} as c{number}" for number in range(1500))
    models = {f"m{number}.sql": f"select {items} from t" for number in range(40)}
    return empty.write({"headwater.yml": "dialect: duckdb", **models})


@pytest.fixture
def output(tmp_path):
    """An older result, alone in its folder."""
    (tmp_path / "out").mkdir()
    path = tmp_path / "out/graph.json"
    path.write_text("old")
    return path


def assert_untouched(output):
    assert [(path.name, path.read_text()) for path in output.parent.iterdir()] == [("graph.json", "old")]


@pytest.mark.parametrize(("restore_signals", "status"), [(True, -signal.SIGPIPE), (False, 2)])
def test_a_closed_pipe_ends_it_quietly(wide, restore_signals, status):
    with subprocess.Popen(
        [wide.program, "lineage"], **wide.options(restore_signals=restore_signals)
    ) as process:
        assert process.stdout.read(1) == "{"
        process.stdout.close()
        assert (process.wait(timeout=60), process.stderr.read()) == (status, "")


@pytest.mark.parametrize("command", ["check", "lineage", "compile", "coverage", "--help"])
def test_a_full_disk_is_no_success(store, command):
    with open("/dev/full", "w") as full:
        assert "No space left" in store.refusal(command, stdout=full)


def test_a_file_that_does_not_fit_leaves_the_old_one(store, output):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    assert "cannot write" in store.refusal("lineage", "-o", output, preexec_fn=limit)
    assert_untouched(output)


def stop_while_writing(process, folder):
    """False if it finished first. It is looked at only while stopped, so what was seen stays true."""
    while True:
        os.kill(process.pid, signal.SIGSTOP)
        if os.waitid(os.P_PID, process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT).si_code != os.CLD_STOPPED:
            return False
        if len(os.listdir(folder)) == 2:
            return True
        os.kill(process.pid, signal.SIGCONT)
        time.sleep(0.001)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_while_writing_leaves_the_old_file(wide, output, number):
    options = wide.options(preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
    for _ in range(10):
        output.write_text("old")
        with subprocess.Popen([wide.program, "lineage", "-o", output], **options) as process:
            if stop_while_writing(process, output.parent):
                process.send_signal(number)
                process.send_signal(signal.SIGCONT)
                break
    assert process.returncode == -number
    assert_untouched(output)


def test_output_replaces_a_file_through_a_link_and_keeps_its_mode(store, output):
    output.chmod(0o600)
    link = store.folder / "link.json"
    link.symlink_to(output)
    assert store.run("lineage", "-o", link).stdout == ""
    assert output.read_text() == store.run("lineage").stdout
    assert (link.is_symlink(), output.stat().st_mode & 0o777) == (True, 0o600)
