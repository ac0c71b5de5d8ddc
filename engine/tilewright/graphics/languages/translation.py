"""The language of the screens. English is in the code; every other language is in gettext catalogues."""

import copy
import gettext
import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tilewright.graphics.assets.cache import cached
from tilewright.graphics.languages.catalogues import SUFFIXES, read_catalogue
from tilewright.graphics.languages.locales import matching
from tilewright.graphics.languages.system_languages import system_languages
from tilewright.graphics.paint.fonts import can_write, unwritten

ENGLISH = "en"
OWN = Path(__file__).with_name("translations")
WORD = "word"
"""The context of what a word block says."""

_NAMES = {"zh": "Chinese", "ko": "Korean"}
_folders = [OWN]
"""The first is asked first."""
_chosen = [""]


def tr(text: str, /, **values: object) -> str:
    """The text in the player's language. Each `{name}` in it is filled from `values`."""
    said = _chosen_language().texts.gettext(text) if text else text
    return said.format(**values) if values else said


def trn(one: str, several: str, count: int, /, **values: object) -> str:
    """Like `tr`, in the plural form that suits `count`, which fills `{count}`."""
    return _chosen_language().texts.ngettext(one, several, count).format(count=f"{count:,}", **values)


def tr_later(text: str) -> str:
    """Marks a text for the catalogues and leaves it as it is: for a constant, or for a component such as `Dialogue`."""
    return text


def word_label(word: str) -> str:
    """What a rule word's block says."""
    return _chosen_language().texts.pgettext(WORD, word).upper()


def add_catalogues(folder: Path) -> None:
    """These catalogues go before all others, so a game's own wording holds while the game is on screen."""
    if _folders[0] != folder:
        _folders[:] = [folder, *(other for other in _folders if other != folder)]
        _chosen_language.cache_clear()


def choose_language(code: str) -> None:
    """With "", the system's. `TILEWRIGHT_LANGUAGE` overrides both."""
    _chosen[0] = code
    _chosen_language.cache_clear()


def _wanted_language() -> str:
    """The first of the player's languages that there is a catalogue for, as their system names it."""
    given = os.environ.get("TILEWRIGHT_LANGUAGE", "").strip() or _chosen[0]
    for name in [given] if given else system_languages():
        if matching(name, languages()):
            return name
    return ENGLISH


def language() -> str:
    """The wanted one; or English, where no font can write that."""
    return _chosen_language().code


def font_notice() -> str:
    """What to install, if the wanted language or some text that was drawn has no font."""
    lacking = _chosen_language().lacking
    if not lacking and not unwritten:
        return ""
    what = _NAMES.get(lacking.partition("_")[0], lacking) if lacking else "some of this text"
    result = ", so the screens are in English" if lacking else ""
    return (
        f"No font here can show {what}{result}. Install Noto Sans CJK "
        "(on Debian or Ubuntu, the package fonts-noto-cjk; on Windows, the language's supplemental fonts), "
        "and start again."
    )


def languages() -> list[str]:
    found = {path.stem for folder in _folders for path in folder.glob("*") if path.suffix in SUFFIXES}
    return [ENGLISH, *sorted(found - {ENGLISH})]


def name_of(code: str) -> str:
    """In that language itself: what its catalogue has for "English"."""
    name = _chained([code]).gettext(tr_later("English"))
    return name if code == ENGLISH or (name != "English" and can_write(name)) else _NAMES.get(code, code)


class _Chosen(NamedTuple):
    code: str
    texts: gettext.NullTranslations
    lacking: str = ""
    """The wanted language, where English stands in for it."""


@cache
def _chosen_language() -> _Chosen:
    codes = matching(_wanted_language(), languages())
    texts = _chained(codes)
    if codes[0] == ENGLISH or can_write(texts.gettext("English")):
        return _Chosen(codes[0], texts)
    return _Chosen(ENGLISH, _chained([ENGLISH]), lacking=codes[0])


def _chained(codes: list[str]) -> gettext.NullTranslations:
    """The catalogues of these names, each with the next as its fallback."""
    chain = gettext.NullTranslations()
    for code in codes:
        for folder in _folders:
            paths = [folder / f"{code}{suffix}" for suffix in SUFFIXES]
            path = next(filter(Path.is_file, paths), None)
            if path:
                chain.add_fallback(copy.copy(cached(read_catalogue, path)))
    return chain
