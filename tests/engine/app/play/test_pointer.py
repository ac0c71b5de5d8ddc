from dataclasses import replace

import pytest

from player import Player
from tilewright import InputError, Session
from tilewright.components import Dialogue, Score
from tilewright.testing import check_game, picture
from tilewright.view import BoardLook, Rect, button
from tilewright_tools.solving import solve_within
from toys import LAMPS


def drag(player, start, end):
    player.shell.pointer_down(*player.middle(*start))
    player.shell.pointer_up(*player.middle(*end))


@pytest.mark.parametrize("size", [(960, 720), (390, 780), (2560, 1440)])
def test_a_click_a_drag_and_a_right_click_are_one_step_each(size):
    player = Player.playing(LAMPS)
    player.size = size
    drag(player, (2, 1), (2, 1))
    drag(player, (2, 1), (0, 0))
    assert picture(player.session) == "lamp . . / . . ."
    player.shell.right_click(*player.middle(0, 0))
    assert player.session.script == "light@2,1 carry@2,1:0,0 douse@0,0"


def test_hover_reaches_the_look_and_takes_no_turn():
    player = Player.playing(LAMPS)
    player.shell.pointer_moved(*player.middle(1, 0))
    assert (player.screen.frame.cursor, player.session.tick) == ((1, 0), 0)
    player.shell.pointer_moved(1, 1)
    assert player.screen.frame.cursor is None


def test_a_drag_that_ends_off_the_board_does_nothing():
    player = Player.playing(LAMPS)
    player.shell.pointer_down(*player.middle(0, 0))
    player.shell.pointer_up(1, 1)
    assert player.session.tick == 0


@pytest.mark.parametrize("keys", ["left left space z right z", "pad:left pad:left pad:a pad:y pad:right pad:y"])
def test_keys_and_pads_have_a_cursor(keys):
    assert Player.playing(LAMPS).keys(keys).session.script == "light@0,1 carry@0,1:1,1"


def test_the_look_chooses_the_buttons():
    look = type("Swapped", (BoardLook,), {"pointer": {"right": "light"}})
    player = Player.playing(replace(LAMPS, look=look))
    drag(player, (0, 0), (0, 0))
    player.shell.right_click(*player.middle(1, 1))
    assert player.session.script == "light@1,1"


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("light", "is on a cell, as in light@3,4"),
        ("light@1", "is on a cell"),
        ("carry@0,0", "is between cells"),
        ("light@3,0", "from 0,0 to 2,1"),
        ("light@-1,0", "from 0,0 to 2,1"),
        ("light@0,0+douse@1,1", "one cell in a tick"),
        ("2:light@0,0", "no player 2"),
    ],
)
def test_a_wrong_step_is_named_and_nothing_is_played(script, said):
    session = Session(LAMPS)
    with pytest.raises(InputError, match=f"step 2.*{said}"):
        session.play(f"light@0,0 {script}")
    assert session.tick == 0


def test_clicks_are_undone_saved_and_replayed():
    check_game(LAMPS, seeds=[0], ticks=80)


def test_the_solver_tries_every_cell_or_only_the_moves_that_the_game_lists():
    def dark(world):
        return [f"light@{x},{y}" for x in range(3) for y in range(2) if not world.at(x, y)][:1]

    blind, guided = (solve_within(Session(game), 20)[0] for game in (LAMPS, replace(LAMPS, moves=dark)))
    assert (blind.verdict, guided.script) == ("solved", "light@0,0 light@0,1 light@1,0 light@1,1 light@2,0 light@2,1")


def talk(world):
    if world[Dialogue].text:
        world.set(Score(1 if "yes" in world.input.pressed else 2))
    world.set(Dialogue())


@pytest.mark.parametrize(("answer", "score"), [("enter", 1), ("right enter", 2), ("pad:down pad:a", 2), ("", 2)])
def test_a_dialogues_choices_take_keys_pads_and_clicks(answer, score):
    ask = Dialogue("Tea?", "Host", (("Gladly", "yes"), ("Never", "no")))
    fields = {"on_cell": (), "between_cells": (), "start": [lambda world: world.set(ask)], "systems": [talk]}
    player = Player.playing(replace(LAMPS, actions=("yes", "no"), **fields))
    assert player.reads("Host Tea?")
    player.keys(answer) if answer else player.click("Never")
    assert (player.session.score, player.session.tick, player.reads("Tea?")) == (score, 1, False)


def with_button(action, **style):
    class Shop(BoardLook):
        def draw(self, canvas, area, frame):
            super().draw(canvas, area, frame)
            button(canvas, self.palette, Rect.around(area.cx + 100, area.cy, 200, 50), action, "Buy", **style)

    return Player.playing(replace(LAMPS, look=Shop))


def test_a_buttons_action_is_a_step_of_a_script():
    player = with_button("Light@1,0").click("Buy")
    assert (player.session.script, picture(player.session)) == ("light@1,0", ". lamp . / . . .")


@pytest.mark.parametrize(
    ("action", "said"),
    [
        ("sell", "unknown action"),
        ("buy:sword", "unknown action"),
        ("light@9,9", "cells go from"),
        ("2:light", "no player 2"),
    ],
)
def test_a_button_with_a_wrong_action_says_so_and_takes_no_turn(action, said):
    player = with_button(action).click("Buy")
    assert (player.reads(said), player.session.tick) == (True, 0)


def test_a_disabled_button_hides_the_board_under_it():
    assert with_button("light@0,0", enabled=False).click("Buy").session.tick == 0


def test_a_click_is_that_of_the_player_who_is_to_move():
    def moves(world):
        return [f"{world[Score].points % 2 + 1}:light@{x},0" for x in range(3)]

    def pass_the_turn(world):
        world.set(Score(world[Score].points + 1))

    player = Player.playing(replace(LAMPS, players=2, moves=moves, systems=[pass_the_turn]))
    for cell in ((0, 0), (1, 0), (2, 0), (0, 1)):
        drag(player, cell, cell)
        player.frames(1)
    assert player.session.script == "light@0,0 2:light@1,0 light@2,0 2:light@0,1"
