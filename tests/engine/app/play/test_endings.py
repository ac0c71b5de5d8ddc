import pytest

from player import Player
from tilewright.graphics.look_loading import look_of
from tilewright.graphics.sound import SAMPLE_RATE, synthesise
from tilewright.session.catalog import find_game, game_names


@pytest.mark.parametrize("size", [(960, 720), (400, 800), (800, 400)])
def test_a_win_leaves_the_whole_board_in_view(size):
    player, boards = Player.playing("words").keys("right " * 8).frames(60), []
    player.size = size
    player.screen.look.draw_scenery = lambda canvas, box, *_: boards.append([side * canvas.scale for side in box])
    heading = dict(player.texts())["Solved!"]
    x, y, width, height = boards[-1]
    assert y + height < size[1] - player.shell.docked < heading[1] if player.shell.docked else x + width < heading[0]
    assert player.keys("right left enter").session.level.name == "say-the-word"


def test_confetti_falls_for_a_win_unless_motion_is_reduced():
    player = Player.playing("words").keys("right " * 8).frames(90)
    lively = len(player.draw().data)
    player.shell.options.reduced_motion = True
    calm = len(player.draw().data)
    player.shell.options.reduced_motion = False
    assert lively > calm == len(player.frames(200).draw().data)


def test_each_game_has_a_tune_of_its_own_that_is_long_enough_to_loop():
    tunes = {look_of(find_game(name)).tune for name in game_names()}
    assert len(tunes) == len(game_names())
    assert all(len(synthesise(tune)) / 2 / SAMPLE_RATE > 20 for tune in tunes)
