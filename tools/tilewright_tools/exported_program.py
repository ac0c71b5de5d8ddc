"""What an exported program runs: the command line, or with no arguments its one game."""

import multiprocessing
import sys

import click

from tilewright import play
from tilewright_tools import cli
from tilewright_tools.export.inside import exported_games


def main() -> None:
    multiprocessing.freeze_support()
    games = exported_games()
    for name in ("bench", "export", "translate"):  # they start Python, or read source
        del cli.tilewright.commands[name]
    if len(games) == 1 and len(sys.argv) == 1:
        cli.tilewright.add_command(click.Command("alone", callback=lambda: play(games[0])))
        sys.argv.append("alone")
    cli.main()
