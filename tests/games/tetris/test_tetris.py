import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilewright import InputError, Session
from tilewright.components import GridPos, Score
from tilewright.core.input import Input
from tilewright.systems import piece_cells, start_piece
from tilewright_games.tetris.dealing import previews
from tilewright_games.tetris.field import BLOCK
from tilewright_games.tetris.moves import rotate
from tilewright_games.tetris.state import Held, Piece, Progress, Streak, Tint

# As the guideline prints them, with y up.
KICKS = {
    "T": {
        "0R 2R": "0,0 -1,0 -1,1 0,-2 -1,-2",
        "R0 R2": "0,0 1,0 1,-1 0,2 1,2",
        "0L 2L": "0,0 1,0 1,1 0,-2 1,-2",
        "L0 L2": "0,0 -1,0 -1,-1 0,2 -1,2",
    },
    "I": {
        "0R L2": "0,0 -2,0 1,0 -2,-1 1,2",
        "R0 2L": "0,0 2,0 -1,0 2,1 -1,-2",
        "R2 0L": "0,0 -1,0 2,0 -1,2 2,-1",
        "2R L0": "0,0 1,0 -2,0 1,-2 -2,1",
    },
}
STATES = {
    "T": {"0": "10 01 11 21", "R": "10 11 21 12", "2": "01 11 21 12", "L": "10 01 11 12"},
    "I": {"0": "01 11 21 31", "R": "20 21 22 23", "2": "02 12 22 32", "L": "10 11 12 13"},
}
ROTATIONS = [
    (piece, turn, row) for piece, rows in KICKS.items() for turns, row in rows.items() for turn in turns.split()
]
FOUR = ["#########."] * 4
I_DOWN_THE_RIGHT = "cw right*20 hard wait*20 "


def game(queue="", stack=(), script="", **settings):
    level = {"game": "tetris", "legend": {"#": "block"}, "map": list(stack)}
    session = Session("tetris", level, settings={"queue": queue, "gravity": False, **settings})
    session.play(script)
    return session


def cells(session, name="piece"):
    return {(thing["x"], thing["y"]) for thing in session.report()["things"] if thing["name"] == name}


def points_for(script, session):
    """What the last piece scores, less its drop."""
    *moves, last = script.replace("hard", "soft*70 hard").split()
    session.play(" ".join(moves))
    before = session.score
    session.play(last)
    return session.score - before


@pytest.mark.parametrize(("letter", "turn", "offsets"), ROTATIONS)
def test_all_16_rotations_take_the_first_offset_that_fits(letter, turn, offsets):
    def placed(state, dx=0, up=0):
        return {(3 + int(x) + dx, 8 + int(y) - up) for x, y in STATES[letter][state].split()}

    start, end = ("0R2L".index(state) for state in turn)
    tried = [placed(turn[1], *map(int, offset.split(","))) for offset in offsets.split()]
    for room in [*tried, set()]:
        world, free = game(letter).world, placed(turn[0]) | room
        start_piece(world, sorted(placed(turn[0])), Tint(letter))
        world.set(Piece(letter, start))
        for x, y in {(x, y) for x in range(10) for y in range(20)} - free:
            world.spawn(GridPos(x, y), BLOCK)
        world.begin_tick(Input.press("cw" if (end - start) % 4 == 1 else "ccw"))
        rotate(world)
        assert set(piece_cells(world)) == next((place for place in tried if place <= free), placed(turn[0]))


@pytest.mark.parametrize(
    ("letter", "top", "bottom"),
    [
        ("I", "", "3456"),
        ("O", "45", "45"),
        ("T", "4", "345"),
        ("S", "45", "34"),
        ("Z", "34", "45"),
        ("J", "3", "345"),
        ("L", "5", "345"),
    ],
)
def test_a_piece_comes_in_flat_side_down_and_drops_one_row(letter, top, bottom):
    assert cells(game(letter)) == {(int(x), -1) for x in top} | {(int(x), 0) for x in bottom}


def test_in_other_widths_it_comes_in_centred_rounding_left():
    assert [min(cells(game(letter, width=7)))[0] for letter in "IOT"] == [1, 2, 2]


def dealt(count, **settings):
    session, letters = game(height=64, **settings), ""
    for _ in range(count):
        letters += session.world[Piece].letter
        coming = previews(session.world)
        session.play("hard")
        assert (len(coming), coming[0]) == (5, session.world[Piece].letter)
    return letters


