"""A blocking wrapper around pytest-lsp's client, which checks each message against the protocol's types."""

import asyncio
from pathlib import Path
from urllib.parse import unquote, urlparse

from lsprotocol import converters, types
from pygls.protocol import default_converter
from pytest_lsp import LanguageClient, client_capabilities
from pytest_lsp.client import DEFAULT_CLIENT_FEATURES, register_lsp_features

PATIENCE_SECONDS = 60
CONVERTER = converters.get_converter()


class Editor:
    def __init__(self, program, root):
        self.program, self.root = program, root
        self.runner = asyncio.Runner()
        self.texts, self.versions, self.published = {}, {}, []
        self.client = None
        self.codec, self.unit = "utf-16-le", 2

    def start(self, folders=("",), options=None, encoding="utf-16", text_document=None):
        self.runner.run(self.connect())
        capabilities = client_capabilities("neovim")
        capabilities.text_document = text_document or capabilities.text_document
        capabilities.general.position_encodings = [encoding]
        capabilities.workspace.did_change_watched_files.dynamic_registration = True
        if encoding == "utf-8":
            self.codec, self.unit = "utf-8", 1
        params = types.InitializeParams(
            capabilities=capabilities,
            initialization_options=options,
            workspace_folders=[types.WorkspaceFolder(self.uri(name), name) for name in folders],
        )
        self.capabilities = self.wait(lambda: self.client.initialize_session(params)).capabilities
        return self

    async def connect(self):
        self.client = LanguageClient(converter_factory=default_converter)
        self.registrations, self.applied = [], []

        def on_diagnostics(params):
            self.published.append(CONVERTER.unstructure(params))

        def on_registration(params):
            self.registrations += params.registrations

        def on_edit(params):
            self.applied.append(CONVERTER.unstructure(params.edit))
            return types.ApplyWorkspaceEditResult(applied=True)

        handlers = {
            "workspace/applyEdit": on_edit,
            "textDocument/publishDiagnostics": on_diagnostics,
            "client/registerCapability": on_registration,
        }
        register_lsp_features(self.client, {**DEFAULT_CLIENT_FEATURES, **handlers})
        await self.client.start_io(str(self.program), "lsp")

    def stop(self):
        if self.client:
            self.wait(self.client.shutdown_session)
            status = self.wait(self.client._server.wait)
            self.wait(self.client.stop)
            assert status == 0
        self.runner.close()

    def wait(self, start):
        async def patiently():
            return await asyncio.wait_for(start(), PATIENCE_SECONDS)

        return self.runner.run(patiently())

    def until(self, condition):
        async def poll():
            while not condition():
                await asyncio.sleep(0.001)

        self.wait(poll)

    # Messages, as JSON.

    def typed(self, method, params):
        return (
            CONVERTER.structure(params, types.METHOD_TO_TYPES[method][2])
            if method in types.METHOD_TO_TYPES
            else params
        )

    def request(self, method, params):
        result = self.wait(
            lambda: self.client.protocol.send_request_async(method, self.typed(method, params))
        )
        return result._asdict() if hasattr(result, "_asdict") else CONVERTER.unstructure(result)

    def request_without_waiting(self, method, params):
        async def send():
            self.client.protocol.send_request(method, self.typed(method, params))

        self.wait(send)

    def notify(self, method, params):
        async def send():
            self.client.protocol.notify(method, self.typed(method, params))

        self.wait(send)

    def ask(self, feature, path, marked, **more):
        """A request at the `|` of `marked`, which is a piece of the file's text."""
        return self.request(f"textDocument/{feature}", {**self.at(path, marked), **more})

    # Files and places.

    def uri(self, path):
        return (self.root / path).as_uri()

    def path(self, uri):
        return Path(unquote(urlparse(uri).path)).relative_to(self.root).as_posix()

    def text(self, path):
        return self.texts[path] if path in self.texts else (self.root / path).read_bytes().decode()

    def position(self, text, offset):
        lines = text[:offset].split("\n")
        return {"line": len(lines) - 1, "character": len(lines[-1].encode(self.codec)) // self.unit}

    def offset(self, text, position):
        lines = text.split("\n")
        before = (
            lines[position["line"]].encode(self.codec)[: position["character"] * self.unit].decode(self.codec)
        )
        return sum(len(line) + 1 for line in lines[: position["line"]]) + len(before)

    def at(self, path, marked):
        offset = self.text(path).index(marked.replace("|", "")) + marked.index("|")
        return {"textDocument": {"uri": self.uri(path)}, "position": self.position(self.text(path), offset)}

    def cut(self, path, span):
        text = self.text(path)
        return text[self.offset(text, span["start"]) : self.offset(text, span["end"])]

    def show(self, location):
        """`models/a.sql:3 amount`, with the line counted from 1."""
        path, span = self.path(location["uri"]), location["range"]
        return f"{path}:{span['start']['line'] + 1} {self.cut(path, span)}".strip()

    def edited(self, workspace_edit):
        """The text of each file that the edit changes. One that it moves away has None."""
        texts = {}
        steps = [
            {"textDocument": {"uri": uri}, "edits": edits}
            for uri, edits in workspace_edit.get("changes", {}).items()
        ]
        for step in steps + list(workspace_edit.get("documentChanges", [])):
            if step.get("kind") == "create":
                texts[self.path(step["uri"])] = ""
            elif step.get("kind") == "rename":
                old = self.path(step["oldUri"])
                texts[self.path(step["newUri"])], texts[old] = texts.get(old) or self.text(old), None
            else:
                path = self.path(step["textDocument"]["uri"])
                texts[path] = self.with_edits(
                    texts[path] if path in texts else self.text(path), step["edits"]
                )
        return texts

    def with_edits(self, old, edits):
        text = old
        for edit in sorted(edits, key=lambda edit: self.offset(old, edit["range"]["start"]))[::-1]:
            begin, end = (self.offset(old, edit["range"][side]) for side in ("start", "end"))
            text = text[:begin] + edit["newText"] + text[end:]
        return text

    # Editing. Each of these returns once the server has published the diagnostics of that version.

    def open(self, path, text=None):
        self.texts[path] = self.text(path) if text is None else text
        self.versions[path] = self.versions.get(path, 0) + 1
        item = {
            "uri": self.uri(path),
            "languageId": "sql",
            "version": self.versions[path],
            "text": self.texts[path],
        }
        self.notify("textDocument/didOpen", {"textDocument": item})
        self.settle(path)

    def splice(self, path, begin, end, new, settle=True):
        if path not in self.texts:
            self.open(path)
        text = self.texts[path]
        self.texts[path] = text[:begin] + new + text[end:]
        self.versions[path] += 1
        change = {
            "range": {"start": self.position(text, begin), "end": self.position(text, end)},
            "text": new,
        }
        document = {"uri": self.uri(path), "version": self.versions[path]}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})
        if settle:
            self.settle(path)

    def replace(self, path, old, new, settle=True):
        begin = self.text(path).index(old)
        self.splice(path, begin, begin + len(old), new, settle)

    def settle(self, path):
        self.until(lambda: self.last_published(path).get("version") == self.versions[path])

    def close(self, path):
        del self.texts[path]
        self.notify("textDocument/didClose", {"textDocument": {"uri": self.uri(path)}})

    def last_published(self, path):
        return next((params for params in reversed(self.published) if params["uri"] == self.uri(path)), {})

    def diagnostics(self):
        """All that stand now, by path."""
        latest = {self.path(params["uri"]): params["diagnostics"] for params in self.published}
        return {path: found for path, found in latest.items() if found}

    def errors(self):
        """`models/a.sql:3 amount unknown-column` for each."""
        return sorted(
            f"{self.show({'uri': self.uri(path), 'range': diagnostic['range']})} {diagnostic['code']}"
            for path, found in self.diagnostics().items()
            for diagnostic in found
            if diagnostic["severity"] == 1
        )
