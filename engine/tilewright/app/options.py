"""What the player has chosen, for all games."""

from functools import partial, reduce
from pathlib import Path
from typing import Annotated, Any

import msgspec

from tilewright.core.errors import InputError, quote
from tilewright.core.files.documents import read_json, typed
from tilewright.core.files.home import options_file
from tilewright.core.files.stored import encoded
from tilewright.core.values import lower_keys, plain, whole
from tilewright.online.protocol import LONGEST_NAME
from tilewright.session.progress.player_folder import PlayerFolder


class Options(msgspec.Struct, kw_only=True):
    format: int = 1
    volume: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.7
    mute: bool = False
    music: bool = True
    full_screen: bool = False
    reduced_motion: bool = False
    keys: dict[str, dict[str, list[str]]] = {}
    """By game and action, where they are not the defaults."""
    custom: dict[str, dict[str, bool | int | float | str]] = {}
    """By game, its handling, and the settings last played from its custom panel."""
    language: str = ""
    """With none, the system's."""
    name: Annotated[str, msgspec.Meta(max_length=LONGEST_NAME)] = ""
    """What others see online."""
    relay: str = ""
    """The last one that the player has hosted or joined on."""


class OptionsFile:
    """Other windows write it too, so only what this one has changed is written, over what the file holds now."""

    def __init__(self, folder: PlayerFolder) -> None:
        self._folder, self._path = folder, options_file()
        document, faults = self._read()
        if faults:
            folder.notify(f"{self._path}: {', '.join(faults)}: cannot be used, and is reset. The other options hold.")
        self.options = msgspec.convert(document, Options)
        self._kept = msgspec.to_builtins(self.options)

    def keep(self) -> None:
        ours = msgspec.to_builtins(self.options)
        merged = _merged(msgspec.to_builtins(Options()) | self._read()[0], self._kept, ours)
        earlier, self._kept = self._kept, ours
        if not self._folder.put({self._path: encoded(merged)}, refused=partial(setattr, self, "_kept", earlier)):
            self._kept = earlier

    def fill_from(self, path: Path) -> None:
        """Takes from another options file whatever the player has not chosen here. Raises `InputError`."""
        theirs, defaults = msgspec.convert(_usable(_read_document(path))[0], Options), Options()
        self.options.keys = theirs.keys | self.options.keys
        self.options.custom = theirs.custom | self.options.custom
        for name in ("volume", "mute", "music", "reduced_motion", "language", "name"):
            if getattr(self.options, name) == getattr(defaults, name):
                setattr(self.options, name, getattr(theirs, name))
        self.keep()

    def _read(self) -> tuple[dict[str, Any], list[str]]:
        return _usable(self._folder.read(self._path, _read_document) or {})


def _usable(document: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """The values that can be used, and the places of those that cannot."""
    faults: list[str] = []

    def sound(table: dict[str, Any], place: tuple[str, ...]) -> dict[str, Any]:
        kept = {}
        for key, value in table.items():
            value = sound(value, (*place, key)) if isinstance(value, dict) else whole(value)
            try:
                msgspec.convert(reduce(lambda inner, name: {name: inner}, (key, *place[::-1]), value), Options)
                kept[key] = value
            except msgspec.ValidationError:
                faults.append(quote(".".join((*place, key))))
        return kept

    return sound(document, ()), faults


def _read_document(path: Path) -> dict[str, Any]:
    document = plain(read_json(path), str(path))
    if not isinstance(document, dict):
        raise InputError(f"{path}: expected an object in {{ }}, not {quote(document)}")
    table = {key: value for key, value in lower_keys(document, str(path)).items() if value is not None}
    version = table.get("format")
    if isinstance(version, int) and version > 1:
        typed({"format": version}, Options, str(path))  # refuses it as a later release's
    return table


def _merged(theirs: dict[str, Any], before: dict[str, Any], ours: dict[str, Any]) -> dict[str, Any]:
    merged = {key: value for key, value in theirs.items() if key in ours or key not in before}
    for key, value in ours.items():
        if isinstance(value, dict) and value != before.get(key):
            merged[key] = _merged(theirs.get(key, {}), before.get(key, {}), value)
        elif value != before.get(key):
            merged[key] = value
    return merged
