"""The command line. What draws is imported only by the commands that draw, so the others start quickly."""

import gc
import json
import sys
import traceback
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from tilewright.core.settings import from_text
from tilewright.errors import InputError, TilewrightError, on_warning, printable, quote, suggest
from tilewright.files.access import guarding_inputs
from tilewright.files.atomic import check_writable
from tilewright.files.text import read_text
from tilewright.levels.formats import TILED, own_document, read_level
from tilewright.session.catalog import installed_games, level_paths
from tilewright.session.crash import GameCrash, crash_report
from tilewright.session.game import Game
from tilewright.session.playback import Playback
from tilewright.session.session import Session
from tilewright.session.setup import Setup
from tilewright_tools.bot_run import run_bot
from tilewright_tools.game_file import game_from
from tilewright_tools.progress import Progress
from tilewright_tools.summary import summary

if TYPE_CHECKING:
    from tilewright.app.shell import Shell

NEGATIVE, BAD_INPUT, CRASHED, INTERRUPTED = 1, 2, 70, 130

_warnings: dict[str, None] = {}
"""Held back to the end, since a refusal is one message."""

F = TypeVar("F", bound=Callable[..., Any])

_PATH = click.Path(path_type=Path, readable=False)
_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON document and nothing else.")
_record = click.option("--record", type=_PATH, metavar="FILE", help="Write a replay to FILE.")
_words = click.option("--words", multiple=True, metavar="FILE", help="Load a word pack. Repeatable.")
_bot = click.option("--bot", is_flag=True, help="Let the game's bot play.")


def _game_and_level(command: F) -> F:
    for parameter in (
        _words,
        click.option("--set", "pairs", multiple=True, metavar="KEY=VALUE", help="Change a setting. Repeatable."),
        click.option("--seed", type=int, metavar="N", help="Seed the random generator."),
        click.argument("level", required=False),
        click.argument("game"),
    ):
        command = parameter(command)
    return command


@cache
def _game(argument: str) -> Game:
    return game_from(argument)


def _load_game(context: click.Context, parameter: click.Parameter, argument: str | None) -> str | None:
    return argument and _game(argument).name


_game_file = click.option(
    "--game", metavar="FILE.py", callback=_load_game, expose_value=False, help="Load a game that is not installed."
)


def _setup(game: str, level: str | None, seed: int | None, pairs: Sequence[str], words: Sequence[str]) -> Setup:
    found, settings = _game(game), {}
    for pair in pairs:
        name, equals, text = pair.partition("=")
        if not equals:
            raise InputError(f"--set {quote(pair)}: write it as KEY=VALUE, as in --set width=5")
        settings[name.strip().lower()] = from_text(found.settings, name, text)
    return Setup.of(found, level, seed, settings, words)


def _start_quickly() -> None:
    """Imports make no garbage, yet set the collector off again and again. The window turns it back on."""
    gc.disable()
    click.get_current_context().call_on_close(gc.enable)


def _report(session: Session, as_json: bool, **extra: object) -> None:
    click.echo(json.dumps(session.report() | extra) if as_json else summary(session))


def _complain(message: str) -> None:
    click.echo(f"tilewright: {printable(message)}", err=True)


def _show(shell: "Shell") -> None:
    from tilewright.backend.desktop.graphics import show

    for message in _warnings:
        shell.notices.warn(message)
    _warnings.clear()
    show(shell)


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tilewright", message="tilewright %(version)s")
@click.pass_context
def tilewright(context: click.Context) -> None:
    """Play, replay and check tile games. With no command, open the launcher."""
    if context.invoked_subcommand is None:
        _start_quickly()
        from tilewright.app import start

        _show(start.launcher())


@tilewright.command("list")
@_json
def list_games(as_json: bool) -> None:
    """List the games and their levels."""
    games, problems = installed_games()
    levels = {game.name: list(level_paths(game)) for game in games}
    for problem in problems:
        _complain(problem)
    lines = (printable(f"{game}: {' '.join(names)}") for game, names in levels.items())
    click.echo(json.dumps(levels) if as_json else "\n".join(lines))


