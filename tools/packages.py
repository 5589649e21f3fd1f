"""Builds the wheel and the tarball. It is also the build backend that pip calls (PEP 517)."""

import base64
import hashlib
import re
import tarfile
import tempfile
import zipfile
from pathlib import Path

from tools.build import BUILD_FOLDERS, build
from tools.environments import toolchain_variables
from tools.machines import this_machine
from tools.shell import ROOT, run, source_files

VERSION = re.findall(
    r"project\(headwater VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text(encoding="utf-8")
)[0]
NAME = f"headwater-{VERSION}"


def install(prefix: Path) -> None:
    build("release", "headwater")
    run(
        "cmake",
        "--install",
        BUILD_FOLDERS["release"],
        "--strip",
        "--prefix",
        prefix,
        variables=toolchain_variables(),
        to_stderr=True,
    )


def metadata() -> str:
    fields = {
        "Metadata-Version": "2.4",
        "Name": "headwater",
        "Version": VERSION,
        "Summary": "A static semantic analyzer for dbt, SQLMesh, Dataform and plain SQL projects",
        "License-Expression": "Apache-2.0",
        "Description-Content-Type": "text/markdown",
    }
    header = "".join(f"{key}: {value}\n" for key, value in fields.items())
    return header + "\n" + (ROOT / "README.md").read_text(encoding="utf-8")


def build_tarball(folder: Path) -> str:
    name = f"{NAME}-{this_machine().name}.tar.gz"
    with tempfile.TemporaryDirectory() as scratch, tarfile.open(folder / name, "w:gz") as archive:
        install(Path(scratch, NAME))
        archive.add(Path(scratch, NAME), NAME)
    return name


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    """pip puts `scripts` in the environment's bin/ and `data` at its root, which is the layout of the tarball."""
    tag = f"py3-none-{this_machine().wheel_tag}"
    contents = {}
    with tempfile.TemporaryDirectory() as prefix:
        install(Path(prefix))
        for file in sorted(path for path in Path(prefix).rglob("*") if path.is_file()):
            place = "scripts/headwater" if file.parent.name == "bin" else f"data/{file.relative_to(prefix)}"
            contents[f"{NAME}.data/{place}"] = file.read_bytes()
    info = f"{NAME}.dist-info"
    contents[f"{info}/METADATA"] = metadata().encode()
    contents[f"{info}/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: headwater\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    )
    record = [f"{path},sha256={digest(data)},{len(data)}\n" for path, data in contents.items()]
    contents[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()

    name = f"{NAME}-{tag}.whl"
    with zipfile.ZipFile(Path(wheel_directory, name), "w") as wheel:
        for path, data in contents.items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = (0o100755 if "/scripts/" in path else 0o100644) << 16
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    name = f"{NAME}.tar.gz"
    with (
        tempfile.TemporaryDirectory() as scratch,
        tarfile.open(Path(sdist_directory, name), "w:gz") as archive,
    ):
        for path in source_files():
            archive.add(ROOT / path, f"{NAME}/{path}")
        Path(scratch, "PKG-INFO").write_text(metadata(), encoding="utf-8")
        archive.add(Path(scratch, "PKG-INFO"), f"{NAME}/PKG-INFO")
    return name


def digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()


def build_packages(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name in (build_wheel(str(folder)), build_tarball(folder)):
        print(folder / name)
