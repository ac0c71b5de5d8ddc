"""Bots. One plays through the game's actions, so its game records and replays like anyone's."""

from collections.abc import Iterator
from functools import cache

from tilewright.core.errors import InputError
from tilewright.core.input import Input
from tilewright.core.script import inputs
from tilewright.session.game import Bot, load_part
from tilewright.session.session import Session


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