@tilewright.command("progress")
@_game_file
@_json
def list_progress(as_json: bool) -> None:
    """List what the player has won and has under way."""
    from tilewright_tools.standings import as_table, standings

    found = standings(_complain)
    click.echo(json.dumps(found) if as_json else as_table(found))


@tilewright.command()
@_game_and_level
@_bot
@_record
@click.option("--watch", is_flag=True, help="Start again whenever the level, a tileset or a pack is saved.")
def play(watch: bool, bot: bool, record: Path | None, **choice: Any) -> None:
    """Play GAME in a window.

    GAME is a name or a .py file. LEVEL is a name that `list` shows, or a path. A game in progress
    is resumed. With nothing but GAME, a game with a story opens its start menu.
    """
    _start_quickly()
    setup = _setup(**choice)
    from tilewright.app import start
    from tilewright.view.look import look_of

    if record:
        look_of(setup.game)(Session.from_setup(setup))  # its theme and pictures are inputs too
        check_writable(record)

    bare = choice["seed"] is None and not any((watch, bot, record, choice["level"], choice["pairs"], choice["words"]))
    story = start.start_menu(setup.game) if bare else None
    _show(story or start.player(setup, choice["seed"], record, bot, (lambda: _setup(**choice)) if watch else None))


@tilewright.command()
@_game_and_level
@click.option("--input", "script", metavar="SCRIPT", help='Play a script, such as "left up*3 undo".')
@click.option("--input-file", type=_PATH, metavar="FILE", help="Play the script in FILE.")
@click.option(
    "--solution",
    type=click.IntRange(min=1),
    is_flag=False,
    flag_value=1,
    metavar="[N]",
    help="Play the level's first solution, or its Nth.",
)
@_bot
@click.option("--max-ticks", type=click.IntRange(min=0), metavar="N", help="Stop after N ticks.")
@_record
@click.option("--screenshot", type=_PATH, metavar="PNG", help="Draw the final state to PNG.")
@_json
def run(
    script: str | None,
    input_file: Path | None,
    solution: int | None,
    bot: bool,
    max_ticks: int | None,
    record: Path | None,
    screenshot: Path | None,
    as_json: bool,
    **choice: Any,
) -> None:
    """Play GAME with no window, and report how it stands.

    GAME is a name or a .py file. LEVEL is a name that `list` shows, or a path.
    """
    if sum(source is not None for source in (script, input_file, solution)) + bot > 1:
        raise InputError("give only one of --input, --input-file, --solution and --bot")
    session = Session.from_setup(_setup(**choice))
    level, source = session.level, "--input"
    if input_file:
        script, source = read_text(input_file), str(input_file)
    elif solution:
        if solution > len(level.solutions):
            raise InputError(f"{level.source}: has no solution {solution}; it has {len(level.solutions)}")
        script, source = level.solutions[solution - 1], f"{level.source}: solution {solution}"
    steps = session.parse(script or "", source)
    if screenshot:
        from tilewright.view.look import look_of

        look_of(session.game)(session)  # its theme and pictures are inputs too
        check_writable(screenshot)
    if record:
        check_writable(record)
        if screenshot and record.resolve() == screenshot.resolve():
            raise InputError(f"{record}: is named for both --record and --screenshot; choose another name for one")
        session.keep_checksums()
    try:
        session.play_steps(steps, until=max_ticks)
        if bot:
            run_bot(session, max_ticks)
    except TilewrightError:
        raise
    except Exception as error:
        raise crash_report(session, record) from error
    if record:
        session.record(record)
    if screenshot:
        from tilewright.view.paint.pictures import write_png
        from tilewright_tools import stills

        write_png(stills.screenshot(session), screenshot)
    _report(session, as_json)


