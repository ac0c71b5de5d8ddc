import json
from dataclasses import replace
from typing import ClassVar

import pytest

import tilewright
from player import Player
from tilewright import Component, Game, InputError, Session
from tilewright.app.sharing.backups import Restoration, backup
from tilewright.components import Outcome, Scores
from tilewright.gym import GameEnv
from tilewright.session.playback import Playback
from tilewright.testing import check_game


class Unlocks(Component):
    stored_as = "quest.unlocks"
    highest_counts: ClassVar = ("rank",)
    coins: int = 0
    rank: int = 0
    badges: frozenset[str] = frozenset()


def earn(world):
    own = world[Unlocks]
    for way in {"left", "right"}.intersection(world.input.pressed):
        world.set(Unlocks(own.coins + 1, own.rank + 1, own.badges | {way}))
    if "down" in world.input.pressed:
        world.set(Outcome("lost"))


QUEST = Game(
    name="quest",
    actions=("left", "right", "down"),
    size=lambda level, settings: (1, 1),
    systems=[earn],
    profile=Unlocks,
)


def stored(home):
    return json.loads((home / "profiles" / "quest" / "profile.json").read_text())["fields"]


def played(keys, game=QUEST):
    player = Player.playing(game).keys(keys)
    session = player.session
    player.shell.quit()
    return session


def test_a_session_starts_with_a_profile_that_saves_and_replays_hold(tmp_path):
    session = Session(QUEST, profile=Unlocks(coins=5))
    session.play("left restart left left undo")
    assert (session.profile.coins, Session(QUEST).profile) == (7, Unlocks())
    session.save(tmp_path / "s.json")
    session.record(tmp_path / "r.json")
    playback = Playback(tmp_path / "r.json", QUEST)
    assert playback.session.profile == Unlocks(coins=5)
    playback.run()
    assert (playback.diverged_at, Session.load(tmp_path / "s.json", QUEST).profile) == (None, session.profile)
    check_game(QUEST, profile=Unlocks(rank=2), seeds=[1], ticks=40)


def test_a_wrong_profile_is_refused():
    with pytest.raises(InputError, match=r"takes a Unlocks\("):
        Session(QUEST, profile=Outcome())
    with pytest.raises(ValueError, match="every field has a default"):
        replace(QUEST, profile=tilewright.components.GridPos)


def test_the_profile_lasts_through_a_loss_a_restart_and_a_resumed_game(home):
    played("left down")
    assert played("left r right").profile.coins == 3
    assert played("left").profile.coins == 4
    assert stored(home) == {"coins": 4, "rank": 4, "badges": ["left", "right"]}


def test_two_windows_keep_each_others_progress(home):
    one, other = Player.playing(QUEST), Player.playing(QUEST)
    one.keys("left left").frames(40)
    other.keys("right").frames(40)
    one.keys("left u").shell.quit()
    other.shell.quit()
    assert stored(home) == {"coins": 3, "rank": 2, "badges": ["left", "right"]}


def test_a_change_that_the_store_refuses_is_stored_with_the_next(home):
    (home / "profiles").mkdir(parents=True)
    (home / "profiles" / "quest").write_text("in the way")
    player = Player.playing(QUEST).keys("left").frames(40)
    assert player.reads("progress is not being saved")
    (home / "profiles" / "quest").unlink()
    player.keys("left").shell.quit()
    assert stored(home)["coins"] == 2


def test_a_profile_takes_upgrades_and_is_left_alone_while_it_needs_one(home):
    played("left down")
    file = home / "profiles" / "quest" / "profile.json"
    file.write_text(file.read_text().replace("coins", "gold"))
    before = file.read_text()
    assert (played("left down").profile.coins, file.read_text()) == (1, before)

    def rename(name, fields):
        return {key.replace("gold", "coins"): value for key, value in fields.items()}

    assert played("left down", replace(QUEST, upgrades=[rename])).profile.coins == 2


def test_a_damaged_profile_is_set_aside_and_never_overwritten(home):
    played("left down")
    (home / "profiles" / "quest" / "profile.json").write_text("{")
    played("right down")
    assert sorted(path.read_text() == "{" for path in (home / "profiles" / "quest").iterdir()) == [False, True]


def test_opening_ones_own_file_of_progress_again_counts_nothing_twice(home, tmp_path):
    played("left left down")
    (tmp_path / "all.zip").write_bytes(backup(home))
    played("right down")
    Restoration(tmp_path / "all.zip", tmp_path.relative_to(tmp_path)).add_to(home, [QUEST])
    assert stored(home) == {"coins": 3, "rank": 3, "badges": ["left", "right"]}


def test_replace_copies_a_component_and_names_a_wrong_field():
    assert tilewright.replace(Unlocks(1, 2), rank=5) == Unlocks(1, 5)
    with pytest.raises(TypeError, match='did you mean "coins"'):
        tilewright.replace(Unlocks(), coin=1)


def test_the_score_and_the_reward_of_one_player_agree_with_scores():
    game = replace(QUEST, systems=[lambda world: world.set(world[Scores].plus(1, 3))])
    session, env = Session(game), GameEnv(game)
    session.play("left")
    env.reset(seed=0)
    assert (session.score, session.scores, env.step(0)[1]) == (3, [3], 3)
