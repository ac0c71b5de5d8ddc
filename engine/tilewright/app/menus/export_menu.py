"""The card that makes a collection of the levels in a folder."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from tilewright.app.app_screen import AppScreen
from tilewright.app.menus.forms import Form
from tilewright.app.sharing.installing import zipped
from tilewright.core.errors import InputError
from tilewright.core.files.atomic import write_atomically
from tilewright.graphics.languages.translation import tr, tr_later
from tilewright.graphics.ui.controls import Button, Toggle
from tilewright.graphics.ui.widget import Control
from tilewright.levels.formats import is_level, read_level
from tilewright.levels.sharing.collections import MANIFEST, Manifest, manifest_text, name_from, read_manifest
from tilewright.session.catalog import chapters_in, levels_in
from tilewright.session.game import Game
from tilewright.session.session import Session
from tilewright.session.setup import Setup

_ABOUT = tr_later("One zip file, which a friend drops on their window. A later one of the same name updates it.")


def open_export(under: AppScreen, game: Game, folder: Path, words: tuple[str, ...] = ()) -> None:
    """What is typed is remembered in the folder."""
    shell, kept = under.shell, folder / MANIFEST
    manifest = read_manifest(kept) if kept.exists() else Manifest(name="", game=game.name)
    setups, faults = _playable_levels(game, folder, words)
    chosen, name_was_typed = dict.fromkeys(setups, True), False

    def export(form: Form) -> None:
        if not manifest.title or not any(chosen.values()):
            raise InputError(tr("A collection needs a title and at least one level."))
        manifest.name = manifest.name or name_from(manifest.title)
        manifest.game = game.name
        chapters = chapters_in(folder)
        data = zipped(manifest, [(setup, chapters.get(name, "")) for name, setup in setups.items() if chosen[name]])
        form.close()
        shell.share("exported", ".zip", partial(write_atomically, data=data), manifest.name)
        # What was typed is only a convenience, so a full store must not keep the levels from getting out.
        with suppress(InputError):
            shell.folder.store.change(
                partial(write_atomically, kept, manifest_text(manifest)), lambda _: None, lambda _: None
            )

    def retitle(title: str) -> None:
        """Another title makes another collection, or installing this one would replace the one exported before."""
        if name_from(title) != name_from(manifest.title) and not name_was_typed:
            manifest.name = name_from(title) if title else ""
        manifest.title = title

    def rename(name: str) -> None:
        nonlocal name_was_typed
        manifest.name, name_was_typed = name_from(name) if name else "", bool(name)

    def rows(form: Form) -> list[Control]:
        return [
            form.text_row(tr("Title"), manifest.title, retitle),
            form.text_row(tr("Author"), manifest.author, partial(setattr, manifest, "author")),
            form.text_row(
                tr("Name"),
                manifest.name,
                rename,
                tr("Progress is kept under it."),
            ),
            Button(tr("Export"), partial(export, form)),
            *(
                Toggle(one.level.title, partial(chosen.__getitem__, name), partial(chosen.__setitem__, name))
                for name, one in setups.items()
            ),
        ]

    Form(under, tr("A collection"), rows, tr(_ABOUT))
    for fault in faults:
        shell.notices.warn(tr("A level is left out. {error}", error=fault))


def _playable_levels(game: Game, folder: Path, words: tuple[str, ...]) -> tuple[dict[str, Setup], list[str]]:
    """The folder's levels of this game by name, and a message for each one that does not open."""
    setups, faults = {}, []
    for name, path in levels_in(folder).items():
        try:
            level = read_level(path) if is_level(path) else None
            if level and level.game in ("", game.name.lower()):
                setups[name] = Session.from_setup(Setup.of(game, level, words=words)).setup
        except InputError as error:
            faults.append(str(error))
    return setups, faults
