"""The card that makes a collection of the levels in a folder."""

from functools import partial
from pathlib import Path

from tilewright.app.panel import Panel
from tilewright.app.screens.forms import Form
from tilewright.app.screens.items import Button, Item, Toggle
from tilewright.errors import InputError
from tilewright.files.atomic import write_atomically
from tilewright.levels.formats import is_level, read_level
from tilewright.session.catalog import chapters_in, levels_in
from tilewright.session.game import Game
from tilewright.session.session import Session
from tilewright.session.setup import Setup
from tilewright.sharing.collections import zipped
from tilewright.storage.collections import MANIFEST, Manifest, manifest_text, name_from, read_manifest
from tilewright.view.translation import tr, tr_later

_ABOUT = tr_later("One zip file, which a friend drops on their window. A later one of the same name updates it.")


def open_export(under: Panel, game: Game, folder: Path, words: tuple[str, ...] = ()) -> None:
    """What is typed is remembered in the folder."""
    shell, kept, setups, faults = under.shell, folder / MANIFEST, {}, []
    manifest = read_manifest(kept) if kept.exists() else Manifest(name="", game=game.name)
    for name, path in levels_in(folder).items():
        try:
            if is_level(path) and (level := read_level(path)).game in ("", game.name.lower()):
                setups[name] = Session.from_setup(Setup.of(game, level, words=words)).setup
        except InputError as error:
            faults.append(str(error))
    chosen = dict.fromkeys(setups, True)

    def export(form: Form) -> None:
        if not manifest.title or not any(chosen.values()):
            raise InputError(tr("A collection needs a title and at least one level."))
        manifest.name, manifest.game, chapters = (
            manifest.name or name_from(manifest.title),
            game.name,
            chapters_in(folder),
        )
        data = zipped(manifest, [(setup, chapters.get(name, "")) for name, setup in setups.items() if chosen[name]])
        write_atomically(kept, manifest_text(manifest))
        shell.folder.writer.changed(kept)
        form.close()
        shell.share("exported", ".zip", partial(write_atomically, data=data), manifest.name)

    def rows(form: Form) -> list[Item]:
        return [
            form.text_row(tr("Title"), manifest.title, partial(setattr, manifest, "title")),
            form.text_row(tr("Author"), manifest.author, partial(setattr, manifest, "author")),
            form.text_row(
                tr("Name"),
                manifest.name,
                lambda text: setattr(manifest, "name", text and name_from(text)),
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
