import signal
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boards import level, session
from player import Player
from terminal import refusal, report
from tilewright import Session
from tilewright.core.dice import DiceState
from tilewright.session.bot import bot_inputs
from tilewright.testing import picture
from tilewright_games.tetris import bot as tetris_bot
from tilewright_games.tetris.bot.reach import Route, mover
from tilewright_games.tetris.bot.stack import Features, Well
from tilewright_games.tetris.state import Supply
from tilewright_games.twenty48 import bot as twenty48_bot
from tilewright_games.twenty48.bot import general, packed

pytestmark = pytest.mark.long


def played(game, ticks=10**6):
    for one in bot_inputs(game):
        if game.tick >= ticks:
            break
        if one:
            game.step(one)
    return game


def finished(steps):
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value


def test_a_bot_sees_neither_the_generator_nor_past_the_previews():
    tetris, twenty48 = Session("tetris"), Session("2048")
    before = tetris_bot.see(tetris.world), twenty48_bot.see(twenty48.world)
    tetris.world.set(Supply(tetris.world[Supply].coming[:5] + "OOO"))
    for game in (tetris, twenty48):
        game.world.set(DiceState(99))
    assert (tetris_bot.see(tetris.world), twenty48_bot.see(twenty48.world)) == before


@given(st.lists(st.sampled_from([0, 0, 2, 2, 4, 8, 8192]), min_size=16, max_size=16).filter(any), st.booleans())
def test_both_2048_searches_move_as_the_game_does(values, cascade):
    text = " / ".join(" ".join(str(value or ".") for value in values[at : at + 4]) for at in range(0, 16, 4))
    tables = finished(packed.tables(cascade))
    fast = packed._moved(packed.np.array([packed.pack(values)], "<u8"), tables)[0]
    slow = dict(general.moves(twenty48_bot.see(session(text).world).board, cascade))
    for move, board in zip(packed.MOVES, fast, strict=True):
        game = session(text, cascade=cascade, goal=0)
        before = picture(game.world)
        game.play(move)
        after = twenty48_bot.see(game.world).board
        assert board == packed.pack(sum(after, ()))
        assert slow.get(move) == (after if picture(game.world) != before else None)


def test_the_2048_bot_wins_and_its_game_replays(tmp_path):
    won = report("run", "2048", "--bot", "--seed", 1, "--record", tmp_path / "r.json")
    assert (won["status"], won["stats"]["best_tile"]) == ("won", 2048)
    assert report("replay", tmp_path / "r.json", "--headless") == won


@pytest.mark.parametrize(
    "where",
    [
        {"game": "2048", "settings": {"width": 5, "height": 3, "goal": 256}},
        {"game": "2048", "settings": {"width": 20, "height": 20, "goal": 32, "spawn": 3}},
        level(". . . . / . # . . / . . . . / . . . 3", spawn=1, goal=128),
        level("65536 65536 . . / . . . . / . . . . / . . . .", spawn=1, goal=131072),
        "vault",
    ],
)
def test_a_board_that_cannot_be_packed_gets_the_general_search(where):
    assert played(Session("2048", where)).status == "won"


def test_on_a_puzzle_with_no_solution_the_bot_stops():
    assert played(session("2 4 . / . . .")).tick == 0


def test_the_tetris_features_are_those_of_the_manual():
    well = Well(4, 4, 4)
    rows = ["#...", "#.#.", "..#.", "###."]
    stack = well.bits((x, 4 - y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#")
    after, features = well.place(stack, well.bits([(3, 1), (3, 2)]))
    assert after == well.bits([(2, 1), (3, 1), (0, 2), (2, 2), (0, 3)])
    assert features == Features(
        landing_height=1.5,
        eroded_cells=1,
        rows_cleared=1,
        row_transitions=10,
        column_transitions=6,
        holes=1,
        well_sums=2,
    )
    assert well.place(well.bits((1, row) for row in (1, 2, 3)), well.bits([(2, 1)]))[1].well_sums == 1 + 2 + 3 + 1


@pytest.mark.parametrize("start_level", [1, 12, 20])
@pytest.mark.parametrize("letter", "ITSL")
def test_every_route_that_the_tetris_bot_finds_can_really_be_played(letter, start_level):
    stack = ["..#.......", "..#....###", "..##......", "#.###..#.#"]
    where = {"game": "tetris", "legend": {"#": "block"}, "map": stack}
    settings = {"queue": letter, "start_level": start_level, "width": 11}
    sight, well = tetris_bot.see(Session("tetris", where, settings=settings).world), Well(11, 20, 40)
    blocks, piece = well.bits((x, 20 - y) for x, y in sight.blocks), mover(well, sight.settings.shapes[letter])
    landings = piece.landings(blocks, Route(piece.entry(blocks)), sight.gravity, 44)
    assert len(landings) > 5
    for bits, route in landings.items():
        game = Session("tetris", where, settings=settings)
        for step in route.steps():
            game.play(step.action)
            while step.action == "soft" and 20 - max(y for _, y in tetris_bot.see(game.world).cells) > step.pose[2]:
                game.play("soft")
        game.play("hard")
        assert well.bits((x, 20 - y) for x, y in tetris_bot.see(game.world).blocks) == blocks | bits


@pytest.mark.parametrize(
    ("name", "settings"),
    [("marathon", {"start_level": 20}), ("classic", {"bot_weights": "el-tetris"}), ("marathon", {"previews": 0})],
)
def test_the_tetris_bot_survives(name, settings):
    game = played(Session("tetris", name, 1, settings), ticks=3000)
    assert (game.status, game.report()["stats"]["lines"] > 60) == ("playing", True)


def test_bad_weights_are_named():
    assert "bot_weights" in refusal("run", "tetris", "--bot", "--set", "bot_weights=hols=1")


@pytest.mark.parametrize("name", ["2048", "tetris"])
def test_in_a_window_a_bot_plays_the_same_game_and_nothing_is_stored(name, home):
    player = Player.playing(name, seed=2, bot=True)
    while player.session.tick < 60:
        player.frames(1)
    assert player.session.report() == played(Session(name, seed=2), player.session.tick).report()
    player.shell.quit()
    assert not home.exists()


def test_the_bot_key_hands_over_a_game_key_takes_back_and_the_players_save_stays():
    player = Player.playing(seed=2).keys("enter left up b")
    while player.session.tick < 5:
        player.frames(1)
    tick = player.keys("left").session.tick
    assert player.frames(60).session.tick == tick
    assert player.reads("This is the bot's copy, and sets no record")
    assert player.click("Bot").session.script == "left up"
    assert player.click("Bot").screen.frame.bot
    assert player.reads("The bot plays on a copy. Your own game is kept")
    player.shell.quit()
    assert Player.playing(seed=2).session.script == "left up"


@pytest.mark.parametrize("keys", ["b b", "b"])
def test_a_bot_that_made_no_move_costs_the_player_nothing(keys):
    player = Player.playing(seed=2).keys(f"enter left up {keys} right down")
    player.shell.quit()
    assert Player.playing(seed=2).session.script == "left up right down"


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_a_long_run_shows_progress_and_reports_when_interrupted():
    command = [sys.executable, "-m", "tilewright", "run", "tetris", "--bot", "--max-ticks", "500000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as run:
        assert "pieces" in run.stderr.readline()
        run.send_signal(signal.SIGINT)
        assert run.stdout.read().startswith("Marathon: playing")
