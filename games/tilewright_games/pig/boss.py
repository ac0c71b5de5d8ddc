"""The last stand: rounds of attacks, each followed by a taunt and five thrown blocks."""

from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from tilewright import Component, Placed, World
from tilewright.components import Body, Controllable, Facing, Health, Thing
from tilewright.events import Event, Struck, TimeUp
from tilewright.systems import Timer, body_of, demolish, face, facing, launch, move_body, overlapping
from tilewright_games.pig import perches, throws

LIVES = 3
FIREBALL = "fireball"
ATTACKS = ("fireballs", "charge", "stomp")
TAUNTS = 6

Phase = Literal["rest", "warning", "fireballs", "charge", "stomp", "taunt", "spelling", "reeling"]

BEAT = 30
TICKS: dict[Phase, int] = {
    "rest": 45,
    "warning": 54,
    "fireballs": 150,
    "charge": 90,
    "stomp": 54,
    "taunt": 120,
    "spelling": 80 * BEAT,
    "reeling": 3 * BEAT,
}
_FIREBALL_GAP, _FIREBALL_SPEED, _FASTER_A_LIFE = 60, 8.0, 1.5
_STOMP_HEIGHT = 5
_LARGE = 1.875
_LOB_EVERY, _LEAP_EVERY = 5 * BEAT, 10 * BEAT


class Boss(Component):
    """Board-wide, since the fight outlasts the pig. Its `Timer` is on the pig, which has `Champion`."""

    stored_as = "pig.boss"
    left: int = 0
    right: int = 0
    floor: int = 0
    """The cells in which it fights."""
    lives: int = 0
    phase: Phase = "rest"
    attacks: tuple[str, ...] = ()
    """The attacks left in this round, the coming one first."""
    start: float = 0
    goal: float = 0
    """Where its charge or stomp begins and ends."""
    taunt: int = 0


class Champion(Component):
    stored_as = "pig.champion"


class PhaseBegan(Event):
    phase: Phase


class Defeated(Event):
    pass


def make(placed: Placed) -> list[Component]:
    return [Thing("pig"), Champion(), Health(LIVES)]


def enter_arena(world: World) -> None:
    """The boss's arena is the level ground on both sides of it, with room above."""
    champions = world.each(Champion)
    if len(champions) > 1:
        raise ValueError("a level can have only one boss")
    for pig, _ in champions:
        pos = world.place(pig)

        def is_open(x: int, floor: int = pos.y) -> bool:
            column = [world.terrain_at(x, floor - height) for height in range(-1, throws.HEADROOM + 1)]
            return column[0] is not None and not any(column[1:]) and floor >= throws.HEADROOM

        left = right = pos.x
        while is_open(left - 1):
            left -= 1
        while is_open(right + 1):
            right += 1
        if not is_open(pos.x) or right - left + 1 < throws.NARROWEST_ARENA:
            raise ValueError(
                f"row {pos.y + 1}, column {pos.x + 1}: the boss needs level ground {throws.NARROWEST_ARENA} cells "
                f"long, with {throws.HEADROOM + 1} free cells over it"
            )
        if is_fierce(world):
            world.put(pig, Body(pos.x, pos.y + (1 - _LARGE) / 2, _LARGE, _LARGE))
        body_of(world, pig)
        face(world, pig, Facing(-1 if 2 * pos.x > left + right else 1, 0))
        world.set(Boss(left, right, pos.y, LIVES, attacks=tuple(world.random.shuffled(ATTACKS))))
        world.put(pig, Timer(2 * TICKS["rest"]))


def fight(world: World) -> None:
    for blow in world.seen(Struck):
        if blow.kind == FIREBALL and blow.thing is not None and world.find(blow.thing, Controllable):
            demolish(world, blow.thing)
    for pig, _, body in world.each(Champion, Body):
        throws.land(world)
        perches.land_lobs(world)
        perches.fly(world, pig)
        if TimeUp(pig) in world.events:
            _NEXT[world[Boss].phase](world, pig, body)
        boss = world[Boss]
        elapsed = TICKS[boss.phase] - world.get(pig, Timer).ticks
        if world.find(pig, Controllable):
            continue
        if boss.phase == "spelling" and is_fierce(world):
            _harry(world, pig, body, elapsed)
        elif boss.phase == "fireballs" and elapsed % _FIREBALL_GAP == 0:
            speed = _FIREBALL_SPEED + _FASTER_A_LIFE * (LIVES - boss.lives)
            launch(world, pig, facing(world, pig).dx * speed, 0, FIREBALL)
        elif boss.phase in ("charge", "stomp"):
            _rush(world, pig, body, done=(elapsed + 1) / TICKS[boss.phase])


def _rush(world: World, pig: int, body: Body, done: float) -> None:
    """A charge runs along the floor, and a stomp flies in an arc. Either destroys the player at a touch."""
    boss = world[Boss]
    lift = 4 * done * (1 - done) * _STOMP_HEIGHT if boss.phase == "stomp" else 0.0
    x = boss.start + (boss.goal - boss.start) * done
    move_body(world, pig, x, perches.standing_in(boss.floor, body) - lift)
    for _, other in overlapping(world, {pig}):
        if world.find(other, Controllable):
            demolish(world, other, by=pig)


