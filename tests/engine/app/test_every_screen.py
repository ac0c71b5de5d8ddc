"""Opens every screen at four sizes, in each language."""

import re

import pytest

from legibility import faults, lines_in_view
from player import Player
from rooms import ROOM, Wires
from tilewright.app import start
from tilewright.app.online.menus import enter
from tilewright.app.play.scene import tell
from tilewright.core.script import inputs
from tilewright.graphics.languages.translation import choose_language, tr
from tilewright.graphics.paint.fonts import can_write
from tilewright.graphics.ui.controls import Button
from tilewright.session.catalog import find_game
from tilewright.session.playback import Playback
from tilewright.session.setup import Setup

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not can_write("中한"), reason="needs a font for Chinese and Korean")]

SIZES = [(360, 640), (390, 720), (844, 340), (960, 720)]
LEAVING = ("Resume", "Restart", "Levels", "Quit", "Back", "Done", "Play", "Cancel", "Reset", "Erase", "Edit a copy")
ACTING = ("Save this game", "Save its replay", "Save all progress", "Copy the code", "Host a game", "On this machine")
LEVELS = {
    "2048": ["classic"],
    "tetris": ["t-spin-double", "versus-easy", "versus"],
    "words": ["hot-seat", "hold-the-door"],
    "pig": ["key-worker", "boss"],
    "dropmerge": ["rubble"],
}


def with_its_cards(player, name, depth=2):
    """The menu that is open, and each card that its buttons lead to."""
    yield name, player
    menu, passed_over = player.shell.top, {*map(tr, (*LEAVING, *ACTING))}
    for item in list(getattr(menu, "items", ())) if depth and menu.comes_back else ():
        if isinstance(item, Button) and item.label not in passed_over and menu in player.shell.panels:
            under = list(player.shell.panels)
            item.activate(menu.command)
            if player.shell.top not in under:
                yield from with_its_cards(player, f"{name} > {item.label}", depth - 1)
            player.shell.panels[:] = under


def finished(player):
    session = player.session
    script = session.level.solutions[0] if session.level.solutions else "left down right up " * 900
    if "hard" in session.game.actions and not session.level.solutions:
        script = "hard wait " * 400
    session.play_steps(session.parse(script))
    player.screen.show(session)
    return player.frames(70)


def of_a_game(game):
    player = Player(start.launcher())
    player.shell.top.open_levels(find_game(game))
    yield "levels", player
    yield from with_its_cards(player.keys("tab"), "levels > more", depth=0)
    for level in LEVELS[game]:
        player = Player.playing(game, level, 1)
        yield f"{level}: start", player
        player.shell.return_to(player.screen)
        yield level, player.frames(200 * (game == "tetris"))
        if player.screen.bindings.keys("peek"):
            player.shell.key_down("tab")
            yield f"{level}: peek", player.frames(20)
            player.shell.key_up("tab")
        player.screen.open_pause()
        yield from with_its_cards(player, f"{level}: pause", depth=2 * (level == LEVELS[game][0]))
        player.shell.return_to(player.screen)
        yield f"{level}: ending", finished(player)


def of_the_story():
    yield "title", Player(start.start_menu(find_game("pig")))
    player = Player(start.launcher())
    tell(player.shell, Setup.of("pig"), "before", lambda: None)
    yield "scene", player.frames(300)
    player = Player.playing("pig", "boss", 1)
    while not player.screen.look._cause:
        player.screen._tick(next(inputs(player.session.parse("right"))))
    yield "a death in the boss fight", player


def of_the_rest(folder):
    player = Player(start.launcher())
    player.shell.host.network = Wires()
    yield "launcher", player
    for button in player.shell.top._buttons()[:5]:
        button.activate(None)
        yield from with_its_cards(player, button.label, depth=1)
        player.shell.return_to(player.shell.panels[0])
    enter(player.shell, ROOM + "0" * 28, ROOM + "0" * 28, Setup.of("tetris", "versus"))
    yield "lobby", player
    player = Player(start.editor(folder / "mine.json", "words"))
    yield "editor", player
    editor = player.shell.top
    for act in ("level", "size", "title", "test"):
        editor.act(act)
        yield from with_its_cards(player, f"editor > {act}", depth=act == "level")
        player.shell.return_to(editor)
    played = Player.playing("words", "hot-seat")
    played.keys("up").session.record(folder / "replay.json")
    yield "replay", Player(start.replay_viewer(Playback(folder / "replay.json")))


def screens(group, folder):
    return of_a_game(group) if group in LEVELS else of_the_story() if group == "story" else of_the_rest(folder)


@pytest.mark.parametrize("group", [*LEVELS, "story", "rest"])
@pytest.mark.parametrize("language", ["en", "zh", "ko"])
def test_no_text_is_cut_overlapping_or_tiny_and_no_target_is_small(group, language, monkeypatch, tmp_path):
    monkeypatch.setenv("LANGUAGE", language)
    choose_language("")
    found = []
    for name, player in screens(group, tmp_path):
        player.frames(12).shell.notices = type(player.shell.notices)()
        for size in SIZES:
            player.size, player.shell.using_touch = size, size != SIZES[-1]
            found += [f"{name}, {size}: {fault}" for fault in faults(player)]
    assert found == [], "\n".join(dict.fromkeys(found))


@pytest.mark.parametrize("group", [*LEVELS, "story", "rest"])
def test_a_switch_of_language_leaves_nothing_in_the_earlier_one(group, tmp_path):
    """Cards are closed by a switch, so it is the screens under them that must follow."""
    left = []
    for name, player in screens(group, tmp_path):
        if player.shell.top.fills_window:
            player.shell.using_touch = True
            choose_language("ko")
            player.shell.top.uncovered()
            player.frames(1).draw()
            choose_language("zh")
            player.shell.top.uncovered()
            player.shell.notices = type(player.shell.notices)()
            texts = [line.text for line in lines_in_view(player)[0]]
            left += [f"{name}: {text}" for text in texts if re.search("[가-힣]", text) or tr(text) != text]
            choose_language("")
    assert left == [], "\n".join(left)
