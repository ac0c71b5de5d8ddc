"""Writes static files that play the games in a browser."""

import hashlib
import html
import json
import re
from collections.abc import Iterable, Mapping
from importlib import metadata
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from string import Template

from tilewright.backend.desktop.typefaces import PACKAGED
from tilewright.core.errors import InputError
from tilewright.graphics.look_loading import look_of
from tilewright.graphics.paint.rasteriser import rasteriser
from tilewright.view import Palette
from tilewright_tools.export import runtime
from tilewright_tools.export.bundle import Bundle, Files
from tilewright_tools.export.icon import icon_for, title_for
from tilewright_tools.export.notices import notices
from tilewright_tools.export.sources import package_files

_PAGE = "tilewright/backend/web/page/"
_NOT_IN_A_PAGE = (
    "tilewright/backend/desktop/",
    "tilewright/gym/",
    "tilewright/testing/",
    "tilewright/online/server",
    _PAGE,
)
_TOOLS = ("__init__", "game_file", "export/__init__", "export/inside", "export/in_page")


def write_site(bundle: Bundle, folder: Path, tell: runtime.Tell, identity: str, relay: str | None = None) -> None:
    """A browser keeps the players' progress under the `identity`. With no `relay`, the page contacts no host."""
    engine = package_files("tilewright")
    page = {
        name.removeprefix(_PAGE): path.read_text("utf-8") for name, path in engine.items() if name.startswith(_PAGE)
    }
    template, worker = page.pop("index.html"), page.pop("offline.js")
    packages = {"esper", "platformdirs", *_with_requirements(bundle.libraries)}
    own = _contents(_program(bundle, engine, packages))
    code = b"\n".join(data for name, data in _contents(bundle.files).items() if name.endswith(".py")).decode("latin-1")
    wanted = [part for part in runtime.OPTIONAL if re.search(rf"\b(np|numpy)(\.| import .*\b){part}\b", code)]
    parts = runtime.interpreter(tell) | {"font": PACKAGED.read_bytes(), "games": runtime.archive(own)}
    libraries = runtime.libraries(wanted, tell)
    parts["libraries"] = runtime.archive(libraries)
    files: dict[str, bytes] = {}

    def add(name: str, suffix: str, data: bytes) -> str:
        named = f"{name}-{_digest([data])}{suffix}"
        files[named] = data
        return named

    names = {name: add(name, ".bin", runtime.compressed(data)) for name, data in parts.items()}
    contents = {"identity": identity, "relay": relay, "parts": names, "bytes": sum(map(len, files.values()))}
    scripts = f"page-{_digest(text.encode() for text in page.values())}"
    files |= {f"{scripts}/{name}": text.encode() for name, text in page.items()}
    icons = {side: add("icon", ".png", rasteriser().png(icon_for(bundle.games, side))) for side in (192, 512)}
    game, title = bundle.games[0] if len(bundle.games) == 1 else None, title_for(bundle.games)
    palette = look_of(game).palette if game else Palette()
    manifest = {
        **{"name": title, "short_name": title, "start_url": "index.html", "scope": ".", "display": "standalone"},
        **dict.fromkeys(("background_color", "theme_color"), palette.background.code),
        "icons": [{"src": name, "sizes": f"{side}x{side}", "type": "image/png"} for side, name in icons.items()],
    }
    index = Template(template).substitute(
        {name: getattr(palette, name).code for name in ("background", "text", "accent")},
        title=html.escape(title),
        about=html.escape(game.about if game else "Tile games that play in the browser."),
        icon=icons[192],
        manifest=add("app", ".webmanifest", json.dumps(manifest).encode()),
        main=f"{scripts}/main.js",
        contents=json.dumps(contents).replace("<", r"\u003c"),
    )
    files["offline.js"] = Template(worker).substitute(files=json.dumps(list(files))).encode()
    files |= {
        "index.html": index.encode(errors="replace"),
        "licences.txt": notices(libraries, [*packages, "fontpkg_rubik"], tell),
    }
    for name, data in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(data)


def _program(bundle: Bundle, engine: Mapping[str, Path], packages: Iterable[str]) -> Files:
    tools = package_files("tilewright_tools")
    files: Files = {name: path for name, path in engine.items() if not name.startswith(_NOT_IN_A_PAGE)}
    files |= {name: tools[name] for name in (f"tilewright_tools/{module}.py" for module in _TOOLS)}
    files |= {f"embedded/{number}.png": data for number, data in enumerate(dict.fromkeys(bundle.embedded))}
    for package in sorted(packages):
        found = package_files(package)
        files |= found
        if any(name.endswith(tuple(EXTENSION_SUFFIXES)) for name in found):
            raise InputError(
                f"--web: the game needs {package}, which is not plain Python and cannot run in a page; "
                "of such packages, only numpy and msgspec can"
            )
    return files | bundle.files


def _with_requirements(packages: Iterable[str]) -> set[str]:
    def plain(name: str) -> str:
        return re.sub("[-_.]+", "-", re.split(r"[^\w.-]", name)[0]).lower()

    found, waiting = set[str](), set(packages)
    owners = metadata.packages_distributions() if waiting else {}
    while waiting:
        found |= waiting
        required = [
            one for package in waiting for owner in owners.get(package, ()) for one in metadata.requires(owner) or ()
        ]
        names = {plain(one) for one in required if "extra" not in one.partition(";")[2]} - {
            "numpy",
            "msgspec",
            "tilewright",
        }
        waiting = {
            package for package, own in owners.items() if names & {*map(plain, own)} and package.isidentifier()
        } - found
    return found


def _contents(files: Files) -> dict[str, bytes]:
    return {name: file if isinstance(file, bytes) else file.read_bytes() for name, file in files.items()}


def _digest(pieces: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(pieces)).hexdigest()[:10]
