"""Python for the browser: Pyodide from npm, and wheels built for it. All is pinned, checked, and fetched only once."""

import base64
import gzip
import hashlib
import io
import json
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Collection, Mapping
from pathlib import Path

import platformdirs

from tilewright.errors import InputError
from tilewright.files.atomic import write_atomically

PYODIDE = "314.0.8"
WHEELS = {
    "msgspec==0.23.0": "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831",
    "numpy==2.6.0rc1": "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8",
}
"""With their SHA-256."""
OPTIONAL = ("random", "fft", "polynomial", "testing")
"""Parts of numpy that the engine does without."""

_PYODIDE_SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
_PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14", "--only-binary", ":all:")
_PARTS = {"loader": "pyodide.mjs", "module": "pyodide.asm.mjs", "wasm": "pyodide.asm.wasm"}
_FOR_TERMINALS = ("_pyrepl/", "multiprocessing/", "pdb.py", "pydoc.py", "doctest.py")
_NOT_FOR_PLAY = re.compile(r"/tests/|/f2py/|/_examples/|_tests\.|\.(pyi|pxd|h|a|c|ini|pc)$|dist-info/RECORD")

Tell = Callable[[str], None]


def interpreter(tell: Tell) -> dict[str, bytes]:
    """Its parts by name."""
    npm = shutil.which("npm")
    fetch = [npm, "pack", f"pyodide@{PYODIDE}", "--ignore-scripts"] if npm else None
    data = _fetched(f"pyodide@{PYODIDE}", "sha512", base64.b64decode(_PYODIDE_SHA512).hex(), fetch, tell)
    with tarfile.open(fileobj=io.BytesIO(data)) as package:
        files = {Path(one.name).name: file.read() for one in package if (file := package.extractfile(one))}
    lock = {"info": json.loads(files["pyodide-lock.json"])["info"], "packages": {}}
    parts = {name: files[file] for name, file in _PARTS.items()}
    stdlib = {
        name: data
        for name, data in _unzipped(files["python_stdlib.zip"]).items()
        if not name.startswith(_FOR_TERMINALS)
    }
    return parts | {"stdlib": archive(stdlib), "lock": json.dumps(lock).encode()}


def libraries(wanted: Collection[str], tell: Tell) -> dict[str, bytes]:
    """The files of the wheels, with those parts of `OPTIONAL` that are wanted."""
    files: dict[str, bytes] = {}
    for wheel, digest in WHEELS.items():
        fetch = [sys.executable, "-m", "pip", "download", "--no-deps", *_PLATFORM, wheel]
        files |= _unzipped(_fetched(wheel, "sha256", digest, fetch, tell))
    unwanted = tuple(f"numpy/{part}/" for part in OPTIONAL if part not in wanted)
    return {
        name: data for name, data in files.items() if not name.startswith(unwanted) and not _NOT_FOR_PLAY.search(name)
    }


def archive(files: Mapping[str, bytes]) -> bytes:
    """A zip with no compression, since it is smaller compressed as a whole; and the same for the same files."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as file:
        for name in sorted(files):
            file.writestr(zipfile.ZipInfo(name), files[name])
    return packed.getvalue()


def compressed(data: bytes) -> bytes:
    """The large parts never change, and take seconds, so they are kept."""
    if len(data) < 4 * 2**20:
        return gzip.compress(data, mtime=0)
    if not (path := _cache() / f"{hashlib.sha256(data).hexdigest()}.gz").exists():
        write_atomically(path, gzip.compress(data, mtime=0))
    return path.read_bytes()


def _cache() -> Path:
    return platformdirs.user_cache_path("tilewright", False)


def _fetched(name: str, algorithm: str, digest: str, command: list[str] | None, tell: Tell) -> bytes:
    path = _cache() / name
    if path.is_file() and hashlib.new(algorithm, data := path.read_bytes()).hexdigest() == digest:
        return data
    if command is None:
        raise InputError(f"--web: npm is missing, and is needed once to fetch {name}; install Node.js, which has it")
    tell(f"fetching {name}")
    with tempfile.TemporaryDirectory() as folder:
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
        if result.returncode or not (files := list(Path(folder).iterdir())):
            said = next(
                (line for line in result.stderr.splitlines() if "err" in line.lower() or "No module" in line), ""
            )
            raise InputError(f"--web: {name} cannot be fetched; check the connection. {said}".strip())
        data = files[0].read_bytes()
    if hashlib.new(algorithm, data).hexdigest() != digest:
        raise InputError(f"--web: what was fetched as {name} is not the file that it should be, and is not used")
    write_atomically(path, data)
    return data


def _unzipped(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as file:
        return {name: file.read(name) for name in file.namelist()}
