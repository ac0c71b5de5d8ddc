import re
from pathlib import Path
from string import Formatter

import pytest

from player import Player
from terminal import needs_opengl, refusal, report, tilewright
from tilewright.app import start
from tilewright.backend.desktop import typefaces
from tilewright.graphics.languages import translation as tongues
from tilewright.graphics.languages.po import read_po
from tilewright.graphics.paint import fonts
from tilewright.graphics.paint.atlas import Atlas
from tilewright.session.catalog import find_game, game_names
from tilewright.view import Canvas, tr, trn, word_label
from tilewright_games import TRANSLATIONS
from tilewright_tools.translating import engine_texts, game_texts

needs_fonts = pytest.mark.skipif(not fonts.can_write("简体한국"), reason="needs a font for Chinese and Korean")
each_language = pytest.mark.parametrize("code", ["zh", "ko"])

KEYS = {
    *[
        "Enter",
        "Esc",
        "Space",
        "Tab",
        "Backspace",
        "Shift",
        "Right",
        "Ctrl",
        "Period",
        "Slash",
        "WASD",
        "F11",
        "F12",
        "Tilewright",
        "ms",
    ]
}
GAME = """
from pathlib import Path
from tilewright import Game
from tilewright.components import Thing
from tilewright.view import BoardLook, tr

class Mine(BoardLook):
    translations = Path("tongues")
    labels = {"dig": "Dig here"}

    def rules(self):
        return [tr("Find {count} bones.", count=3)]

GAME = Game(name="bones", about="A dog's life.", actions=("dig",), systems=[], size=lambda *_: (3, 3), look=Mine)
"""


@pytest.fixture
def speak(monkeypatch):
    def speak(code, variable="TILEWRIGHT_LANGUAGE"):
        monkeypatch.setenv(variable, code)
        tongues.choose_language("")

    return speak


@each_language
def test_every_text_is_translated_with_its_own_blanks_and_marked_as_a_models(code):
    own = engine_texts()
    for folder, texts in ((tongues.OWN, own), (TRANSLATIONS, set(game_texts(find_game("words"))) - set(own))):
        header, *entries = read_po(folder / f"{code}.po").entries
        assert "Model-translated" in header.comments[0]
        assert {(entry.forms, entry.context) for entry in entries} == set(texts)
        for entry in entries:
            forms, said = entry.forms, entry.translations[0]
            blanks = [{part[1] for part in Formatter().parse(text)} - {None} for text in (forms[-1], said)]
            assert (bool(said), blanks[0]) == (True, blanks[1]), forms


@each_language
def test_no_two_words_have_one_block(code):
    blocks = [one.translations[0] for one in read_po(tongues.OWN / f"{code}.po").entries if one.context]
    assert len(set(blocks)) == len(blocks) > 90


@needs_fonts
@each_language
@pytest.mark.parametrize("game", game_names())
def test_no_screen_shows_english(code, game, speak):
    def english(player):
        return {word for text, _ in player.frames(20).texts() for word in re.findall("[A-Za-z]{2,}", text)} - KEYS

    speak(code)
    player = Player(start.launcher())
    assert not english(player)
    player.shell.top.open_levels(find_game(game))
    assert not english(player)
    player = Player.playing(game)
    assert not english(player)
    player.shell.return_to(player.screen)
    assert not english(player)
    for item in player.keys("escape").shell.top.items:
        if item.label not in map(tr, ("Levels", "Quit", "Share", "Restart", "Edit a copy")):
            player.screen.open_pause()
            player.click(item.label)
            assert not english(player), item.label


@needs_fonts
@pytest.mark.parametrize(
    ("variable", "value", "code"),
    [
        ("LANGUAGE", "ko_KR.UTF-8", "ko"),
        ("LANGUAGE", "fr:zh-Hans-CN:en", "zh"),
        ("LANGUAGE", "en-GB:ko", "en"),
        ("LANGUAGE", "kok_IN", "en"),
        ("TILEWRIGHT_LANGUAGE", "ZH", "zh"),
        ("TILEWRIGHT_LANGUAGE", "../zh", "en"),
    ],
)
def test_the_language_is_the_systems_unless_it_is_overridden(variable, value, code, speak):
    speak(value, variable)
    assert tongues.language() == code


