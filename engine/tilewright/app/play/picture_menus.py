"""The cards on which the player gives things pictures of their own."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

import platformdirs

from tilewright.app.menus.menu import Menu, confirm
from tilewright.app.personal import own_pictures, picture_folder
from tilewright.app.play.controls import PlayControls
from tilewright.core.errors import InputError
from tilewright.core.files.text import as_text
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import Color
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.paint.pictures import Picture
from tilewright.graphics.paint.rasteriser import rasteriser
from tilewright.graphics.ui.controls import Button, Entry
from tilewright.levels.model import Placed
from tilewright.levels.sharing.entries import PICTURES, write_files

_SIDE = 320
"""The side of the copy that is kept, in pixels."""


@dataclass(eq=False)
class _Illustrated(Entry):
    paint: Callable[[Canvas, Rect], None]

    def draw_face(self, canvas: Canvas, box: Rect, ink: Color) -> None:
        self.paint(canvas, Rect(box.x + 3, box.y + 3, box.h - 6, box.h - 6))
        super().draw_face(canvas, Rect(box.x + box.h - 6, box.y, box.w - box.h + 6, box.h), ink)


class PictureMenu(Menu):
    """The menu keeps a copy of each picture in the player's folder. The originals are only read."""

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
        """A dropped picture goes to the row in focus. A folder's further pictures go to the rows after that."""
        paths = _entries(path, folders=False) if path.is_dir() else [path]
        if not paths:
            raise InputError(f"{path}: holds no pictures ({' '.join(PICTURES)})")
        first, rasters = self.focus if self.focus < len(self._things) else 0, rasteriser()
        copies = [rasters.png(Picture(one).filling(_SIDE, _SIDE)) for one in paths[: len(self._things) - first]]
        files = {self._path(thing).name: copy for thing, copy in zip(self._things[first:], copies, strict=False)}
        folder = picture_folder(self.shell, self._play.game)
        self.focus = first + len(copies)
        self.shell.return_to(self)
        self.shell.change_files(
            partial(write_files, files, folder), lambda _: self.shell.host.with_pictures(folder, self._changed)
        )
        return True

    def files_changed(self, paths: Collection[Path]) -> None:
        self._list()

    def _path(self, thing: str) -> Path:
        return picture_folder(self.shell, self._play.game) / f"{thing.rpartition(':')[2]}.png"

    def _list(self) -> None:
        def paint(thing: str, canvas: Canvas, box: Rect) -> None:
            path = self._path(thing)
            if path in own:
                canvas.picture(own[path], box, radius=8)
            else:
                self._play.look.draw_thing(canvas, box, Placed(thing))

        paths = own_pictures(self.shell, self._play.game)
        own = {path: picture for path in paths if (picture := _picture(path, path.stat().st_mtime_ns))}
        self.items = [
            _Illustrated(
                self._path(thing).stem,
                self._choose,
                tr("Yours") if self._path(thing) in own else "",
                partial(paint, thing),
            )
            for thing in self._things
        ]
        if paths:
            self.items.append(Button(tr("Remove them all"), self._ask_to_clear))
        self.items.append(Button(tr("Done"), self.close))
        self.focus = min(self.focus, len(self.items) - 1)

    def _choose(self) -> None:
        if self.shell.host.can_choose_file:
            self.shell.host.choose_file()
        else:
            self._browse(self._last_folder.absolute())

    def _browse(self, folder: Path) -> None:
        def paint(path: Path, index: int, canvas: Canvas, box: Rect) -> None:
            """Only the picture in focus is read, since a folder may hold thousands."""
            picture = _picture(path) if index == menu.focus else None
            if picture:
                canvas.picture(picture, box, radius=8)

        def take(path: Path) -> Callable[[], None]:
            return partial(self.shell.attempt, partial(self.take_file, path))

        self._last_folder, pictures = folder, _entries(folder, folders=False)
        menu = Menu(self.shell, self.palette, tr("Choose a picture"), [as_text(str(folder))])
        menu.items = [Button(tr("Up one folder"), partial(self._browse, folder.parent))]
        if len(pictures) > 1:
            menu.items.append(Button(tr("Use all in this folder"), take(folder)))
        menu.items += [
            Entry(f"{as_text(one.name)}/", partial(self._browse, one), "") for one in _entries(folder, folders=True)
        ]
        for path in pictures:
            menu.items.append(_Illustrated(as_text(path.name), take(path), "", partial(paint, path, len(menu.items))))
        menu.items.append(Button(tr("Back"), menu.close))
        self.shell.open(menu)

    def _ask_to_clear(self) -> None:
        text = tr("The game's copies of your pictures will be deleted. The files that you chose them from stay.")
        confirm(self, tr("Remove them all?"), text, tr("Remove"), self._clear)

    def _clear(self) -> None:
        self.shell.folder.put(dict.fromkeys(own_pictures(self.shell, self._play.game)))
        self._changed()

    def _changed(self) -> None:
        self._play.playthrough.refit(self._setting)
        self._play.show(self._play.playthrough.session)
        self._list()


def _entries(folder: Path, *, folders: bool) -> list[Path]:
    """A folder's subfolders, or its pictures, in order of name; 2 is before 10."""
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