@tilewright.command()
@click.argument("file", type=_PATH)
@click.option("--headless", is_flag=True, help="Check it without a window.")
@click.option("--gif", type=_PATH, metavar="FILE", help="Draw it to an animated GIF, without a window.")
@_game_file
@_json
def replay(file: Path, headless: bool, gif: Path | None, as_json: bool) -> int:
    """Play a replay again, and say at which tick it diverges if it does."""
    playback = Playback(file)
    try:
        if gif:
            from tilewright.app import start
            from tilewright_tools.gif import write_gif

            start.make_showable(playback, _complain)
            check_writable(gif)
            with Progress() as progress:
                write_gif(
                    playback, gif, progress=lambda tick: progress.show(lambda: f"tick {tick:,} of {playback.ticks:,}")
                )
        elif not headless:
            from tilewright.app import start

            _show(start.replay_viewer(playback))
        playback.run()
    except (TilewrightError, GameCrash):
        raise
    except Exception as error:
        raise GameCrash(f"{file}: {playback.setup.game.name} crashed at tick {playback.session.tick + 1:,}") from error
    if playback.diverged_at is None:
        _report(playback.session, as_json)
        return 0
    _report(playback.session, as_json, diverged_at=playback.diverged_at)
    _complain(f"{file}: diverged from the recording at tick {playback.diverged_at}")
    return NEGATIVE


@tilewright.command("open")
@click.argument("file", type=_PATH)
@_game_file
def open_file(file: Path) -> None:
    """Go on from a save, or watch a replay, in a window."""
    from tilewright.app import start
    from tilewright.app.shell import Shell

    start.open_file(shell := Shell(), file)
    _show(shell)


@tilewright.command()
@click.argument("paths", nargs=-1, required=True, type=_PATH)
@_game_file
@_words
@_json
def check(paths: Sequence[Path], words: Sequence[str], as_json: bool) -> int:
    """Check level files, word packs and folders of them, and replay each stored solution."""
    from tilewright_tools.checker import check_paths

    verdicts = check_paths(paths, words)
    if as_json:
        click.echo(json.dumps([verdict.as_json() for verdict in verdicts]))
    else:
        for verdict in verdicts:
            click.echo("\n".join(map(printable, verdict.lines())))
    return 0 if all(verdict.ok for verdict in verdicts) else NEGATIVE


@tilewright.command()
@_game_and_level
@click.option("--seconds", type=click.FloatRange(min=0), default=60, metavar="N", help="Give up after N seconds (60).")
@click.option("--shortest", is_flag=True, help="Find a win with the fewest moves, which takes far longer.")
@_json
def solve(seconds: float, shortest: bool, as_json: bool, **choice: Any) -> int:
    """Search a level of a turn-based game for a win."""
    from tilewright_tools.solving import cores, solve_within

    result, states = solve_within(Session.from_setup(_setup(**choice)), seconds, shortest=shortest, processes=cores())
    solution = result.script if result.verdict == "solved" else None
    if result.out_of_memory:
        _complain("the search reached its memory limit")
    elif shortest and result.verdict == "timeout":
        _complain("time ran out before a shortest win was found; without --shortest, a longer one may be")
    if as_json:
        click.echo(json.dumps({"verdict": result.verdict, "solution": solution, "states": states}))
    else:
        click.echo(f"{result.verdict}, after {states:,} states" + ("" if solution is None else f": {solution}"))
    return NEGATIVE if solution is None else 0


@tilewright.command()
@click.argument("level", type=_PATH)
@click.option("-o", "--output", type=_PATH, required=True, metavar="PNG", help="The picture to write.")
@_game_file
@_words
def render(level: Path, output: Path, words: Sequence[str]) -> None:
    """Draw a Tiled map as Tiled does, or a JSON level's board."""
    from tilewright.levels.tiled.reader import read_map
    from tilewright.view.paint.pictures import write_png
    from tilewright_tools import stills

    if own_document(level) is TILED:
        picture = stills.map_picture(read_map(level))
    else:
        found = read_level(level)
        picture = stills.board_picture(Session.from_setup(Setup.of(found.game, found, words=words)))
    check_writable(output)
    write_png(picture, output)


@tilewright.command()
@click.argument("level", type=_PATH)
@click.option(
    "--game",
    metavar="GAME",
    callback=_load_game,
    help="A new level's game, by name or file. Without it, the editor asks.",
)
@_words
def edit(level: Path, game: str | None, words: Sequence[str]) -> None:
    """Edit a level in a window. LEVEL is a .json or .tmx file, which need not exist yet."""
    from tilewright_tools.editor import editor

    _show(editor(level, game, words))


