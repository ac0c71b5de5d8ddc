from dataclasses import replace

import pytest

from player import Player
from tilewright import Game, InPlace, Session, Ticks
from tilewright.components import GridPos, Outcome, Score, Thing
from tilewright.events import Event, Merged
from tilewright.testing import level, picture, session, stages
from tilewright.view import BoardLook, Tone


class Rang(Event):
    number: int


class Charge(InPlace):
    amount: int = 0


def ring(world):
    """It decides the win first, as a careless game might."""
    if "finish" in world.input.pressed:
        world.set(Outcome("won"))
    for number in (1, 2, 3) if world.input.pressed else ():
        spark = world.spawn(GridPos(number - 1, 0), Thing("spark"))
        world.set(Score(world[Score].points + 10))
        world.each(Charge)[0][1].amount += 1
        world.emit(Rang(number))
        world.beat()
        world.beat()
        world.destroy(spark)


class Listening(BoardLook):
    sounds = {Rang: (Tone(70, 0.1),)}  # noqa: RUF012

    def __init__(self, session):
        super().__init__(session)
        self.heard = []

    def react(self, frame):
        self.heard.append(([event.number for event in self.world.seen(Rang)], self.session.score, self.session.status))
        return super().react(frame)


BELLS = Game(
    name="bells",
    actions=("left", "finish"),
    size=lambda level, settings: (3, 1),
    start=[lambda world: world.spawn(Charge())],
    systems=[ring],
    look=Listening,
)


def test_each_stage_has_its_own_state_and_events_and_only_the_last_has_the_ending():
    shown = stages(Session(BELLS), "finish")
    assert [picture(one) for one in shown] == ["spark . .", ". spark .", ". . spark", ". . ."]
    assert [one.world.events for one in shown] == [[Rang(1)], [Rang(2)], [Rang(3)], []]
    assert [one.world.each(Charge)[0][1].amount for one in shown] == [1, 2, 3, 3]
    assert [one.status for one in shown] == ["playing", "playing", "playing", "won"]


def test_a_beat_changes_no_state_and_no_undo_step():
    watched, plain = Session(BELLS), Session(BELLS)
    stages(watched, "left")
    plain.play("left")
    assert (watched.hash, watched.world.events) == (plain.hash, plain.world.events)
    watched.play("undo")
    assert watched.hash == Session(BELLS).hash


def test_the_window_shows_the_stages_in_order_with_their_sounds_and_the_ending_waits():
    player = Player.playing(BELLS).keys("space")
    look = player.screen.look
    assert (look.heard, player.session.score, player.screen.frame.best) == ([([1], 10, "playing")], 30, 10)
    player.frames(40)
    assert (len(look.heard), len(player.sounds), player.stack) == (3, 3, ["game"])
    player.frames(20)
    assert (look.heard[1:], player.stack[-1]) == (
        [([2], 20, "playing"), ([3], 30, "playing"), ([], 30, "won")],
        "You win!",
    )


@pytest.mark.parametrize("clock", [BELLS.clock, Ticks()])
def test_a_key_skips_ahead_and_is_not_lost(clock):
    player = Player.playing(replace(BELLS, clock=clock)).keys("left").frames(2).keys("left").frames(2)
    assert (player.session.score, player.screen.look.session.score) == (60, 40)


def test_a_real_time_game_waits_for_its_stages():
    player = Player.playing(replace(BELLS, clock=Ticks())).keys("left").frames(30)
    assert player.session.tick == 1
    assert player.frames(60).session.tick > 20


def test_2048_shows_each_round_of_a_cascade_with_its_own_score():
    shown = stages(session("2048", "2 2 4 8 / . . . .", cascade=True, spawn=0), "left")
    assert [(picture(one).split(" / ")[0], one.score) for one in shown[:3]] == [
        ("4 4 8 .", 4),
        ("8 8 . .", 12),
        ("16 . . .", 28),
    ]
    assert len(stages(session("2048", "2 2 4 8"), "left")) == 1


def test_dropmerge_shows_its_merges_one_by_one():
    game = Session("dropmerge", level("dropmerge", ". . / . . / . . / . .", width=2, height=4))
    value = int(game.world.name(game.world.at(1, 0)[0]).removeprefix("tile:"))
    stacked = Session("dropmerge", level("dropmerge", f". {value} / . {2 * value}", width=2, height=4))
    shown = stages(stacked, "hard")
    assert [([merge.value for merge in one.world.seen(Merged)], one.score) for one in shown[:2]] == [
        ([2 * value], 2 * value),
        ([4 * value], 6 * value),
    ]
