"""The cards on which the player gives things pictures of their own."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

import platformdirs

from tilewright.app.personal import own_pictures, picture_folder
from tilewright.app.screens.items import Button, Entry
from tilewright.app.screens.menu import Menu
from tilewright.app.screens.play_controls import PlayControls
from tilewright.errors import InputError
from tilewright.files.text import as_text
from tilewright.levels.model import Placed
from tilewright.storage.entries import PICTURES
from tilewright.view.paint.canvas import Canvas
from tilewright.view.paint.colors import Color
from tilewright.view.paint.geometry import Rect
from tilewright.view.paint.pictures import Picture
from tilewright.view.paint.rasteriser import rasteriser
from tilewright.view.translation import tr

_SIDE = 320
"""Of the copy that is kept, in pixels."""


@dataclass
class _Illustrated(Entry):
    paint: Callable[[Canvas, Rect], None]

    def draw(self, canvas: Canvas, row: Rect, ink: Color) -> None:
        self.paint(canvas, Rect(row.x + 3, row.y + 3, row.h - 6, row.h - 6))
        super().draw(canvas, Rect(row.x + row.h - 6, row.y, row.w - row.h + 6, row.h), ink)


class PictureMenu(Menu):
    """It keeps a copy of each picture in the player's folder. The originals are only read."""

    def __init__(self, play: PlayControls) -> None:
        text = tr("Choose a picture for each, or drop pictures or a folder on this window.")
        super().__init__(play.shell, play.palette, tr("Your pictures"), [text])
        assert play.look.own_pictures
        self._play, (self._setting, self._things) = play, play.look.own_pictures
        self._last_folder = next(
            path for path in (platformdirs.user_pictures_path(), Path.home(), Path()) if path.is_dir()
        )
        self._list()
        play.shell.open(self)

    def take_file(self, path: Path) -> bool:
        """It goes to the row in focus, and the rest of a folder's to the rows after it."""
        paths = _entries(path, folders=False) if path.is_dir() else [path]
        if not paths:
            raise InputError(f"{path}: holds no pictures ({' '.join(PICTURES)})")
        first, rasters = self.focus if self.focus < len(self._things) else 0, rasteriser()
        copies = [rasters.png(Picture(one).filling(_SIDE, _SIDE)) for one in paths[: len(self._things) - first]]
        for thing, copy in zip(self._things[first:], copies, strict=False):
            self.shell.folder.write(self._path(thing), copy)
        self.focus = first + len(copies)
        self.shell.return_to(self)
        self.shell.with_pictures(picture_folder(self.shell, self._play.game), self._changed)
        return True

    def _path(self, thing: str) -> Path:
        return picture_folder(self.shell, self._play.game) / f"{thing.rpartition(':')[2]}.png"

    def _list(self) -> None:
        def paint(thing: str, canvas: Canvas, box: Rect) -> None:
            if (path := self._path(thing)) in own:
                canvas.picture(own[path], box, radius=8)
            else:
                self._play.look.draw_thing(canvas, box, Placed(thing))

        paths = own_pictures(self.shell, self._play.game)
        own = {path: picture for path in paths if (picture := _picture(path, path.stat().st_mtime_ns))}
        self.items = [
            _Illustrated(
                self._path(thing).stem, self._choose, tr("Yours") * (self._path(thing) in own), partial(paint, thing)
            )
            for thing in self._things
        ]
        self.items += [*[Button(tr("Remove them all"), self._clear)] * bool(paths), Button(tr("Done"), self.close)]
        self.focus = min(self.focus, len(self.items) - 1)

    def _choose(self) -> None:
        if self.shell.choose_file:
            self.shell.choose_file()
        else:
            self._browse(self._last_folder.absolute())

    def _browse(self, folder: Path) -> None:
        def paint(path: Path, index: int, canvas: Canvas, box: Rect) -> None:
            """Only the one in focus is read, since a folder may hold thousands."""
            if index == menu.focus and (picture := _picture(path)):
                canvas.picture(picture, box, radius=8)

        def take(path: Path) -> Callable[[], None]:
            return partial(self.shell.attempt, partial(self.take_file, path))

        self._last_folder, pictures = folder, _entries(folder, folders=False)
        menu = Menu(self.shell, self.palette, tr("Choose a picture"), [as_text(str(folder))])
        menu.items = [Button(tr("Up one folder"), partial(self._browse, folder.parent))]
        menu.items += [Button(tr("Use all in this folder"), take(folder))] * (len(pictures) > 1)
        menu.items += [
            Entry(f"{as_text(one.name)}/", partial(self._browse, one), "") for one in _entries(folder, folders=True)
        ]
        for path in pictures:
            menu.items.append(_Illustrated(as_text(path.name), take(path), "", partial(paint, path, len(menu.items))))
        menu.items.append(Button(tr("Back"), menu.close))
        self.shell.open(menu)

    def _clear(self) -> None:
        for path in own_pictures(self.shell, self._play.game):
            self.shell.folder.delete(path)
        self._changed()

    def _changed(self) -> None:
        self._play.playthrough.refit(self._setting)
        self._play.show(self._play.playthrough.session)
        self._list()


def _entries(folder: Path, *, folders: bool) -> list[Path]:
    """Its folders, or its pictures, in order of name; 2 is before 10."""
    try:
        paths = [path for path in folder.iterdir() if not path.name.startswith(".") and path.is_dir() == folders]
    except OSError:
        return []
    if folders:
        return sorted(paths, key=lambda path: path.name.lower())
    found = (path for path in paths if path.suffix.lower() in PICTURES)
    return sorted(found, key=lambda path: path.stem.zfill(20) if path.stem.isdigit() else path.stem.lower())


@lru_cache(maxsize=24)
def _picture(path: Path, changed: int = 0) -> Picture | None:
    try:
        return Picture(path)
    except InputError:  # it is named if it is chosen
        return None
