"""Gathers all that a game says, and keeps its gettext catalogues in step.

`python -m tilewright_tools.translating` does the same for the engine's own.
"""

import ast
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import tilewright
from tilewright.app.input.bindings import DIRECTIONS
from tilewright.core.errors import InputError
from tilewright.graphics.languages.translation import OWN, WORD
from tilewright.graphics.look import Dial
from tilewright.graphics.look_loading import look_of, translations_of
from tilewright.graphics.paint.icons import ICONS
from tilewright.levels.story import read_story
from tilewright.plugins.words.language.pack import Pack, own_packs
from tilewright.plugins.words.plugin import words_of
from tilewright.session.catalog import chapters, installed_games, level_paths
from tilewright.session.game import Game
from tilewright.session.session import Session
from tilewright.session.setup import Setup
from tilewright_tools.catalogue_update import Text, update
from tilewright_tools.export.bundle import code_beside
from tilewright_tools.export.sources import files_under

_MARKS = {"tr": 1, "tr_later": 1, "trn": 2}
"""How many of each one's first arguments are texts."""


def engine_texts() -> list[Text]:
    return [*dict.fromkeys([*_in_code(files_under(Path(tilewright.__file__).parent)), *_in_packs(own_packs())])]


def game_texts(game: Game) -> list[Text]:
    """With those of the other installed games that share its catalogues."""
    others = [one for one in installed_games()[0] if one is not game and translations_of(one) == translations_of(game)]
    texts = (text for one in sorted([game, *others], key=lambda one: one.name) for text in _in_game(one))
    return [text for text in dict.fromkeys(texts) if any(char.isalpha() for char in text.forms[0])]


def translate(game: Game, code: str) -> tuple[Path, int, int]:
    """Returns the catalogue, how many texts it has, and how many of them wait for a translation."""
    folder = translations_of(game)
    if folder is None:
        raise InputError(
            f'{game.name}: its look names no folder for catalogues; give it translations = Path("translations")'
        )
    engines, texts = engine_texts(), game_texts(game)
    if (OWN / f"{code}.po").exists():
        return update(folder / f"{code}.po", [text for text in texts if text not in {*engines}])
    return update(folder / f"{code}.po", [*dict.fromkeys([*texts, *engines])])


def _in_code(files: Iterable[Path]) -> Iterator[Text]:
    for path in (path for path in files if path.suffix == ".py"):
        calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            count = _MARKS.get(getattr(call.func, "id", "") or getattr(call.func, "attr", ""), 0)
            forms = tuple(
                one.value for one in call.args[:count] if isinstance(one, ast.Constant) and isinstance(one.value, str)
            )
            if count and len(forms) == count:
                yield Text(forms)


def _in_packs(packs: Iterable[Pack]) -> Iterator[Text]:
    for word, entry in (pair for pack in packs for pair in pack.words.items()):
        yield Text((word.lower(),), WORD)
        yield from [Text((entry["about"],))] if entry.get("about") else []


def _in_game(game: Game) -> Iterator[Text]:
    look = look_of(game)
    for module in dict.fromkeys(one.__module__ for one in (look, *game.systems)):
        file = getattr(sys.modules.get(module), "__file__", None)
        if file and module.partition(".")[0] != "tilewright":
            package = Path(file).with_name("__init__.py")
            yield from _in_code(sorted(code_beside(package if package.exists() else Path(file))))
    yield from (Text((text,)) for text in _in_look(game))
    setups = [Setup.of(game, path) for path in level_paths(game).values()] or [Setup.of(game)]
    said = [game.title or game.name.capitalize(), game.about, *chapters(game).values()]
    if game.story:
        story = read_story(game.story)
        said += [
            *story.cast.values(),
            *(line.says for one in story.scenes.values() for line in (*one.before, *one.after)),
        ]
        setups += [Setup.of(game, game.story.parent / story.menu)] if story.menu else []
    for setup in setups:
        level = setup.level
        said += [level.title, level.about, *level.hints]
        said += [
            str(thing.properties.get("text", ""))
            for one in (level, *level.maps.values())
            for _, _, thing in one.map or ()
        ]
        yield from _in_packs([*words_of(setup).game_packs, *words_of(setup).further_packs])
    yield from (Text((text,)) for text in said)


def _in_look(game: Game) -> Iterator[str]:
    look = look_of(game)
    yield from (look.labels.get(name, name.replace("_", " ").capitalize()) for name in (*game.actions, *look.labels))
    yield from (face for face in (look.touch_buttons or {}).values() if face not in (*ICONS, *DIRECTIONS))
    yield from look.difficulties
    for dial in look.custom.values():
        yield from (
            (dial.label, *(one for one in dial.values.values() if not one[:1].isdigit()))
            if isinstance(dial, Dial)
            else [dial]
        )
    if hasattr(look, "aside"):  # a `BoardLook`, which shows the stats
        session = Session(game)
        yield from (name.replace("_", " ").upper() for name in (look.aside, *game.stats(session.world)))


if __name__ == "__main__":
    for own in sorted(OWN.glob("*.po")):
        print(*update(own, engine_texts()))
