"""What no well-behaved client would send, written byte by byte."""

import json
import subprocess

import pytest


def framed(body):
    body = body if isinstance(body, bytes) else json.dumps({"jsonrpc": "2.0", **body}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def converse(program, *frames):
    """The replies, and the exit status."""
    done = subprocess.run(
        [program, "lsp"], input=b"".join(frames), stdout=subprocess.PIPE, check=False, timeout=60
    )
    messages = [
        json.loads(part.partition(b"\r\n\r\n")[2]) for part in done.stdout.split(b"Content-Length: ")[1:]
    ]
    return [message for message in messages if "method" not in message], done.returncode


def opening(root, capabilities=None):
    params = {"rootUri": root.as_uri(), "capabilities": capabilities or {}}
    return framed({"id": 0, "method": "initialize", "params": params}) + framed(
        {"method": "initialized", "params": {}}
    )


def hover(root, request_id, line=2, character=11):
    params = {
        "textDocument": {"uri": (root / "models/revenue.sql").as_uri()},
        "position": {"line": line, "character": character},
    }
    return framed({"id": request_id, "method": "textDocument/hover", "params": params})


CLOSING = framed({"id": "end", "method": "shutdown"}) + framed({"method": "exit"})


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        (framed(b"{not json"), -32700),
        (framed(b'"\xff"'), -32700),
        (framed(b"[" * 100_000), -32700),
        (b"Content-Length: many\r\n\r\n", -32700),
        (b"Content-Length: 99999999999\r\n\r\n", -32700),
        (framed(b"[1, 2]"), -32600),
        (framed({"id": [], "method": "shutdown"}), -32600),
        (framed({"id": 1, "method": "initialize"}), -32600),
        (framed({"id": 1, "method": "no/such"}), -32601),
        (framed({"id": 1, "method": "textDocument/hover"}), -32602),
        (framed({"id": 1, "method": "textDocument/hover", "params": {"textDocument": {"uri": 7}}}), -32602),
    ],
    ids=lambda value: str(value)[:60],
)
def test_a_bad_message_gets_an_error_and_the_server_lives_on(program, root, frame, code):
    (_, refusal, answer, _), status = converse(program, opening(root), frame, hover(root, 2), CLOSING)
    assert refusal["error"]["code"] == code
    assert "amount" in answer["result"]["contents"]["value"]
    assert status == 0


@pytest.mark.parametrize("line", [99, -1, 1.5, 2**70])
def test_a_position_out_of_range_gets_an_error(program, root, line):
    (_, refusal, answer, _), _ = converse(
        program, opening(root), hover(root, 1, line), hover(root, 2), CLOSING
    )
    assert refusal["error"]["code"] == -32602
    assert answer["result"]


def test_a_bad_notification_is_ignored(program, root):
    bad = framed(
        {"method": "textDocument/didChange", "params": {"textDocument": {"uri": "file:///never/opened.sql"}}}
    )
    replies, status = converse(
        program, opening(root), bad, framed({"method": "$/unknown"}), hover(root, 1), CLOSING
    )
    assert ([reply["id"] for reply in replies], status) == ([0, 1, "end"], 0)


def test_the_order_of_the_protocol_is_kept(program, root):
    shutdown = framed({"id": 2, "method": "shutdown"})
    (early, _, _, late), _ = converse(program, hover(root, 1), opening(root), shutdown, hover(root, 3))
    assert (early["error"]["code"], late["error"]["code"]) == (-32002, -32600)
    assert converse(program, opening(root), framed({"method": "exit"}))[1] == 1


def test_a_waiting_request_can_be_cancelled(program, root):
    # The first analysis, which the request waits for, takes far longer than reading the next message.
    for index in range(300):
        (root / f"models/slow_{index}.sql").write_text(
            "{% for i in range(3000) %}{% endfor %} select 1 as one"
        )
    cancel = framed({"method": "$/cancelRequest", "params": {"id": 1}})
    (_, cancelled, answer, _), _ = converse(
        program, opening(root), hover(root, 1), cancel, hover(root, 2), CLOSING
    )
    assert cancelled["error"]["code"] == -32800
    assert answer["result"]


@pytest.mark.parametrize(("ending", "status"), [(CLOSING, 0), (framed({"method": "exit"}), 1), (b"", 1)])
def test_the_server_ends_in_the_middle_of_a_model(program, root, ending, status):
    """These take minutes, so the hover that waits for them stays unanswered."""
    (root / "models/slow").mkdir()
    for number in range(400):
        (root / f"models/slow/m{number}.sql").write_text(
            "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}"
        )
    replies, returned = converse(program, opening(root), hover(root, 1), ending)
    assert (1 in [reply["id"] for reply in replies], returned) == (False, status)


@pytest.mark.parametrize(
    ("reply", "kinds"),
    [({"result": None}, ["begin", "end"]), ({"error": {"code": -32603, "message": "no"}}, [])],
)
def test_progress_waits_until_the_client_has_taken_its_token(program, root, reply, kinds):
    def receive():
        length = int(server.stdout.readline().split()[1])
        return json.loads(server.stdout.read(length + 2))

    def exchange(frames, last_id):
        server.stdin.write(frames)
        server.stdin.flush()
        messages = [receive()]
        while messages[-1].get("id") != last_id or "method" in messages[-1]:
            messages.append(receive())
        return messages

    with subprocess.Popen([program, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        early = exchange(opening(root, {"window": {"workDoneProgress": True}}) + hover(root, 1), 1)
        assert "$/progress" not in [message.get("method") for message in early]
        (request,) = (
            message for message in early if message.get("method") == "window/workDoneProgress/create"
        )
        settled = framed({"id": 2, "method": "workspace/willRenameFiles", "params": {"files": []}})
        late = exchange(framed({"id": request["id"], **reply}) + settled, 2)
        server.stdin.write(CLOSING)
        server.stdin.close()
        rest = server.stdout.read().split(b"Content-Length: ")[1:]
    late += [json.loads(part.partition(b"\r\n\r\n")[2]) for part in rest]
    sent = [message["params"]["value"]["kind"] for message in late if message.get("method") == "$/progress"]
    assert [kind for kind in sent if kind != "report"] == kinds