@needs_fonts
def test_it_is_chosen_in_the_options_and_kept():
    player = Player.playing("tetris").keys("enter escape").click("Options")
    player.shell.top.focus = [item.label for item in player.shell.top.items].index("Language")
    assert player.keys("right right").stack == ["game", "일시 정지", "설정"]
    assert Player(start.launcher()).reads("테트리스")
    assert (word_label("rock"), trn("{count} move", "{count} moves", 1200)) == ("바위", "1,200수")


@each_language
def test_it_changes_no_report(code):
    arguments = "run", "words", "errand", "--solution"
    assert report(*arguments, TILEWRIGHT_LANGUAGE=code) == report(*arguments)


@needs_fonts
@pytest.mark.parametrize("width", range(60, 200, 13))
def test_chinese_breaks_between_characters_and_korean_between_words(width):
    canvas, chinese = Canvas(400, 400, Atlas()), "他说：“先把石头推过去，再拼出 WIN（很难）。”然后就走了……"
    lines = canvas.wrap(chinese, 14, width)
    assert "".join(lines).replace(" ", "") == chinese.replace(" ", "")
    assert not any(line[0] in "，。：”）…" or line[-1] in "“（" for line in lines)
    assert any("WIN" in line for line in lines)
    korean = "먼저 바위를 밀고 그다음 문장을 만드세요."
    assert " ".join(canvas.wrap(korean, 14, width)) == korean
    assert all(canvas.measure(line, 14, 400) <= width for line in lines)


@pytest.fixture
def no_fonts(monkeypatch):
    def forget():
        fonts.unwritten.clear()
        for cached in (typefaces._font_with, fonts.can_write, fonts.advance, fonts.width_at_size_one):
            cached.cache_clear()

    monkeypatch.setattr(typefaces, "_system_fonts", list)
    monkeypatch.setattr(typefaces, "_found", [])
    forget()
    yield
    forget()


@pytest.mark.usefixtures("no_fonts")
def test_with_no_font_the_screens_stay_in_english_and_say_what_to_install(speak):
    speak("ko")
    player = Player(start.launcher())
    assert player.reads("No font here can show Korean")
    assert player.reads("fonts-noto-cjk")
    assert player.reads("Options")


@pytest.mark.usefixtures("no_fonts")
def test_so_does_a_title_that_no_font_can_show():
    player = Player.playing("words", {"game": "words", "title": "洞穴", "map": [["rock"]]})
    player.draw()
    assert player.reads("Install Noto Sans CJK")


@needs_opengl
@pytest.mark.slow
def test_a_strangers_game_gets_a_catalogue_in_any_language(tmp_path):
    def picture(code):
        result = tilewright("run", game, "--screenshot", tmp_path / "a.png", TILEWRIGHT_LANGUAGE=code)
        return (tmp_path / "a.png").read_bytes(), result.stderr

    game = tmp_path / "bones.py"
    game.write_text(GAME)
    assert "5 texts, of which 5" in tilewright("translate", game, "ko").stdout
    assert tilewright("translate", game, "de").returncode == 0
    path = tmp_path / "tongues" / "de.po"
    text = path.read_text("utf-8")
    assert all(f'msgid "{said}"' in text for said in ("Dig here", "Find {count} bones.", "Paused"))
    path.write_text(text.replace('life."\nmsgstr ""', 'life."\nmsgstr "Ein Hundeleben."'), "utf-8")
    assert picture("de")[0] != picture("en")[0]
    tilewright("translate", game, "de")
    text = path.read_text("utf-8")
    assert "Hundeleben" in text

    path.write_text(text.replace('bones."\nmsgstr ""', 'bones."\nmsgstr "{count.real} Knochen"'), "utf-8")
    assert re.search(r"de.po: line \d+: the translation of .Find", picture("de")[1])
    path.write_text(text + "oops\n", "utf-8")
    assert re.search(r"de.po: line \d+: is not a line", refusal("translate", game, "de"))
    assert "is not the code of a language" in refusal("translate", game, "klingon")
    assert sorted(one.name for one in Path(path.parent).iterdir()) == ["de.po", "ko.po"]