def flinch(world: World) -> None:
    """A lost life ends the round at once, and with it the sentence, so that one spelling costs one life."""
    boss = world[Boss]
    if boss.lives and not world.each(Champion, Body):
        throws.sweep_up(world)
        world.set(replace(boss, lives=0))
        world.emit(Defeated())
    for pig, _, _ in world.each(Champion, Body):
        lives = (world.find(pig, Health) or Health()).lives
        if lives < boss.lives:
            throws.sweep_up(world)
            world.set(replace(boss, lives=lives))
            _begin(world, pig, "reeling", world.get(pig, Timer).ticks % BEAT)  # the fight keeps its beat


def is_fierce(world: World) -> bool:
    return bool(world.settings.fight == "fierce")


def time_to_spell(world: World) -> int:
    return TICKS["spelling"] * (3 if is_fierce(world) else 2) // 2


def attacking(world: World) -> bool:
    return bool(world[Boss].lives) and (world[Boss].phase in ("warning", *ATTACKS) or bool(world.each(perches.Lob)))


def stats(world: World) -> dict[str, object]:
    boss = world[Boss]
    return {"boss_lives": boss.lives, "boss_phase": boss.phase if boss.lives else "defeated"} if boss.right else {}


def observe(world: World) -> dict[str, list[float]]:
    """The boss's lives, its phase by number, and the ticks left of that phase."""
    boss, ticks = world[Boss], sum(timer.ticks for _, timer, _ in world.each(Timer, Champion))
    return {"boss": [boss.lives, [*TICKS].index(boss.phase), ticks]}


def _begin(world: World, pig: int, phase: Phase, extra: int = 0) -> None:
    world.set(replace(world[Boss], phase=phase))
    world.put(pig, Timer(TICKS[phase] + extra))
    world.emit(PhaseBegan(phase))


def _nearest(world: World, body: Body) -> Body | None:
    heroes = (theirs for _, theirs, _ in world.each(Body, Controllable))
    return min(heroes, key=lambda theirs: (abs(theirs.x - body.x), theirs.x, theirs.y), default=None)


def _harry(world: World, pig: int, body: Body, elapsed: int) -> None:
    """While the player spells."""
    boss = world[Boss]
    if elapsed % _LEAP_EVERY == BEAT:
        others = [one for one in perches.perches(world, boss.left, boss.right, boss.floor) if one[0] != body.x]
        if others:
            perches.leap(world, pig, body, *world.random.choice(others))
    prey = _nearest(world, body) if elapsed % _LOB_EVERY == 4 * BEAT else None
    if prey:
        face(world, pig, Facing(1 if prey.x > body.x else -1, 0))
        perches.lob(world, body, prey)


def _warn_or_taunt(world: World, pig: int, body: Body) -> None:
    boss = world[Boss]
    if not boss.attacks:
        world.set(replace(boss, taunt=world.random.below(TAUNTS)))
        _begin(world, pig, "taunt")
        return
    nearest = _nearest(world, body)
    if nearest and is_fierce(world) and nearest.y < boss.floor - 2.5 and nearest is not body:
        perches.lob(world, body, nearest)  # no platform is a place to wait
    prey = nearest.x if nearest else 0
    way = 1 if prey > body.x else -1
    face(world, pig, Facing(way, 0))
    goal = (
        min(max(round(prey), boss.left), boss.right) if boss.attacks[0] == "stomp" else (boss.left, boss.right)[way > 0]
    )
    world.set(replace(boss, start=body.x, goal=goal))
    _begin(world, pig, "warning")


def _attack(world: World, pig: int, body: Body) -> None:
    attack, *later = world[Boss].attacks
    world.set(replace(world[Boss], attacks=tuple(later)))
    _begin(world, pig, next(phase for phase in TICKS if phase == attack))


def _rest(world: World, pig: int, body: Body) -> None:
    _begin(world, pig, "rest")


def _throw(world: World, pig: int, body: Body) -> None:
    boss = world[Boss]
    (throws.throw_jumbled if is_fierce(world) else throws.throw)(world, "pig", boss.left, boss.right, boss.floor)
    _begin(world, pig, "spelling", time_to_spell(world) - TICKS["spelling"])


def _new_round(world: World, pig: int, body: Body) -> None:
    throws.sweep_up(world)
    boss = world[Boss]
    if is_fierce(world):
        perches.leap(world, pig, body, min(max(body.x, boss.left + 1), boss.right - 1), boss.floor)
    elif body.y != boss.floor or not boss.left <= body.x <= boss.right:  # the player has walked it off
        move_body(world, pig, min(max(body.x, boss.left), boss.right), boss.floor)
    world.set(replace(boss, attacks=tuple(world.random.shuffled(ATTACKS))))
    _begin(world, pig, "rest")


_NEXT: dict[Phase, Callable[[World, int, Body], None]] = {
    "rest": _warn_or_taunt,
    "warning": _attack,
    "fireballs": _rest,
    "charge": _rest,
    "stomp": _rest,
    "taunt": _throw,
    "spelling": _new_round,
    "reeling": _new_round,
}
"""What follows each phase."""
