"""Words: a puzzle whose rules lie on the board, after Arvi Teikari's "Baba Is You"."""

from tilewright import Game, Turns, World
from tilewright.components import Moves, Outcome
from tilewright.systems import (
    Pushes,
    PushSettings,
    change,
    convey,
    reactions,
    read_input,
    read_rules,
    rules_in_force,
    sharing_a_cell,
    unread_by_words,
    use_traits,
    walk,
    wander,
    with_trait,
)
from tilewright_games import LEVELS


def judge(world: World) -> None:
    """With nobody to control the game goes on while something moves, as it may yet push a sentence together."""
    if world[Outcome].status == "playing" and not (with_trait(world, "controlled") or with_trait(world, "moving")):
        world.set(Outcome("lost"))


WORDS = Game(
    name="words",
    about="The rules lie on the board. Push the words to change them.",
    settings=PushSettings,
    actions=("left", "right", "up", "down"),
    clock=Turns(),
    words=(),
    start=[read_rules],
    systems=[
        *(read_input, walk, wander, convey, use_traits),
        *(read_rules, change, read_rules),
        *(reactions(sharing_a_cell), judge),
    ],
    rules=rules_in_force,
    stats=lambda world: {"moves": world[Moves].count, "pushes": world[Pushes].count},
    unread=unread_by_words,
    levels=LEVELS / "words",
    look="tilewright_games.words.look:WordsLook",
)
