"""The language of the screens. English is in the code; every other language is in gettext catalogues."""

import gettext
import os
import re
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from pathlib import Path

from tilewright.errors import InputError, warn
from tilewright.view.assets.cache import cached
from tilewright.view.catalogues import SUFFIXES, as_mo
from tilewright.view.paint.fonts import can_write, unwritten
from tilewright.view.system_languages import system_languages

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
    said = _catalogue().gettext(text) if text else text
    return said.format(**values) if values else said


def trn(one: str, several: str, count: int, /, **values: object) -> str:
    """As `tr`, in the form that suits `count`, which fills `{count}`."""
    return _catalogue().ngettext(one, several, count).format(count=f"{count:,}", **values)


def tr_later(text: str) -> str:
    """Marks a text for the catalogues and leaves it as it is: for a constant, or for a component such as `Dialogue`."""
    return text


def word_label(word: str) -> str:
    """What a rule word's block says."""
    return _catalogue().pgettext(WORD, word).upper()


def add_catalogues(folder: Path) -> None:
    """They go before all others, so a game's own wording holds while it is on screen."""
    if _folders[0] != folder:
        _folders[:] = [folder, *(other for other in _folders if other != folder)]
        _catalogue.cache_clear()


def choose_language(code: str) -> None:
    """With "", the system's. `TILEWRIGHT_LANGUAGE` overrides both."""
    _chosen[0] = code
    _catalogue.cache_clear()


def wanted_language() -> str:
    """The first of the player's languages that there is a catalogue for."""
    given = os.environ.get("TILEWRIGHT_LANGUAGE", "").strip() or _chosen[0]
    codes = (code for name in ([given] if given else system_languages()) for code in _codes(name))
    return next((code for code in codes if code == ENGLISH or any(_files(code))), ENGLISH)


def language() -> str:
    """The wanted one; or English, where no font can write that."""
    return _catalogue().code


def font_notice() -> str:
    """What to install, if the wanted language or some text that was drawn has no font."""
    lacking = _catalogue().lacking
    if not lacking and not unwritten:
        return ""
    what = _NAMES.get(lacking.partition("_")[0], lacking) if lacking else "some of this text"
    return (
        f"No font here can show {what}{', so the screens are in English' * bool(lacking)}. Install Noto Sans CJK "
        "(on Debian or Ubuntu, the package fonts-noto-cjk; on Windows, the language's supplemental fonts), "
        "and start again."
    )


def languages() -> list[str]:
    found = {path.stem for folder in _folders for path in folder.glob("*") if path.suffix in SUFFIXES}
    return [ENGLISH, *sorted(found - {ENGLISH})]


def name_of(code: str) -> str:
    """In that language itself: what its catalogue has for "English"."""
    name = _Catalogues(code).gettext(tr_later("English"))
    return name if code == ENGLISH or (name != "English" and can_write(name)) else _NAMES.get(code, code)


class _Catalogues:
    """All those of one language. `lacking` is the wanted one, where this stands in for it."""

    def __init__(self, code: str, lacking: str = "") -> None:
        self.code, self.lacking = code, lacking
        self._all = [cached(_read, path) for path in _files(code)]

    def gettext(self, text: str) -> str:
        return next((said for one in self._all if (said := one.gettext(text)) != text), text)

    def pgettext(self, context: str, text: str) -> str:
        return next((said for one in self._all if (said := one.pgettext(context, text)) != text), text)

    def ngettext(self, one: str, several: str, count: int) -> str:
        plain = one if count == 1 else several
        return next((said for own in self._all if (said := own.ngettext(one, several, count)) != plain), plain)


@cache
def _catalogue() -> _Catalogues:
    wanted = _Catalogues(wanted_language())
    return (
        wanted if wanted.code == ENGLISH or can_write(wanted.gettext("English")) else _Catalogues(ENGLISH, wanted.code)
    )


def _codes(name: str) -> Iterator[str]:
    """`zh-cn.UTF-8` gives `zh_CN` and `zh`."""
    if match := re.match(r"([a-z]{2,3})(?![a-z])(?:[-_]([a-z]{2})\b)?", name.lower()):
        yield from [f"{match[1]}_{match[2].upper()}"] if match[2] else []
        yield match[1]


def _files(code: str) -> Iterator[Path]:
    for folder in _folders:
        yield from [path for suffix in SUFFIXES if (path := folder / f"{code}{suffix}").is_file()][:1]


def _read(path: Path) -> gettext.NullTranslations:
    """A faulty one is named, and the game goes on without it."""
    try:
        return gettext.GNUTranslations(BytesIO(as_mo(path)))
    except InputError as error:
        warn(str(error))
    except (OSError, ValueError, LookupError) as error:
        warn(f"{path}: is not a gettext catalogue: {error}")
    return gettext.NullTranslations()
