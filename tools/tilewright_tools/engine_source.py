"""Says where this engine came from, as a requirement for a new project. The bare name on PyPI is not ours."""

import io
import json
import zipfile
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import tilewright
from tilewright.core.files.atomic import write_atomically

_OF_THIS_INSTALL = ("INSTALLER", "REQUESTED", "direct_url.json")


def engine_requirements(project: Path) -> list[str]:
    """If the place is unknown or gone, the project gets a wheel of the engine. An exported program can give none."""
    url, installed = _checkout(), _installed()
    if installed and not url:
        url = _installed_from(installed) or _wheel_in(project, installed)
    return [f"tilewright @ {url}"] if url else []


def _checkout() -> str | None:
    package = Path(tilewright.__file__).resolve().parent
    folder = package.parent.parent
    return folder.as_uri() if package.parent.name == "engine" and (folder / "pyproject.toml").is_file() else None


def _installed() -> metadata.Distribution | None:
    """The installed engine, and not the `.egg-info` that a build may have left in the current folder."""
    return next((one for one in metadata.distributions(name="tilewright") if one.read_text("WHEEL")), None)


def _installed_from(installed: metadata.Distribution) -> str | None:
    """Where the engine was installed from, as the installer has noted it by PEP 610."""
    noted = json.loads(installed.read_text("direct_url.json") or "{}")
    url: str = noted.get("url", "")
    if not url or (url.startswith("file:") and not Path(url2pathname(urlsplit(url).path)).exists()):
        return None
    repository = noted.get("vcs_info")
    if repository:
        url = f"{repository['vcs']}+{url}@{repository['commit_id']}"
    return f"{url}#subdirectory={noted['subdirectory']}" if "subdirectory" in noted else url


def _wheel_in(project: Path, installed: metadata.Distribution) -> str | None:
    files = [file for file in installed.files or () if ".." not in file.parts and file.suffix != ".pyc"]
    if not any(file.name == "WHEEL" for file in files):
        return None
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as wheel:
        for file in files:
            if file.name not in _OF_THIS_INSTALL:
                wheel.writestr(file.as_posix(), file.read_binary())
    path = project.resolve() / "vendor" / f"tilewright-{installed.version}-py3-none-any.whl"
    write_atomically(path, data.getvalue())
    return path.as_uri()
