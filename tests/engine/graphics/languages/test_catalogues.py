"""Catalogues as translators and their tools write them. gettext's own `msgfmt` says what each means."""

import gettext
import shutil
import subprocess

import pytest

from tilewright import InputError
from tilewright.graphics.languages.catalogues import read_catalogue
from tilewright.graphics.languages.locales import matching
from tilewright.graphics.languages.po import read_po
from tilewright_tools.catalogue_update import Text, update

pytestmark = pytest.mark.filterwarnings("error")
needs_msgfmt = pytest.mark.skipif(not shutil.which("msgfmt"), reason="needs gettext's msgfmt")

RUSSIAN = "Plural-Forms: nplurals=3; plural=n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && n/10%10!=1 ? 1 : 2;"
DIG = 'msgid "Dig"\nmsgstr "Копай"\n'
BONES = 'msgid "bone"\nmsgid_plural "bones"\n'


def header(*fields, charset="UTF-8"):
    lines = "".join(f'"{field}\\n"\n' for field in (f"Content-Type: text/plain; charset={charset}", *fields))
    return f'msgid ""\nmsgstr ""\n{lines}\n'


ACCEPTED = {
    "odd dates": (header("POT-Creation-Date: 2021-03-04 05:06+", "PO-Revision-Date: yesterday") + DIG).encode(),
    "a language that nobody knows": (header("Language: Pirate speak") + DIG).encode(),
    "a fuzzy header": ("#, fuzzy\n" + header() + DIG).encode(),
    "a declared encoding": (header(charset="KOI8-R") + DIG).encode("koi8-r"),
    "a backslash's byte in a character": (header(charset="SHIFT_JIS") + 'msgid "Dig"\nmsgstr "ソ表"\n').encode("sjis"),
    "line endings of Windows": (header() + DIG).replace("\n", "\r\n").encode(),
    "one line": (header() + 'msgid"Dig"  msgstr\t"a" "b" msgctxt "word" msgid "Dig" msgstr "c" # why').encode(),
    "escapes": (header() + r'msgid "Dig" msgstr "\"\\n\t\a\101\x42 \303\251"').encode(),
    "a continued line": (header() + 'msgid "Dig"\nmsgstr "a\\\nb"\n').encode(),
    "characters that end a line elsewhere": (header() + 'msgid "Dig"\nmsgstr "a\u2028b\x0cc\x85d"\n').encode(),
    "a fuzzy entry": (header() + '#, c-format, fuzzy\n#| msgid "Dog"\n' + DIG).encode(),
    "obsolete entries": (header() + '#, fuzzy\n#~| msgid "b"\n#~ msgid "a"\n#~ msgstr ""\n#~ "x"\n\n' + DIG).encode(),
    "plurals": (header(RUSSIAN) + BONES + 'msgstr[0] "a"\nmsgstr [1] "b"\nmsgstr[ 2 ] "c"\n').encode(),
    "a plural with no translation": (header(RUSSIAN) + DIG + BONES + 'msgstr[0] ""\nmsgstr[1] ""\n').encode(),
    "a plural with no rule": (header() + BONES + 'msgstr[0] "a"\nmsgstr[1] "b"\n').encode(),
}
REFUSED = {
    "its closing quote is missing": 'msgid "Dig"\nmsgstr "Копай\n',
    "an entry is msgid and msgstr": 'msgid "Dig"\n\nmsgid "a"\nmsgstr "b"\n',
    "is no escape": 'msgid "Dig"\nmsgstr "a\\q"\n',
    "is not a line": DIG + "oops\n",
}
TEXTS = [Text(("Dig",)), Text(("Dig",), "word"), Text(("bone", "bones"))]


def said_by(catalogue):
    plurals = [catalogue.ngettext("bone", "bones", count) for count in (1, 2, 5, 21)]
    return [catalogue.gettext("Dig"), catalogue.pgettext("word", "Dig"), *plurals]


def said_by_gettext(path):
    subprocess.run(["msgfmt", "-o", path.with_suffix(".mo"), path], check=True, capture_output=True)
    with path.with_suffix(".mo").open("rb") as file:
        return said_by(gettext.GNUTranslations(file))


@needs_msgfmt
@pytest.mark.parametrize("name", ACCEPTED)
def test_what_msgfmt_accepts_means_the_same_here_and_still_does_after_an_update(tmp_path, name):
    path = tmp_path / "ru.po"
    path.write_bytes(ACCEPTED[name])
    expected = said_by_gettext(path)
    assert said_by(read_catalogue(path)) == expected
    update(path, TEXTS)
    assert said_by_gettext(path) == expected


@pytest.mark.parametrize("problem", REFUSED)
def test_a_broken_one_is_refused_by_its_line_and_left_as_it_is(tmp_path, problem):
    path = tmp_path / "ru.po"
    text = header() + REFUSED[problem]
    path.write_text(text, "utf-8")
    with pytest.raises(InputError, match=rf"ru\.po: line [5-7]: .*{problem}"):
        update(path, TEXTS)
    assert path.read_text("utf-8") == text


def test_an_untranslated_plural_stays_english(tmp_path):
    update(tmp_path / "ja.po", TEXTS)
    assert said_by(read_catalogue(tmp_path / "ja.po"))[2:] == ["bone", "bones", "bones", "bones"]


def test_a_translation_and_its_comments_outlive_any_rewording(tmp_path):
    path = tmp_path / "ru.po"
    path.write_text(header() + "# an order\n" + DIG + "\n# the end\n", "utf-8")
    for forms in (["Dig up"], ["Dig"], ["Dig", "Digs"], ["Dig up"], ["Dig"]):
        update(path, [Text(tuple(forms))])
        assert [part in path.read_text("utf-8") for part in ("Копай", "# an order", "# the end")] == [True] * 3
    assert [entry.translations for entry in read_po(path).entries[1:]] == [["Копай"]]


def test_of_an_entry_that_was_pasted_twice_nothing_is_lost(tmp_path):
    path = tmp_path / "ru.po"
    path.write_text(header() + 'msgid "Dig"\nmsgstr "Рой"\n' + DIG, "utf-8")
    update(path, TEXTS)
    assert (read_catalogue(path).gettext("Dig"), "Рой" in path.read_text("utf-8")) == ("Копай", True)


@pytest.mark.parametrize(
    ("wanted", "order"),
    [
        ("es_419", ["es_419", "es"]),
        ("es-MX", ["es_419", "es"]),
        ("es_ES.UTF-8", ["es"]),
        ("sr_RS.UTF-8@latin", ["sr@latin", "sr"]),
        ("sr-Latn-RS", ["sr@latin", "sr"]),
        ("sr_RS", ["sr"]),
        ("zh-Hant-TW", ["zh_Hant", "zh_TW", "zh"]),
        ("zh_TW", ["zh_TW", "zh_Hant", "zh"]),
        ("zh-HK", ["zh_Hant", "zh_TW", "zh"]),
        ("zh-Hans-HK", ["zh_CN", "zh"]),
        ("PT_br", ["pt-BR"]),
        ("C", []),
    ],
)
def test_a_language_finds_its_catalogues_by_script_and_region(wanted, order):
    assert matching(wanted, ["es", "es_419", "sr", "sr@latin", "zh", "zh_CN", "zh_TW", "zh_Hant", "pt-BR"]) == order
