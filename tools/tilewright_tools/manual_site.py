"""MkDocs hooks. The manual links to files of the project, so the site gets a copy of each that is linked to."""

import os
import posixpath
import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

_LINK_OUT = re.compile(r"(?<=\]\()(?:\.\./)+[^)#]+")
_AS_THEY_ARE = (".md", ".png")
_FOLDER = "source"


def on_files(files: Files, config: MkDocsConfig) -> Files:
    linked = set()
    for page in files.documentation_pages():
        for link in _LINK_OUT.findall(page.content_string):
            linked.add(_outside(config, page.src_uri, link))
    for path in sorted(filter(None, linked)):
        uri, source = _uri_for(path), _project(config) / path
        files.append(File.generated(config, uri, content=_content(source, path), inclusion=InclusionLevel.NOT_IN_NAV))
    return files


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    def redirected(link: re.Match[str]) -> str:
        path = _outside(config, page.file.src_uri, link[0])
        return posixpath.relpath(_uri_for(path), posixpath.dirname(page.file.src_uri) or ".") if path else link[0]

    if page.file.src_uri.startswith(f"{_FOLDER}/"):
        return markdown.replace("](docs/", "](../")  # the changelog links into the manual
    return _LINK_OUT.sub(redirected, markdown)


def _project(config: MkDocsConfig) -> Path:
    return Path(config.docs_dir).parent


def _outside(config: MkDocsConfig, page: str, link: str) -> str | None:
    """A link's path from the project's folder, if it leads to a file outside the manual."""
    target = Path(os.path.normpath(Path(config.docs_dir, page).parent / link))
    if target.is_relative_to(config.docs_dir) or not target.is_file():
        return None
    return target.relative_to(_project(config)).as_posix()


def _uri_for(path: str) -> str:
    return f"{_FOLDER}/{path}" if path.endswith(_AS_THEY_ARE) else f"{_FOLDER}/{path}.md"


def _content(source: Path, path: str) -> str | bytes:
    if path.endswith(_AS_THEY_ARE):
        return source.read_bytes()
    language = "python" if source.suffix == ".py" else source.suffix.removeprefix(".")
    return f"# `{path}`\n\n````{language}\n{source.read_text('utf-8')}````\n"
