"""Google's SQL analyzer, as the WebAssembly module of the `zetasql` package.

The package's own client compiles the module at every start. This one keeps the machine code beside the package.
"""

import ctypes
import sys
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

import wasmtime
from zetasql.wasi import get_wasm_path

from tests.differential.engine import RefusalError

WORD = 4  # The bytes of an address or a size in the module.


def compiled_module(engine):
    kept = Path(sys.prefix, f"zetasql-{version('zetasql')}-wasmtime-{version('wasmtime')}.bin")
    if not kept.exists():
        draft = kept.with_suffix(".draft")
        draft.write_bytes(wasmtime.Module.from_file(engine, get_wasm_path()).serialize())
        draft.replace(kept)
    return wasmtime.Module.deserialize_file(engine, str(kept))


class Service:
    """Passes protocol buffers to the module's `ZetaSqlLocalService`."""

    def __init__(self):
        config = wasmtime.Config()
        config.shared_memory = True
        engine = wasmtime.Engine(config)
        system = wasmtime.WasiConfig()
        system.preopen_dir(str(files("tzdata") / "zoneinfo"), "/usr/share/zoneinfo")
        self.store = wasmtime.Store(engine)
        self.store.set_wasi(system)
        linker = wasmtime.Linker(engine)
        linker.define_wasi()
        self.exports = linker.instantiate(self.store, compiled_module(engine)).exports(self.store)
        self.run("_initialize")

    def run(self, function, *arguments):
        return self.exports[function](self.store, *arguments)

    def pointer_to(self, address):
        """The memory may move at any call."""
        return ctypes.addressof(self.exports["memory"].data_ptr().contents) + address

    def read(self, address, size):
        return ctypes.string_at(self.pointer_to(address), size)

    def ask(self, method, request, response):
        """Fills in the response and gives it, or raises a `RefusalError`."""
        message = request.SerializeToString()
        inbox, size = self.run("wasm_malloc", len(message) + 1), self.run("wasm_malloc", WORD)
        ctypes.memmove(self.pointer_to(inbox), message, len(message))
        reply = self.run(f"ZetaSqlLocalService_{method}", inbox, len(message), size)
        if reply:
            response.ParseFromString(self.read(reply, int.from_bytes(self.read(size, WORD), "little")))
        for block in filter(None, (inbox, size, reply)):
            self.run("wasm_free", block)
        if not reply:
            error = self.read(self.run("wasm_get_last_error"), self.run("wasm_get_last_error_size"))
            raise RefusalError(error.decode(errors="replace"))
        return response
