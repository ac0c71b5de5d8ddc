"""My game: collect every gem."""

from pathlib import Path

from tilewright import Game, World, systems
from tilewright.components import Moves, Outcome

HERE = Path(__file__).parent


def judge(world: World) -> None:
    """Won when the last gem is gone. The turn itself gives up when there is nobody left to fetch it."""
    if not world.named("gem"):
        world.set(Outcome("won"))


GAME = Game(
    name="my-game",
    title="My game",
    about="Collect every gem.",
    actions=("left", "right", "up", "down"),
    settings=systems.WordSettings,
    words=[HERE / "words.json"],
    start=[systems.word_start],
    # The words play the whole turn first, so that a gem which has just been taken counts.
    systems=[systems.word_turn, judge],
    rules=systems.rules_in_force,
    stats=lambda world: {"moves": world[Moves].count, "gems_left": len(world.named("gem"))},
    moves=systems.words_moves,
    unread=systems.unread_by_words,
    levels=HERE / "levels",
    look=f"{__name__}.look:GemLook",
)
