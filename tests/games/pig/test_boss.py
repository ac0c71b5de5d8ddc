from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tilewright import Session
from tilewright.components import Body, GridPos
from tilewright.core.input import WAIT, Input
from tilewright.systems import facing
from tilewright_games.pig.boss import Boss, Champion, PhaseBegan
from tilewright_games.pig.perches import Lob
from tilewright_games.pig.throws import Flying, Thrown

pytestmark = pytest.mark.long

SHIPPED = Session("pig", "boss").setup.builder.document


def plain(seed):
    """A flat arena with a wall at each end, and the setting `fight` left as it is."""
    rows = [*["." * 26] * 9, *["#" + "." * 24 + "#"] * 2, "#......l...........B.....#", "#" * 26]
    legend = {"#": "ground", "l": "lele", "B": "boss"}
    return Session("pig", {"game": "pig", "rules": ["lele is you"], "legend": legend, "map": rows}, seed)


def course(seed):
    """The phases of a first round that the player watches from a wall, and the blocks thrown after it."""
    session, phases = watching(seed), []
    while not session.world.each(Flying):
        session.step(WAIT)
        phases += [event.phase for event in session.world.seen(PhaseBegan)]
    return tuple(phases), session.world[Boss].taunt, tuple(flight for _, flight in session.world.each(Flying))


def watching(seed):
    session = plain(seed)
    session.play("left*24 ~left+jump*22 ~left+jump*22 ~left*20")
    return session


def test_the_fight_follows_the_seed_and_each_attack_has_its_warning():
    courses = [course(seed) for seed in range(5)]
    assert course(0) == courses[0]
    assert all(len(set(part)) > 1 for part in zip(*courses, strict=True))
    for phases, _, _ in courses:
        warned = {phase for before, phase in pairwise(phases) if before == "warning"}
        assert warned == {"fireballs", "charge", "stomp"}


def spell(session, words):
    """By the player's own keys: bump the three into one row, then shoot the outer two towards the middle."""
    world, lives = session.world, session.world[Boss].lives

    def places():
        return {world.name(thing)[5:]: pos for thing, pos, _ in world.each(GridPos, Thrown)}

    def walk_to(x):
        body = world.get(world.named("lele")[0], Body)
        while abs(body.x - x) > 0.2 and session.step(Input((), ("right" if x > body.x else "left",))):
            pass
        session.play("wait*5")

    row = world[Boss].floor - 2
    for word, pos in sorted(places().items(), key=lambda item: item[1].x):
        if (pos.y > row) if word in words else (pos.y == row):
            walk_to(pos.x)
            session.play("jump*12 wait*30")
    for word, side, way in ((words[2], 1, "left"), (words[0], -1, "right")):
        walk_to(places()[word].x + side * 1.2)
        session.play(way)
        assert facing(world, world.named("lele")[0]).dx == -side
        while world[Boss].lives == lives and places()[word].x != places()["is"].x + side:
            session.play("jump*20 shoot wait*25")


@settings(max_examples=25)
@given(seed=st.integers(0, 2**32), last=st.sampled_from(["hurt", "you"]))
@pytest.mark.slow
def test_every_rounds_blocks_can_make_the_sentence_in_time(seed, last):
    session = plain(seed)
    world = session.world
    for lives in (3, 2, 1):
        world.set(replace(world[Boss], attacks=()))  # dodging is the stored solutions' part
        while len(world.each(Thrown)) < 5:
            assert session.step(WAIT)
        assert session.report()["stats"] == {"boss_lives": lives, "boss_phase": "spelling"}
        spell(session, ("pig", "is", last))
        if last == "you":
            assert "pig is you" in session.report()["rules"]
            return
        while world[Boss].phase == "reeling" and session.step(WAIT):
            pass
    assert session.status == "won"


def test_blocks_that_are_not_used_in_time_are_swept_up_and_cost_the_pig_nothing():
    session = watching(1)
    while len(session.world.each(Thrown)) < 5:
        assert session.step(WAIT)
    session.play("wait*2400")
    assert not session.world.each(Thrown)
    assert session.report()["stats"]["boss_lives"] == 3


def fierce(seed, *rules):
    """The shipped fight, at the moment when its first blocks have landed."""
    session = Session("pig", SHIPPED | {"rules": list(rules)}, seed)
    session.world.set(replace(session.world[Boss], attacks=()))
    while len(session.world.each(Thrown)) < 5:
        assert session.step(WAIT)
    return session


def thrown(world):
    return {world.name(thing)[5:]: pos for thing, pos, _ in world.each(GridPos, Thrown)}


def test_he_is_large_and_while_you_spell_he_moves_between_platforms_and_burns_one_who_stands_still():
    session, rests = fierce(1, "lele is safe"), set()
    ((_, _, body),) = session.world.each(Champion, Body)
    session.play("wait*60")
    for _ in range(8):
        session.play("wait*300")
        rests.add((body.x, body.y))
    assert (body.w > 1.5, len(rests), {round(y) for _, y in rests}) == (True, 3, {5})
    session = fierce(1)
    while not session.world.each(Lob):
        session.step(WAIT)
    dodger = session.fork()
    session.play("wait*70")
    dodger.play("wait*30 right*20 wait*20")
    assert (session.status, dodger.status) == ("lost", "playing")


@settings(max_examples=20)
@given(seed=st.integers(0, 2**32), last=st.sampled_from(["hurt", "you"]))
@pytest.mark.slow
def test_his_words_are_never_in_order_and_can_always_be_put_in_order_in_half_the_time(seed, last):
    session = fierce(seed, "lele is safe")  # dodging is the stored solutions' part
    world, words, start = session.world, ["pig", "is", last], session.tick
    places, lane = thrown(world), world[Boss].floor - 2
    assert sorted(words, key=lambda word: places[word].x) != words

    def at(x, then):
        body = world.get(world.named("lele")[0], Body)
        while abs(body.x - x) > 0.15:
            assert session.step(Input((), ("right" if x > body.x else "left",)))
        session.play(f"wait*6 {then}")

    at(places["you" if last == "hurt" else "hurt"].x, "jump*12 wait*30")
    (anchor,) = (word for word in words if places[word].y < lane)
    goals = {word: places[anchor].x + index - words.index(anchor) for index, word in enumerate(words) if word != anchor}
    way = -1 if anchor == "is" and places["pig"].x >= places["is"].x else 1
    for word in list(goals)[::-way]:
        while (x := thrown(world)[word].x) != goals[word]:
            raised = [pos.x for pos in thrown(world).values() if pos.y < lane]
            spot = next(spot for back in range(1, 5) if (spot := x - way * back) not in raised)
            at(spot - way * 0.05, f"{'right' if way > 0 else 'left'} jump*20 shoot wait*25")
        at(x, "jump*12 wait*30")
    assert world[Boss].lives == 2 or "pig is you" in session.report()["rules"]
    assert session.tick - start < 30 * 60
