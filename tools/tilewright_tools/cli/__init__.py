"""The command line. What draws is imported only by the commands that draw, so the others start quickly."""

import json
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path

import click

from tilewright.core.errors import DivergenceError, InputError, TilewrightError, on_warning, quote, suggest
from tilewright.core.files.access import guarding_inputs
from tilewright.session.crash import GameCrashError
from tilewright_tools.cli import levels as level_commands
from tilewright_tools.cli import playing, sharing
from tilewright_tools.cli.common import (
    BAD_INPUT,
    CRASHED,
    INTERRUPTED,
    NEGATIVE,
    PATH,
    held_warnings,
    json_option,
    show_window,
    start_quickly,
    tell,
)

_COMMANDS = {**playing.commands.commands, **level_commands.commands.commands, **sharing.commands.commands}


@click.group(commands=_COMMANDS, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tilewright", message="tilewright %(version)s")
@click.pass_context
def tilewright(context: click.Context) -> None:
    """Play, replay and check tile games. With no command, open the launcher."""
    if context.invoked_subcommand is None:
        start_quickly()
        from tilewright.app import start

        show_window(start.launcher())


@tilewright.command()
@click.option("--levels", type=PATH, multiple=True, metavar="FILE", help="A collection for the solver. Repeatable.")
@click.option("--scene", "names", multiple=True, metavar="NAME", help="Measure only this scene. Repeatable.")
@json_option
def bench(levels: Sequence[Path], names: Sequence[str], as_json: bool) -> None:
    """Measure the engine beside its peers, in a few minutes. A peer that is not installed is named and skipped."""
    from tilewright_tools.benchmarks import solver, table

    for name in names:
        if name not in table.scenes():
            raise InputError(f"--scene: there is no scene {quote(name)}; {suggest(name, table.scenes())}")
    for path in levels:
        solver.levels_in(path)  # refused now, and not minutes later
    rows = table.measure(names or [name for name in table.scenes() if name not in table.ON_REQUEST], levels, tell)
    click.echo(json.dumps([row._asdict() for row in rows]) if as_json else table.as_markdown(rows))


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        reconfigure = getattr(stream, "reconfigure", None)
        if reconfigure:
            reconfigure(errors="backslashreplace")  # a title in any script, on a terminal that lacks it
    try:
        with on_warning(held_warnings.setdefault), guarding_inputs():
            status = tilewright.main(prog_name="tilewright", standalone_mode=False)
        for message in held_warnings:
            tell(f"warning: {message}")
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "tilewright"
        tell(f"{error.format_message()} See `{command} --help`.")
        status = BAD_INPUT
    except TilewrightError as error:
        tell(". Also, ".join([str(error), *held_warnings]))
        status = NEGATIVE if isinstance(error, DivergenceError) else BAD_INPUT
    except GameCrashError as crash:
        traceback.print_exception(crash.__cause__)
        tell(str(crash))
        status = CRASHED
    except click.Abort:
        status = INTERRUPTED
    sys.exit(status)