def test_each_bag_holds_all_seven_after_the_queue_and_uniform_does_not():
    letters = dealt(23, queue="tt")
    assert letters[:2] == "TT"
    assert [sorted(letters[at : at + 7]) for at in (2, 9, 16)] == [sorted("IOTSZJL")] * 3
    assert len(set(dealt(7, randomizer="uniform"))) < 7


def test_hold_works_once_for_each_piece():
    session = game("TIO", script="cw hold hold")
    assert (session.world[Piece].letter, session.world[Held].letter) == ("I", "T")
    session.play("hard hold")
    assert (session.world[Piece], session.world[Held].letter) == (Piece("T"), "O")
    assert game("TI", script="hold", hold=False).world[Piece].letter == "T"


def test_the_next_piece_comes_with_the_lock_or_soon_after_a_clear():
    assert cells(game("OO", script="hard"))
    session = game("O", ["####..####"], "hard")
    assert (cells(session), cells(session, "block")) == (set(), {(4, 19), (5, 19)})
    session.play("wait*20")
    assert cells(session)


def test_the_game_is_lost_by_block_out_and_by_lock_out():
    assert game("OO", ["...##....."] + ["#........."] * 21).status == "lost"
    assert game("O", ["########.."] * 20, "left*30 hard").status == "lost"
    assert game("OI", [".########."] * 19, "left*30 hard").status == "playing"


@pytest.mark.parametrize("letter", "IOTSZJL")
@pytest.mark.parametrize("moves", ["cw ", "ccw wait*9 ", "cw ccw left right ", "cw+left ccw+right wait*25 "])
def test_no_piece_is_kept_alive_by_turning_it_on_the_floor(letter, moves):
    session = game(letter, script="soft*60 " + moves * 200, gravity=True)
    assert session.report()["stats"]["pieces"] >= 1


@pytest.mark.parametrize(
    ("level", "ticks", "rows"), [(1, 600, 10), (5, 214, 10), (10, 39, 10), (20, 1, 19), (40, 1, 19)]
)
def test_the_speed_follows_the_level(level, ticks, rows):
    session = game("I", script=f"wait*{ticks}", gravity=True, start_level=level)
    assert min(cells(session))[1] == rows


def test_drops_score_by_the_row_whatever_the_level():
    assert game("I", script="soft soft hard", start_level=3).score == 2 + 17 * 2


def test_the_rocket_flies_five_rows_a_tick_and_never_into_a_block():
    session = game("II", ["...#......", ".........."], "rocket wait*2")
    assert min(cells(session))[1] == 15
    session.play("wait")
    assert ((6, 17) in cells(session, "block"), session.score) == (True, 34)


@pytest.mark.parametrize(("lines", "points"), [(1, 100), (2, 300), (3, 500), (4, 800)])
def test_lines_score_times_the_level(lines, points):
    session = game("I", ["#.........", *FOUR[:lines]], start_level=3, lock_delay=600)
    assert points_for("cw right*20 hard", session) == 3 * points


@pytest.mark.parametrize(
    ("stack", "script", "points"),
    [
        (["####......", "###...###.", "####.####."], "cw soft*70 cw hard", 400),
        (["####......", "###...###.", "####.#####"], "cw soft*70 cw hard", 800),
        (["####......", "###...####", "####.#####"], "cw soft*70 cw hard", 1200),
        (["####......", "###.......", "###.######", "###..#####", "###.######"], "right soft*70 left cw hard", 1600),
        ([".########."], "left*20 soft*70 cw hard", 100),
        (["......#...", ".#########"], "left*20 soft*70 cw hard", 200),
        (["####......", "###...####", "####.#####"], "cw hard", 100),
    ],
)
def test_t_spins_score_by_their_kind_and_their_lines(stack, script, points):
    assert points_for(script, game("T", stack, lock_delay=600)) == points


def test_a_t_that_moves_after_its_turn_is_no_spin():
    assert points_for("cw hard", game("T", ["...#......", "...#......", "...#.#...."], lock_delay=600)) == 0


def test_back_to_back_and_combo_add_up_and_a_plain_clear_breaks_the_chain():
    session = game("IIII", ["#........."] + FOUR * 2 + FOUR[:1], lock_delay=600)
    scores = [points_for("wait*20 cw right*20 hard", session) for _ in range(3)]
    assert scores == [800, 1200 + 50, 100 + 100]
    assert session.world[Streak] == Streak(3, difficult=False)


