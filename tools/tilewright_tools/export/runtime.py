"""Python for the browser: Pyodide from npm, and wheels built for it. All is pinned, checked, and fetched only once."""

import base64
import hashlib
import io
import json
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Collection, Mapping
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from tilewright.core.errors import InputError
from tilewright.core.files.atomic import write_atomically

PYODIDE = "314.0.8"
WHEELS = {
    "msgspec==0.23.0": "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831",
    "numpy==2.6.0": "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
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
    """The interpreter's parts, by name."""
    files = npm_package(f"pyodide@{PYODIDE}", _PYODIDE_SHA512, tell)
    lock = {"info": json.loads(files["pyodide-lock.json"])["info"], "packages": {}}
    parts = {name: files[file] for name, file in _PARTS.items()}
    stdlib = {
        name: data
        for name, data in _unzipped(files["python_stdlib.zip"]).items()
        if not name.startswith(_FOR_TERMINALS)
    }
    return parts | {"stdlib": archive(stdlib), "lock": json.dumps(lock).encode()}


def npm_package(name: str, sha512: str, tell: Tell) -> dict[str, bytes]:
    """A package's files, by their paths in it."""
    npm = shutil.which("npm")
    fetch = [npm, "pack", name, "--ignore-scripts"] if npm else None
    data = _fetched(name, "sha512", base64.b64decode(sha512).hex(), fetch, tell)
    with tarfile.open(fileobj=io.BytesIO(data)) as package:
        return {one.name.partition("/")[2]: file.read() for one in package if (file := package.extractfile(one))}


def libraries(wanted: Collection[str], tell: Tell) -> dict[str, bytes]:
    """The files of the wheels, with those parts of `OPTIONAL` that are wanted."""
    files: dict[str, bytes] = {}
    for wheel, digest in WHEELS.items():
        fetch = [*_pip(), "download", "--no-deps", *_PLATFORM, wheel]
        files |= _unzipped(_fetched(wheel, "sha256", digest, fetch, tell))
    unwanted = tuple(f"numpy/{part}/" for part in OPTIONAL if part not in wanted)
    return {
        name: data for name, data in files.items() if not name.startswith(unwanted) and not _NOT_FOR_PLAY.search(name)
    }


def archive(files: Mapping[str, bytes]) -> bytes:
    """A zip with no compression, since it is smaller compressed as a whole; and the same for the same files."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as file:
        for name in sorted(files):
            file.writestr(zipfile.ZipInfo(name), files[name])
    return packed.getvalue()


def compressed(data: bytes) -> bytes:
    """The large parts never change, and take seconds, so they are kept."""
    if len(data) < 4 * 2**20:
        return zlib.compress(data, 9)
    path = _cache() / f"{hashlib.sha256(data).hexdigest()}.zlib"
    if not path.exists():
        write_atomically(path, zlib.compress(data, 9))
    return path.read_bytes()


def _pip() -> list[str]:
    """An environment that uv has made has no pip. Then Python's own copy runs, straight from its wheel, or uv's."""
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    for wheel in Path(sysconfig.get_path("stdlib"), "ensurepip", "_bundled").glob("pip-*.whl"):
        return [sys.executable, str(wheel / "pip")]
    uv = shutil.which("uv")
    if uv:
        return [uv, "tool", "run", "pip"]
    return [sys.executable, "-m", "pip"]  # whose failure says that pip is missing


def _cache() -> Path:
    return platformdirs.user_cache_path("tilewright", False)


def _fetched(name: str, algorithm: str, digest: str, command: list[str] | None, tell: Tell) -> bytes:
    path = _cache() / name
    if path.is_file():
        data = path.read_bytes()
        if hashlib.new(algorithm, data).hexdigest() == digest:
            return data
    if command is None:
        raise InputError(f"--web: npm is missing, and is needed once to fetch {name}; install Node.js, which has it")
    tell(f"fetching {name}")
    with tempfile.TemporaryDirectory() as folder:
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
        files = list(Path(folder).iterdir())
        if result.returncode or not files:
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
