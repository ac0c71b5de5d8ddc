"""Writes a folder that runs with no Python installed.

PyInstaller gathers the interpreter and the compiled libraries. Our own code, pyglet and the games lie beside them as
they are, since they name modules and files in ways that it cannot follow.
"""

import py_compile
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from tilewright.core.errors import InputError
from tilewright.graphics.paint.pictures import write_png
from tilewright_tools.export.bundle import Bundle, Files
from tilewright_tools.export.icon import icon_for
from tilewright_tools.export.sources import imports_in, package_files

_AS_THEY_ARE = ("tilewright", "tilewright_tools", "pyglet", "esper", "fontpkg_rubik")
_LEFT_OUT = re.compile(
    r"tilewright/(backend/web|gym|testing)/|tilewright_tools/(art/|audits/|benchmarks/|manual_site)|/export/(?!inside|__init__)"
    r"|pyglet/(experimental|model|gui)/|Italic|\.pyi$"
)
_FOR_ONLINE = ("online/server.py", "desktop/sockets.py")
_COMPILED = ("numpy", "msgspec", "PIL", "click", "platformdirs", "rich", "soundfile", "watchfiles", "backports")
_UNUSED = """PIL._avif PIL.AvifImagePlugin PIL._imagingcms PIL._imagingtk PIL.ImageTk PIL.ImageQt tkinter ssl _ssl
_hashlib readline curses sqlite3 pydoc_data pygments markdown_it setuptools pkg_resources pytest hypothesis yaml
charset_normalizer mypy IPython attr attrs numpy.f2py numpy.testing numpy.random numpy.fft numpy.polynomial"""
_START = """import sys
sys.dont_write_bytecode = True
sys.path[:0] = [sys._MEIPASS + "/tilewright-files" + part for part in ("", "/pyglet.zip")]
__import__("importlib").import_module("tilewright_tools.exported_program").main()
"""
# A system's own must be used, or its graphics driver may not load beside them.
_SPEC = """
found = Analysis(["start.py"], hiddenimports={hidden!r}, excludes={unused!r})
systems = "libstdc++", "libgcc_s", "libmvec", "libX11", "libGL", "libEGL"
kept = [one for one in found.binaries if not one[0].startswith(systems)]
program = EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name={name!r}, **{windows!r})
COLLECT(program, kept, found.datas, name="program")
"""


def program_name(bundle: Bundle) -> str:
    return re.sub(r"[^\w.-]+", "-", bundle.games[0].name).strip(".") if len(bundle.games) == 1 else "tilewright"


def write_program(bundle: Bundle, folder: Path, tell: Callable[[str], None]) -> None:
    if not find_spec("PyInstaller"):
        raise InputError('--app needs PyInstaller; install the extra "app", or run `pip install pyinstaller`')
    ours = {
        name: path for one in _AS_THEY_ARE for name, path in package_files(one).items() if not _LEFT_OUT.search(name)
    }
    goes_online = any(game.most_players > 1 for game in bundle.games)
    if not goes_online:
        ours = {name: path for name, path in ours.items() if not name.endswith(_FOR_ONLINE)}
    allowed = {*sys.stdlib_module_names, *_COMPILED, *bundle.libraries, *(["websockets"] if goes_online else [])}
    code = "\n".join(
        path.read_text("latin-1") for path in bundle.files.values() if isinstance(path, Path) and path.suffix == ".py"
    )
    needed = _loaded_by_numpy() | ({"ssl", "_ssl"} if goes_online else set())
    unused = [name for name in _UNUSED.split() if name not in needed and not _is_used(name, bundle, code)]
    hidden = sorted(name for name in imports_in(ours.values()) | bundle.imports if name.partition(".")[0] in allowed)
    tell("building the program, which takes a minute")
    with tempfile.TemporaryDirectory() as scratch:
        icon = Path(scratch, "icon.png")
        write_png(icon_for(bundle.games, 256), icon)
        windows = {"icon": str(icon), "hide_console": "hide-early"} if sys.platform == "win32" else {}
        Path(scratch, "start.py").write_text(_START)
        spec = _SPEC.format(hidden=hidden, unused=[*unused, *_AS_THEY_ARE], name=program_name(bundle), windows=windows)
        Path(scratch, "program.spec").write_text(spec, "utf-8")
        command = [sys.executable, "-m", "PyInstaller", "--log-level", "ERROR", "program.spec"]
        result = subprocess.run(command, cwd=scratch, input="", capture_output=True, text=True, errors="replace")
        if result.returncode:
            raise InputError(f"--app: PyInstaller failed: {(result.stderr.strip().splitlines() or [''])[-1]}")
        shutil.copytree(Path(scratch, "dist", "program"), folder, symlinks=True, dirs_exist_ok=True)
        shutil.copy(icon, folder / "icon.png")
    _write_files({**ours, **bundle.files}, folder / "_internal" / "tilewright-files")
    _strip(folder / "_internal")


def _loaded_by_numpy() -> set[str]:
    """The modules that `import numpy` loads at once. In numpy 1.26, `numpy.fft` and `numpy.random` are among them."""
    command = [
        sys.executable,
        "-c",
        "import sys; before = {*sys.modules}; import numpy; print(*{*sys.modules} - before)",
    ]
    return set(subprocess.run(command, input="", capture_output=True, text=True).stdout.split())


def _is_used(module: str, bundle: Bundle, code: str) -> bool:
    """A library of the game's own may need anything."""
    return bool(
        bundle.libraries
        or module in bundle.imports
        or re.search(rf"\b{module.replace('numpy.', '(np|numpy)[.]')}\b", code)
    )


def _write_files(files: Files, root: Path) -> None:
    for name, file in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(file if isinstance(file, bytes) else file.read_bytes())
    # The games and the templates keep their source, which is read as files.
    for path in [
        path for name in _AS_THEY_ARE for path in (root / name).rglob("*.py") if "templates" not in path.parts
    ]:
        py_compile.compile(str(path), f"{path}c", path.relative_to(root).as_posix(), doraise=True)
        path.unlink()
    shutil.make_archive(str(root / "pyglet"), "zip", root, "pyglet")  # the largest, and it has no data files
    shutil.rmtree(root / "pyglet")


def _strip(folder: Path) -> None:
    """Takes out debugging symbols. Some wheels' libraries do not load without, and keep theirs."""
    strip, loader = shutil.which("strip"), shutil.which("ldd")
    for path in sorted(folder.rglob("*.so*")) if sys.platform == "linux" and strip and loader else ():
        if not path.is_symlink():
            whole = path.read_bytes()
            steps = [str(strip), "--strip-unneeded"], [str(loader)]
            if any(subprocess.run([*step, path], capture_output=True).returncode for step in steps):
                path.write_bytes(whole)
