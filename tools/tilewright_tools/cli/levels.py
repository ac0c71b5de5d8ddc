"""The commands that make and check levels."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from tilewright.core.errors import counted, printable
from tilewright.core.files.atomic import check_output
from tilewright.levels.formats import TILED, own_document, read_level, root_for
from tilewright.session.session import Session
from tilewright.session.setup import Setup
from tilewright_tools.cli.common import (
    NEGATIVE,
    PATH,
    game_and_level,
    game_file_option,
    json_option,
    load_game,
    setup_from,
    show_window,
    tell,
    words_option,
)
from tilewright_tools.game_file import game_named

commands = click.Group()


@commands.command()
@click.argument("paths", nargs=-1, required=True, type=PATH)
@game_file_option
@words_option
@click.option("--prove", is_flag=True, help="Also search for a way to win without each of a level's needs.")
@click.option("--seconds", type=click.FloatRange(min=0), default=10, metavar="N", help="For each such search (10).")
@json_option
def check(paths: Sequence[Path], words: Sequence[str], prove: bool, seconds: float, as_json: bool) -> int:
    """Check level files, word packs and folders of them, and replay each stored solution."""
    from tilewright_tools.checker import check_paths

    verdicts = check_paths(paths, words, seconds if prove else None)
    if as_json:
        click.echo(json.dumps([verdict.as_json() for verdict in verdicts]))
    else:
        for verdict in verdicts:
            click.echo("\n".join(map(printable, verdict.lines())))
    return 0 if all(verdict.ok for verdict in verdicts) else NEGATIVE


@commands.command()
@game_and_level
@click.option("--seconds", type=click.FloatRange(min=0), default=60, metavar="N", help="Give up after N seconds (60).")
@click.option("--shortest", is_flag=True, help="Find a win with the fewest moves, which takes far longer.")
@json_option
def solve(seconds: float, shortest: bool, as_json: bool, **choice: Any) -> int:
    """Search a level of a turn-based game for a win."""
    from tilewright_tools.solving import cores, solve_within

    setup = setup_from(**choice)
    result, states = solve_within(Session.from_setup(setup), seconds, shortest=shortest, processes=cores())
    solution = result.script if result.verdict == "solved" else None
    if result.out_of_memory:
        tell("the search reached its memory limit")
    elif result.verdict == "unsolvable" and result.by_chance and setup.level.seed is None:
        tell(f"chance has a say, and this verdict holds only for the seed {setup.seed}")
    elif shortest and result.verdict == "timeout":
        tell("time ran out before a shortest win was found; without --shortest, a longer one may be")
    if as_json:
        click.echo(json.dumps({"verdict": result.verdict, "solution": solution, "states": states}))
    else:
        click.echo(f"{result.verdict}, after {states:,} states" + ("" if solution is None else f": {solution}"))
    return NEGATIVE if solution is None else 0


@commands.command()
@click.argument("level")
@click.option("-o", "--output", type=PATH, required=True, metavar="PNG", help="The picture to write.")
@game_file_option
@words_option
def render(level: str, output: Path, words: Sequence[str]) -> None:
    """Draw a Tiled map as Tiled does, or a JSON level's board."""
    from tilewright.graphics.paint.pictures import write_png
    from tilewright.levels.sharing.codes import means_a_code
    from tilewright.levels.sharing.untrusted import level_in_code
    from tilewright.levels.tiled.reader import read_map
    from tilewright_tools import stills

    coded = means_a_code(level)
    if not coded and own_document(Path(level)) is TILED:
        with root_for(Path(level)).reading():
            picture = stills.map_picture(read_map(Path(level)))
    else:
        found = level_in_code(level) if coded else read_level(Path(level))
        picture = stills.board_picture(Session.from_setup(Setup.of(found.game, found, words=words)))
    check_output(output)
    write_png(picture, output)


@commands.command()
@click.argument("level")
@click.option(
    "--game",
    metavar="GAME",
    callback=load_game,
    help="A new level's game, by name or file. Without it, the editor asks.",
)
@words_option
def edit(level: str, game: str | None, words: Sequence[str]) -> None:
    """Edit a level in a window. LEVEL is a .json or .tmx file, new or not; or a code, to edit a copy."""
    from tilewright.app import start
    from tilewright.app.library.opening import edit_copy, setup_in
    from tilewright.app.shell import Shell
    from tilewright.levels.sharing.codes import means_a_code

    if means_a_code(level):
        shell = Shell()
        edit_copy(shell, setup_in(level))
    else:
        shell = start.editor(Path(level), game, words)
    show_window(shell)


@commands.command("import")
@click.argument("file", type=PATH)
@click.option("-o", "--output", type=PATH, required=True, metavar="DIR", help="The folder to write the levels to.")
@click.option("--collection", metavar="NAME", help="Make them a collection of this name, ready to install.")
def import_levels(file: Path, output: Path, collection: str | None) -> None:
    """Turn a Sokoban (XSB, SOK, SLC) or Keke collection into one level file each."""
    from tilewright_tools.importers import import_collection

    count = import_collection(file, output, collection)
    click.echo(printable(f"{counted(count, 'level')} written to {output}"))


@commands.command()
@click.argument("game")
@click.argument("more", nargs=-1, metavar="")
@click.option(
    "--needs",
    multiple=True,
    required=True,
    metavar="WORD...",
    help="What the levels must need: words, or sentences in quotes.",
)
@click.option("--count", type=click.IntRange(1, 1000), default=1, metavar="N", help="How many levels (1).")
@click.option("--seed", type=int, default=0, metavar="N", help="Another seed gives other levels (0).")
@words_option
@click.option("-o", "--output", type=PATH, required=True, metavar="DIR", help="The folder to write the levels to.")
def generate(
    game: str, more: Sequence[str], needs: Sequence[str], count: int, seed: int, words: Sequence[str], output: Path
) -> int:
    """Make levels of a word game that cannot be won without the given words."""
    from tilewright_tools.generating import write_levels

    wanted = [need.strip() for given in (*needs, *more) for need in given.split(",")]
    written, problem = write_levels(game_named(game), wanted, count, seed, words, output)
    for path in written:
        click.echo(printable(str(path)))
    if problem:
        tell(problem)
    return NEGATIVE if problem else 0