@tilewright.command("import")
@click.argument("file", type=_PATH)
@click.option("-o", "--output", type=_PATH, required=True, metavar="DIR", help="The folder to write the levels to.")
def import_levels(file: Path, output: Path) -> None:
    """Turn a Sokoban (XSB, SOK, SLC) or Keke collection into one level file each."""
    from tilewright_tools.importers import import_collection

    count = import_collection(file, output)
    click.echo(printable(f"{count} level{'s' * (count != 1)} written to {output}"))


@tilewright.command()
@click.argument("name", type=_PATH)
@click.option(
    "--template",
    type=click.Choice(["words", "mines", "dungeon", "platformer", "duel"], case_sensitive=False),
    default="words",
    help="The game to start from: rule words (the default), clicks, a dungeon, a platformer, or two players.",
)
def new(name: Path, template: str) -> None:
    """Write a small game to build on, as a project in the new folder NAME."""
    from tilewright_tools.scaffold import write_project

    click.echo("\n".join(map(printable, write_project(name, template))))


@tilewright.command()
@click.argument("games", nargs=-1, metavar="[GAME]...")
@click.option("--web", type=_PATH, metavar="DIR", help="Write static files for any web host.")
@click.option(
    "--app", type=_PATH, metavar="DIR", help="Write a program for this kind of system, which needs no Python."
)
@click.option("--serve", is_flag=True, help="With --web: then show it on this machine.")
def export(games: Sequence[str], web: Path | None, app: Path | None, serve: bool) -> None:
    """Turn games into a web page or a program. GAME is a name or a .py file; with none, all that are installed."""
    if (web is None) == (app is None) or (serve and web is None):
        raise InputError("give either --web DIR, with --serve if you like, or --app DIR")
    from tilewright_tools.export.app import write_program
    from tilewright_tools.export.bundle import Bundle
    from tilewright_tools.export.destination import building
    from tilewright_tools.export.serve import serve as show
    from tilewright_tools.export.web import write_site

    bundle, folder = Bundle(games), web or app or Path()
    with building(folder) as draft:
        (write_site if web else write_program)(bundle, draft, _complain)
        size = sum(path.lstat().st_size for path in draft.rglob("*"))
    click.echo(printable(f"{folder}: {', '.join(game.name for game in bundle.games)}, {size / 1e6:.1f} MB"))
    if serve:
        show(folder, click.echo)


@tilewright.command()
@click.option("--levels", type=_PATH, multiple=True, metavar="FILE", help="A collection for the solver. Repeatable.")
@click.option("--scene", "names", multiple=True, metavar="NAME", help="Measure only this scene. Repeatable.")
@_json
def bench(levels: Sequence[Path], names: Sequence[str], as_json: bool) -> None:
    """Measure the engine beside its peers, in a few minutes. A peer that is not installed is named and skipped."""
    from tilewright_tools.benchmarks import solver, table

    for name in names:
        if name not in table.scenes():
            raise InputError(f"--scene: there is no scene {quote(name)}; {suggest(name, table.scenes())}")
    for path in levels:
        solver.levels_in(path)  # refused now, and not minutes later
    rows = table.measure(names or [name for name in table.scenes() if name not in table.ON_REQUEST], levels, _complain)
    click.echo(json.dumps([row._asdict() for row in rows]) if as_json else table.as_markdown(rows))


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")  # a title in any script, on a terminal that lacks it
    try:
        with on_warning(_warnings.setdefault), guarding_inputs():
            status = tilewright.main(prog_name="tilewright", standalone_mode=False)
        for message in _warnings:
            _complain(f"warning: {message}")
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "tilewright"
        _complain(f"{error.format_message()} See `{command} --help`.")
        status = BAD_INPUT
    except TilewrightError as error:
        _complain(". Also, ".join([str(error), *_warnings]))
        status = BAD_INPUT
    except GameCrash as crash:
        traceback.print_exception(crash.__cause__)
        _complain(str(crash))
        status = CRASHED
    except click.Abort:
        status = INTERRUPTED
    sys.exit(status)
