"""Sokoban collections in the XML format, SLC."""

from pathlib import Path
from typing import Any

from tilewright.core.files.xml import XmlReader
from tilewright_tools.importers.sokoban import level_of, rows_of, stray_error


def read_slc(data: bytes, path: Path) -> list[dict[str, Any]]:
    reader, levels = XmlReader(path), list[dict[str, Any]]()
    for element in (one for one in reader.read(data).iter() if str(one.tag).lower() == "level"):
        rows = []
        for child in (one for one in element if str(one.tag).lower() == "l"):
            line, where = (
                (child.text or "").replace("\xa0", " ").strip("\n").rstrip(),
                f"{path}: line {reader.lines[child]}",
            )
            found = rows_of(line, where)
            if found is None:
                raise stray_error(line, where)
            rows += found
        title = {key.lower(): value.strip() for key, value in element.attrib.items()}.get("id")
        levels.append(level_of(rows, title or str(len(levels) + 1), f"{path}: line {reader.lines[element]}"))
    return levels
