"""Versus: a second well, run by the same systems as the first, for another player or for a bot."""

from collections.abc import Callable, Sequence

from tilewright import SideWorld, World
from tilewright.components import Outcome, Score, Scores
from tilewright_games.tetris.garbage import Sent, receive
from tilewright_games.tetris.scoring import stats
from tilewright_games.tetris.state import Garbage


def rival_of(world: World) -> World | None:
    return None if world.settings.rival == "none" else world[SideWorld].beside(world)


def seat_rival(world: World) -> None:
    """The second well begins as a copy of the first, so both get the same pieces."""
    if world.settings.rival != "none":
        world.set(Garbage(dice=world.random.below(2**32)))
        world.set(SideWorld.copy_of(world))


def play_rival(systems: Sequence[Callable[[World], None]]) -> Callable[[World], None]:
    def versus(world: World) -> None:
        rival = rival_of(world)
        if rival is None:
            return
        if world.settings.rival == "player":
            world[SideWorld].play(world, systems, world.input_of(2))
            world.set(Scores((world[Score].points, rival[Score].points, 0, 0)))
        else:
            from tilewright_games.tetris.bot.rival import next_action  # only now, for a quick start

            world[SideWorld].play(world, systems, next_action(rival))
        for sender, receiver in ((world, rival), (rival, world)):
            for event in sender.seen(Sent):
                receive(receiver, event.rows)
        _judge(world, rival)

    return versus


def match_stats(world: World) -> dict[str, int]:
    rival = rival_of(world)
    if rival is None:
        return {}
    own, other = ({"sent": one[Garbage].sent, "coming": len(one[Garbage].coming)} for one in (world, rival))
    return own | {f"rival_{name}": value for name, value in (stats(rival) | other).items()}


def _judge(world: World, rival: World) -> None:
    own, other = (("lost", "playing", "won").index(one[Outcome].status) for one in (world, rival))
    if (own, other) == (1, 1):
        return
    if world.settings.rival == "player":
        if own == other:
            world.set(Outcome("won", winner=0))
        else:
            world.set(Outcome("won", winner=1 if own > other else 2))
    else:
        world.set(Outcome("won" if own > other else "lost"))
