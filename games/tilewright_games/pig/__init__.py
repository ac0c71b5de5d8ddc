"""Where is my pig: a platformer whose laws are sentences, after the student game of that name."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from tilewright import Game, Ticks, Undo, setting
from tilewright.events import Moved
from tilewright.systems import (
    PhysicsSettings,
    carry,
    change,
    count_down,
    embody,
    jump,
    knock_blocks,
    overlapping,
    patrol,
    physics,
    projectile,
    reactions,
    read_rules,
    rules_in_force,
    shoot,
    stride,
    use_traits,
)
from tilewright_games import LEVELS
from tilewright_games.pig import boss
from tilewright_games.pig.outcome import Died, Footing, judge, mark_footing
from tilewright_games.pig.signs import sign


@dataclass(frozen=True)
class Settings(PhysicsSettings):
    sky: Literal["morning", "lagoon", "dusk", "night", "embers", "cavern", "snow", "noon", "dawn"] = setting(
        "morning", cosmetic=True
    )
    getaway: tuple[int, ...] = setting((), cosmetic=True)
    fight: Literal["plain", "fierce"] = "plain"


PIG = Game(
    name="pig",
    title="Where is my pig",
    about="Run, jump, and shoot the words that make the rules.",
    settings=Settings,
    actions=("left", "right", "jump", "shoot"),
    chords=("left+jump", "right+jump"),
    clock=Ticks(),
    terrain=("ground", "brick"),
    things={"sign": sign, "boss": boss.make},
    words=[Path(__file__).with_name("words.json")],
    start=[read_rules, embody, boss.enter_arena],
    systems=[
        # Input and moving floors set the speeds, and then physics moves every body once.
        stride,
        jump,
        patrol,
        carry,
        physics,
        # A shot leaves from where the player now is, and knocks a block in the tick in which it arrives.
        shoot,
        projectile,
        knock_blocks,
        count_down,
        boss.fight,
        use_traits,
        # A knocked block may have made a sentence, and a noun that changes may make another.
        read_rules,
        change,
        read_rules,
        reactions(overlapping),
        # The boss's flinch clears its words away, so the rules are read once more before anything is judged.
        boss.flinch,
        read_rules,
        embody,
        judge,
        mark_footing,  # last, since undo must return only to a moment that the player survived
    ],
    undo=Undo(takes_back=(Moved, Died), returns_to=(Footing,)),
    rules=rules_in_force,
    stats=boss.stats,
    observe=boss.observe,
    levels=LEVELS / "pig",
    story=LEVELS / "pig" / "story" / "pig.story.json",
    look="tilewright_games.pig.look:PigLook",
)