def test_a_piece_that_clears_nothing_ends_a_combo_but_not_the_chain():
    session = game("IOI", ["#........."] + FOUR * 2, I_DOWN_THE_RIGHT + "hard", lock_delay=600)
    assert points_for("cw right*20 hard", session) == 1200


def test_a_perfect_clear_adds_its_bonus():
    assert points_for("hard", game("I", ["###....###"], lock_delay=600)) == 100 + 800
    assert points_for("hard", game("O", ["####..####"] * 2, lock_delay=600)) == 300 + 1200
    assert points_for("cw right*20 hard", game("I", FOUR, lock_delay=600)) == 800 + 2000
    session = game("II", FOUR * 2, I_DOWN_THE_RIGHT, lock_delay=600)
    assert points_for("cw right*20 hard", session) == 1200 + 50 + 3200


def test_a_levels_own_five_long_piece_scores_400_more_for_the_fifth_row():
    pieces = {"p": {"rows": [".....", ".....", "#####"]}}
    session = game("P", ["#.........", *FOUR, FOUR[0]], pieces=pieces, lock_delay=600)
    assert points_for("cw right*20 hard", session) == 1200


def test_the_level_rises_every_ten_lines_after_the_clear_is_scored():
    session = game("I", ["#.........", *FOUR], lock_delay=600)
    session.world.set(Progress(lines=8))
    assert points_for("cw right*20 hard", session) == 800
    assert session.report()["stats"] == {"lines": 12, "pieces": 1, "level": 2}


def test_or_at_score_thresholds():
    session = game("I", level_scores=[30, 1000, 2000])
    session.world.set(Score(970))
    session.play("hard")
    assert session.report()["stats"]["level"] == 3


def test_the_game_is_won_at_goal_lines_and_lost_at_the_piece_limit():
    assert game("O", ["####..####"], "hard", goal_lines=1, piece_limit=1).status == "won"
    assert game("O", ["####..####"], "left hard", goal_lines=1, piece_limit=1).status == "lost"


@pytest.mark.parametrize(
    "script", ["left hard", "hold hard hold right*9", "hard wait*5", "hard wait*90 cw", "rocket wait*9"]
)
def test_undo_takes_back_one_piece(script):
    session = game("JOT", ["####..####"], "left*20 hard", gravity=True)
    before = session.hash
    session.play(f"{script} undo")
    assert session.hash == before


def test_undo_takes_back_the_piece_that_lost_the_game():
    session = game("O" * 12, script="hard " * 12)
    assert session.status == "lost"
    session.play("undo")
    assert (session.status, session.report()["stats"]["pieces"]) == ("playing", 10)


STEPS = st.lists(
    st.sampled_from(["left*12", "~left+right", "cw", "ccw", "soft*9", "hard", "rocket", "hold", "wait*25", "undo"]),
    max_size=40,
)


@given(st.integers(0, 99), st.sampled_from([1, 20]), STEPS, STEPS)
def test_nothing_overlaps_and_a_save_goes_on_as_the_original(tmp_path_factory, seed, level, before, after):
    session = Session("tetris", seed=seed, settings={"width": 4, "height": 10, "start_level": level})
    session.play(" ".join(before))
    path = tmp_path_factory.getbasetemp() / "tetris.json"
    session.save(path)
    loaded = Session.load(path)
    for one in (session, loaded):
        one.play(" ".join(after))
    report = session.report()
    assert report == loaded.report()
    assert len({(thing["x"], thing["y"]) for thing in report["things"]}) == len(report["things"])
    assert len(cells(session, "block")) == 4 * (report["stats"]["pieces"] - report["stats"]["lines"])


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"queue": "TQ"}, 'setting "queue": there is no piece "Q"'),
        ({"randomizer": "fair"}, "is not one of bag, uniform"),
        ({"pieces": {"AB": ["#"]}}, "named by one character"),
        ({"pieces": {"A": ["..."]}}, "draw it with # and ."),
        ({"pieces": {"A": {"rows": ["#"], "kicks": "wild"}}}, 'no kick table "wild"'),
        ({"pieces": {"A": {"row": ["#"]}}}, "unknown field"),
        ({"pieces": {"A": ["#####"]}, "width": 4}, 'too narrow for the piece "A"'),
        ({"kicks": {"x": {"0>0": [[0, 0]]}}}, '"0>0" is not a turn'),
        ({"stack": ["#" * 11]}, "does not fit a field of 10 x 20"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(InputError) as caught:
        game(**settings)
    assert message in str(caught.value)
