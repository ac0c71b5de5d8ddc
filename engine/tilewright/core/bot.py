"""Bots. One plays through the game's actions, so its game records and replays like anyone's."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from tilewright.core.game import load_part
from tilewright.core.script import Input, inputs
from tilewright.core.session import Session
from tilewright.core.world import World
from tilewright.errors import InputError


@dataclass(frozen=True)
class Bot:
    see: Callable[[World], Any]
    """What a player can see of the world, as plain data. It is all that `play` gets."""
    play: Callable[[Callable[[], Any]], Iterator[str | None]]
    """Given a function that looks, yields script steps, and returns if it gives up.

    It yields None every few milliseconds while it thinks, so that a window can draw. No tick passes meanwhile.
    """


def bot_inputs(session: Session) -> Iterator[Input | None]:
    """The bot's input for each tick, until the game ends or the bot gives up; None while it thinks."""
    if not session.game.bot:
        raise InputError(f"--bot: {session.game.name} has no bot")
    bot: Bot = load_part(session.game, session.game.bot)
    parse = cache(lambda step: list(inputs(session.parse(step, "the bot"))))

    def playing() -> Iterator[Input | None]:
        steps = bot.play(lambda: bot.see(session.world))
        while session.status == "playing" and (step := next(steps, "")) != "":
            yield from [None] if step is None else parse(step)

    return playing()
