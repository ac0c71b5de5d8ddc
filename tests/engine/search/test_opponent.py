import random

import pytest

from player import Player
from rooms import Marker, Wires, noughts
from tilewright import Game, Session, computer_move
from tilewright.app import start
from tilewright.components import Outcome
from tilewright.core.errors import InputError
from tilewright.session.setup import Setup
from tilewright_tools.templates import reversi


def winners(session, seat, seen):
    """Of every game that a person can play against the computer in that seat."""
    if session.status != "playing":
        return {session.world[Outcome].winner}
    if session.hash not in seen:
        player, found = session.world[Marker].player, set()
        own = [f"{player}:{move}" for move in session.game.moves(session.world)]
        for move in [computer_move(session)] if player == seat else own:
            after = session.fork()
            after.play(move)
            found |= winners(after, seat, seen)
        seen[session.hash] = found
    return seen[session.hash]


@pytest.mark.parametrize("seat", [1, 2])
@pytest.mark.slow
def test_hard_never_loses_noughts_and_crosses(seat):
    assert winners(Session(noughts(), seed=1), seat, {}) == {0, seat}


@pytest.mark.slow
def test_it_beats_a_greedy_player_at_reversi():
    session, dice = Session(reversi.GAME, seed=1), random.Random(1)
    while session.status == "playing":
        world = session.world
        if world[reversi.Turn].player == 2:
            session.play(computer_move(session, "normal"))
            continue
        board, cells = reversi.discs(world), world[reversi.Choices].cells
        x, y = max(cells, key=lambda cell: len(reversi.captured(board, cell, 1)) + dice.random())
        session.play(f"put@{x},{y}")
    assert session.world[Outcome].winner == 2


def test_it_leaves_the_session_alone_and_answers_it_the_same_way_each_time():
    session = Session(noughts())
    session.play("put@0,0 2:put@1,1 put@1,0")
    before = session.hash, session.script
    assert ({computer_move(session), computer_move(session)}, (session.hash, session.script)) == ({"2:put@2,0"}, before)


def test_it_does_not_peek_at_the_dice():
    def toss(world):
        if world.input.pressed:
            world.set(Outcome("won", winner=1 if world.input.pressed[0] == world.random.choice(game.actions) else 2))

    game = Game(
        name="toss",
        actions=("heads", "tails"),
        players=2,
        size=lambda level, settings: (1, 1),
        systems=[toss],
        to_move=lambda world: 1,
    )
    wins = 0
    for seed in range(40):
        session = Session(game, seed=seed)
        session.play(computer_move(session, "normal"))
        wins += session.world[Outcome].winner == 1
    assert 10 <= wins <= 30


def test_a_game_with_no_turns_and_a_wrong_strength_are_refused():
    with pytest.raises(InputError, match="no `to_move`"):
        computer_move(Session("2048"))
    with pytest.raises(InputError, match="hard"):
        computer_move(Session(noughts()), "hrad")


def test_in_a_window_it_answers_a_click_and_undo_takes_back_both():
    player = Player(start.alone(Setup.of(noughts()), bare=True)).frames(1).click("Against the computer", "Normal")
    player.click_cell(0, 0).click_cell(1, 0)
    assert len(player.session.report()["things"]) == 1
    while player.session.tick < 2:
        player.frames(1)
    assert player.keys("u").frames(60).session.report()["things"] == []


def test_a_program_of_one_game_offers_online_play_though_its_window_comes_after_its_shell():
    shell = start.alone(Setup.of(noughts()), bare=True)
    shell.host.network = Wires()
    assert Player(shell).frames(1).reads("Online")
