"""The options and the output that commands share."""

import gc
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from tilewright.core.errors import InputError, printable, quote
from tilewright.core.settings import from_text
from tilewright.session.game import Game
from tilewright.session.session import Session
from tilewright.session.setup import Setup
from tilewright_tools.game_file import game_named
from tilewright_tools.summary import component_lines, summary

if TYPE_CHECKING:
    from tilewright.app.shell import Shell

NEGATIVE, BAD_INPUT, CRASHED, INTERRUPTED = 1, 2, 70, 130
held_warnings: dict[str, None] = {}
"""Held back to the end, since a refusal is one message."""
F = TypeVar("F", bound=Callable[..., Any])
PATH = click.Path(path_type=Path, readable=False)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document and nothing else.")
record_option = click.option("--record", type=PATH, metavar="FILE", help="Write a replay to FILE.")
words_option = click.option("--words", multiple=True, metavar="FILE", help="Load a word pack. Repeatable.")
bot_option = click.option("--bot", is_flag=True, help="Let the game's bot play.")

computer_option = click.option(
    "--computer",
    "computers",
    multiple=True,
    metavar="PLAYER[:STRENGTH]",
    help="Give that seat to the computer: easy, normal or hard (the default). Repeatable.",
)
join_option = click.option(
    "--join", metavar="ws://HOST:PORT/ROOM", help="Play online. The first in a room sets its game."
)


def game_and_level(command: F) -> F:
    for parameter in (
        click.option(
            "--without", multiple=True, metavar="WORD", help="Take the force from a word or a sentence. Repeatable."
        ),
        words_option,
        click.option("--set", "pairs", multiple=True, metavar="KEY=VALUE", help="Change a setting. Repeatable."),
        click.option("--seed", type=int, metavar="N", help="Seed the random generator."),
        click.argument("level", required=False),
        click.argument("game"),
    ):
        command = parameter(command)
    return command


def load_game(context: click.Context, parameter: click.Parameter, argument: str | None) -> str | None:
    return argument and game_named(argument).name


game_file_option = click.option(
    "--game", metavar="FILE.py", callback=load_game, expose_value=False, help="Load a game that is not installed."
)


def setup_from(
    game: str, level: str | None, seed: int | None, pairs: Sequence[str], words: Sequence[str], without: Sequence[str]
) -> Setup:
    found, settings = game_named(game), {}
    if words:
        check_takes_words(found)
    for pair in pairs:
        name, equals, text = pair.partition("=")
        if not equals:
            raise InputError(f"--set {quote(pair)}: write it as KEY=VALUE, as in --set width=5")
        settings[name.strip().lower()] = from_text(found.settings, name, text)
    return Setup.of(found, level, seed, settings, words).lacking(without, "--without")


def check_takes_words(game: Game) -> None:
    if getattr(game, "words", None) is None:
        raise InputError(f"--words: {game.name} is not played with rule words")


def start_quickly() -> None:
    """Imports make no garbage, yet set the collector off again and again. The window turns it back on."""
    gc.disable()
    click.get_current_context().call_on_close(gc.enable)


def print_report(session: Session, as_json: bool, *, dump: bool = False, **extra: object) -> None:
    if as_json:
        click.echo(json.dumps(session.report(components=dump) | extra))
    else:
        click.echo(summary(session))
        if dump:
            click.echo(component_lines(session))


def tell(message: str) -> None:
    click.echo(f"tilewright: {printable(message)}", err=True)


def show_window(shell: "Shell") -> None:
    from tilewright.backend.desktop.graphics import show

    for message in held_warnings:
        shell.notices.warn(message)
    held_warnings.clear()
    show(shell)
