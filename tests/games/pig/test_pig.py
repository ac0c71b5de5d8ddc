import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tilewright import InputError, Session, testing
from tilewright.components import Body, Controllable, GridPos
from tilewright.core.script import inputs
from tilewright.session.catalog import find_game, level_paths
from tilewright.testing import picture
from tilewright_tools.audits.reach import reach
from tilewright_tools.audits.timing import FAIR, windows

pytestmark = pytest.mark.long

LEVELS = list(level_paths(find_game("pig")))
SOLUTIONS = [(name, script) for name in LEVELS for script in Session("pig", name).level.solutions]
each_solution = pytest.mark.parametrize(("name", "script"), SOLUTIONS, ids=[name for name, _ in SOLUTIONS])


def game(text, rules="", script="", **options):
    session = testing.session("pig", text, rules=["lele is you", *filter(None, rules.split(","))], **options)
    session.play(script)
    return session


def rule_changes(name, number=0):
    """Each sentence that the solution makes, and with a minus each that it breaks, in order."""
    session, changes = Session("pig", name), []
    before = set(session.game.rules(session.world))
    for given_input in inputs(session.parse(session.level.solutions[number])):
        session.step(given_input)
        now = set(session.game.rules(session.world))
        changes, before = changes + [f"-{rule}" for rule in sorted(before - now)] + sorted(now - before), now
    assert session.status == "won"
    return ", ".join(changes)


@pytest.mark.parametrize(
    ("rules", "status"),
    [("", "playing"), ("nail is win", "won"), ("nail is kill", "lost"), ("nail is kill,nail is push", "playing")],
)
def test_what_a_touch_does_is_up_to_the_rules(rules, status):
    assert game("lele . nail . / # # # #", rules, "right*40").status == status


@pytest.mark.parametrize(("rule", "status"), [("lele is win", "won"), ("lele is kill", "lost")])
def test_a_you_touches_itself(rule, status):
    assert game("lele / #", rule, "wait").status == status


def test_only_a_you_falls_and_all_of_them_move_together():
    session = game("lele . wawa . pig / . . . . . / # # # # #", "wawa is you", "wait*30 right*9 wait*9")
    assert picture(session) == ". . . . pig / . lele . wawa . / # # # # #"


def test_a_rule_holds_in_the_tick_in_which_its_block_moves():
    session = game("lele WAWA . IS YOU . wawa / # # # # # # #", script="shoot")
    while "wawa is you" not in session.report()["rules"]:
        assert picture(session).startswith("lele WAWA .")
        session.play("wait")
    assert len(session.world.each(Controllable)) == 2


@pytest.mark.parametrize(("rules", "status"), [("nail is float", "won"), ("", "playing")])
def test_float_is_a_ladder_of_jumps(rules, status):
    shaft = "pig / " + ". / nail / . / " * 4 + "lele / #"
    assert game(shaft, f"pig is win,{rules}", "jump*20 " * 9).status == status


def test_a_word_from_a_pack_works_in_both_games():
    midas = {"effect": "become", "target": "other", "noun": "key"}, {"effect": "score", "amount": 10}
    pack = {"words": {"midas": {"kind": "property", "reactions": [{"on": "touch", "other": "rock", "do": midas}]}}}
    for name, script in (("pig", "right*30"), ("words", "right*2")):
        session = testing.session(name, "lele rock . / # # #", rules=["lele is you and midas"], words=[pack])
        session.play(script)
        assert (picture(session), session.score) == (". key lele / # # #", 10)


def test_a_word_can_react_to_a_bullet():
    pack = {"words": {"brittle": {"kind": "property", "reactions": [{"on": "shot", "do": [{"effect": "destroy"}]}]}}}
    session = game("lele . rock rock / # # # #", "rock is brittle", "shoot wait*20", words=[pack])
    assert picture(session) == "lele . . rock / # # # #"


def test_undo_after_a_death_returns_to_a_footing_from_which_the_player_can_stop():
    session = game("lele . . . . . . nail / " + "# " * 8, "nail is kill", "right*90")
    assert session.status == "lost"
    session.play("undo wait*60")
    assert session.status == "playing"
    assert 3 < session.world.each(Body)[0][1].x < 6


def test_undo_takes_back_a_blocks_move_and_the_bullet():
    session = game("lele . IS . . / # # # # #", script="wait*5 shoot wait*20 shoot wait*20 undo wait*30")
    assert picture(session) == "lele . . IS . / # # # # #"


def test_the_report_has_bodies_in_fractions_and_the_ground_by_cell():
    things = game("lele . / # #", script="right*5").report()["things"]
    assert [thing["name"] for thing in things] == ["lele", "ground", "ground"]
    assert 0 < things[0]["x"] < 1


def test_a_boss_without_room_is_refused():
    with pytest.raises(InputError, match="row 1, column 2: the boss needs level ground 15 cells long"):
        game("lele boss / # #")


@pytest.mark.parametrize(
    ("name", "number", "plan"),
    [
        ("brave-new-world", 0, "-nail is kill, pig is win"),
        ("kung-fu-frog", 0, "-nail is kill, nail is push, -wawa is kill, wawa is you, -lele is you, lele is win"),
        (
            "long-ranger-never",
            0,
            "-lele is you, wawa is you, -nail is kill, slime is kill, -wawa is you, lele is you, -lele is you, "
            "wawa is you, -slime is kill, nail is kill, nail is push, -wawa is you, lele is you",
        ),
        ("master-maskr", 0, "-nail is kill, nail is float, wawa is win, lele is you, nail is you"),
        ("master-maskr", 1, "-nail is kill, nail is float, lele is win, wawa is you, nail is you"),
        ("weight-off", 0, "-lele is heavy, pig is heavy, lele is fast"),
        ("thin-ice", 0, "water is ice, lava is sticky, pig is win"),
        ("boss", 1, "pig is you, -pig is you"),
    ],
)
def test_each_solution_follows_its_levels_plan(name, number, plan):
    assert rule_changes(name, number) == plan


@pytest.mark.parametrize("name", LEVELS)
def test_no_level_can_be_won_with_its_blocks_frozen(name):
    assert not reach(Session("pig", name)).winnable


@pytest.mark.parametrize(
    ("text", "winnable"),
    [
        ("# # # # / lele nail . pig / # # # #", False),
        ("# # # # / lele . . pig / # # # #", True),
        (". . . . / lele nail . pig / # # # #", True),
        (". . pig / " + ". # # / " * 3 + "lele # # / # # #", True),
        (". . . pig / " + ". # # # / " * 5 + "lele # # # / # # # #", False),
    ],
)
def test_the_search_tells_an_open_way_from_a_shut_one(text, winnable):
    assert reach(game(text, "nail is kill,pig is win")).winnable == winnable


@settings(max_examples=8)
@given(st.lists(st.sampled_from(["left*25", "right*40", "jump+right*22", "jump+left*22", "jump*22"]), min_size=25))
@pytest.mark.parametrize("name", [name for name in LEVELS if name != "boss"][:6])
@pytest.mark.slow
def test_real_play_stays_within_what_the_search_reaches(name, steps):
    session = Session("pig", name)
    cells, world = reach(session).cells, session.world
    for given_input in inputs(session.parse(" ".join(steps))):
        if not session.step(given_input) or session.can_undo:  # a block has moved
            break
        assert all((pos.x, pos.y) in cells for _, pos, _ in world.each(GridPos, Controllable))


@each_solution
@pytest.mark.slow
def test_no_press_needs_finer_timing_than_a_person_has(name, script):
    assert min(window.ticks for window in windows(Session("pig", name), script)) >= FAIR


def test_the_leeway_tool_finds_a_shot_that_is_too_fine():
    shaft = "lele # # # # / " + ". # # # # / " * 8 + ". LELE . IS WIN / " + ". # # # # / " * 3 + "# # # # #"
    (window,) = windows(game(shaft), "wait*42 shoot wait*30")
    assert window.ticks < FAIR
