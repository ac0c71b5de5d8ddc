"""The commands that play games, and list them."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import click

from tilewright.core.errors import InputError, printable
from tilewright.core.files.access import note_input
from tilewright.core.files.atomic import check_output
from tilewright.core.files.text import read_text
from tilewright.core.script import Step
from tilewright.levels.model import Level
from tilewright.session.catalog import installed_games, listed_levels
from tilewright.session.crash import GameCrashError, crash_report, is_crash
from tilewright.session.playback import Playback
from tilewright.session.session import Session
from tilewright_tools.bot_run import run_bot
from tilewright_tools.cli.common import (
    NEGATIVE,
    PATH,
    bot_option,
    computer_option,
    game_and_level,
    game_file_option,
    join_option,
    json_option,
    print_report,
    record_option,
    setup_from,
    show_window,
    start_quickly,
    tell,
)
from tilewright_tools.game_code import GameFiles
from tilewright_tools.progress import Progress
from tilewright_tools.tracing import play_traced

commands = click.Group()


@commands.command("list")
@json_option
def list_games(as_json: bool) -> None:
    """List the games and their levels."""
    games, problems = installed_games()
    levels = {game.name: list(listed_levels(game)) for game in games}
    for problem in problems:
        tell(problem)
    lines = (printable(f"{game}: {' '.join(names)}") for game, names in levels.items())
    click.echo(json.dumps(levels) if as_json else "\n".join(lines))


@commands.command("progress")
@game_file_option
@json_option
def list_progress(as_json: bool) -> None:
    """List what the player has won and has under way."""
    from tilewright_tools.standings import as_table, standings

    found = standings(tell)
    click.echo(json.dumps(found) if as_json else as_table(found))


@commands.command()
@game_and_level
@bot_option
@record_option
@click.option("--watch", is_flag=True, help="Take up each change to the game's code, its level or its art.")
@computer_option
@join_option
def play(
    watch: bool, bot: bool, record: Path | None, computers: Sequence[str], join: str | None, **choice: Any
) -> None:
    """Play GAME in a window.

    GAME is a name or a .py file. LEVEL is a name that `list` shows, a path or a code. A game in progress
    is resumed. With nothing but GAME, a game with a story opens its start menu.
    """
    start_quickly()
    setup = setup_from(**choice)
    from tilewright.app import start

    if record:
        _note_inputs(Session.from_setup(setup))
        check_output(record, is_replay=True)

    if join:
        room = _room_to_join(join, {"--watch": watch, "--bot": bot, "--computer": computers})
        show_window(start.online(room, setup, choice["seed"], record))
        return
    seats = _computer_seats(Session.from_setup(setup), computers) if computers else {}
    bare = choice["seed"] is None and not any(
        (watch, bot, record, seats, choice["level"], choice["pairs"], choice["words"], choice["without"])
    )
    story = start.start_menu(setup.game) if bare else None
    reload, code = (partial(setup_from, **choice), GameFiles(choice["game"])) if watch else (None, None)
    show_window(story or start.player(setup, choice["seed"], record, bot, reload, code=code, computers=seats))


@commands.command()
@game_and_level
@click.option("--input", "script", metavar="SCRIPT", help='Play a script, such as "left up*3 undo".')
@click.option("--input-file", type=PATH, metavar="FILE", help="Play the script in FILE.")
@click.option(
    "--solution",
    type=click.IntRange(min=1),
    is_flag=False,
    flag_value=1,
    metavar="[N]",
    help="Play the level's first solution, or its Nth.",
)
@bot_option
@click.option("--max-ticks", type=click.IntRange(min=0), metavar="N", help="Stop after N ticks.")
@record_option
@click.option("--screenshot", type=PATH, metavar="PNG", help="Draw the final state to PNG.")
@computer_option
@join_option
@click.option("--trace", is_flag=True, help="Say on stderr why each word acted, or did not, and what blocked a step.")
@click.option("--dump", is_flag=True, help="Also list the components of each thing, and of the board.")
@json_option
def run(
    script: str | None,
    input_file: Path | None,
    solution: int | None,
    bot: bool,
    max_ticks: int | None,
    record: Path | None,
    screenshot: Path | None,
    computers: Sequence[str],
    join: str | None,
    trace: bool,
    dump: bool,
    as_json: bool,
    **choice: Any,
) -> None:
    """Play GAME with no window, and report how it stands.

    GAME is a name or a .py file. LEVEL is a name that `list` shows, a path or a code.
    """
    if sum(source is not None for source in (script, input_file, solution)) + bot > 1:
        raise InputError("give only one of --input, --input-file, --solution and --bot")
    if trace and (bot or join or computers):
        raise InputError("--trace follows a script, and cannot be used with --bot, --join or --computer")
    session = Session.from_setup(setup_from(**choice))
    text, source = _script_to_play(session.level, script, input_file, solution)
    steps = [] if join else session.parse(text, source)
    _check_outputs(session, screenshot, record)
    if record:
        session.keep_checksums()
    try:
        if join:
            from tilewright_tools.opponents import play_online  # only now, for a quick start

            room = _room_to_join(join, {"--bot": bot, "--computer": computers, "--max-ticks": max_ticks is not None})
            session = play_online(room, session.setup, text, source, record)
        else:
            _play_here(session, steps, max_ticks, computers, trace=trace)
        if bot:
            run_bot(session, max_ticks)
    except Exception as error:
        if not is_crash(error):
            raise
        raise crash_report(session, record) from error
    if record:
        session.record(record)
    if screenshot:
        from tilewright.graphics.paint.pictures import write_png
        from tilewright_tools import stills

        write_png(stills.screenshot(session), screenshot)
    print_report(session, as_json, dump=dump)


def _play_here(
    session: Session, steps: Sequence[Step], max_ticks: int | None, computers: Sequence[str], *, trace: bool
) -> None:
    if trace:
        play_traced(session, steps, max_ticks, partial(click.echo, err=True))
    elif computers:
        from tilewright_tools.opponents import play_against  # only now, for a quick start

        play_against(session, steps, _computer_seats(session, computers), max_ticks)
    else:
        session.play_steps(steps, until=max_ticks)


def _room_to_join(address: str, others: Mapping[str, object]) -> str:
    from tilewright.online.protocol import checked_room  # only now, for a quick start

    for option, is_given in others.items():
        if is_given:
            raise InputError(f"--join cannot be used with {option}")
    return checked_room(address, "--join")


def _computer_seats(session: Session, given: Sequence[str]) -> dict[int, str]:
    from tilewright_tools.opponents import computer_seats  # as above

    return computer_seats(session, given)


def _note_inputs(session: Session) -> None:
    """A level's theme and pictures are inputs too, which no output may replace, and which a replay takes along."""
    from tilewright.graphics.look_loading import look_for

    with suppress(InputError):  # it is said again if anything is drawn
        look_for(session)
    note_input(*session.setup.files)


@commands.command()
@click.argument("file", type=PATH)
@click.option("--headless", is_flag=True, help="Check it without a window.")
@click.option("--gif", type=PATH, metavar="FILE", help="Draw it to an animated GIF, without a window.")
@game_file_option
@json_option
def replay(file: Path, headless: bool, gif: Path | None, as_json: bool) -> int:
    """Play a replay again, and say at which tick it diverges if it does."""
    playback = Playback(file)
    try:
        if gif:
            from tilewright.app.play.replay import make_showable
            from tilewright_tools.gif import write_gif

            make_showable(playback, tell)
            check_output(gif)
            with Progress() as progress:
                write_gif(
                    playback, gif, progress=lambda tick: progress.show(lambda: f"tick {tick:,} of {playback.ticks:,}")
                )
        elif not headless:
            from tilewright.app import start

            show_window(start.replay_viewer(playback))
        playback.run()
    except Exception as error:
        if not is_crash(error):
            raise
        raise GameCrashError(
            f"{file}: {playback.setup.game.name} crashed at tick {playback.session.tick + 1:,}"
        ) from error
    if playback.diverged_at is None:
        print_report(playback.session, as_json)
        return 0
    print_report(playback.session, as_json, diverged_at=playback.diverged_at)
    tell(f"{file}: diverged from the recording at tick {playback.diverged_at}")
    return NEGATIVE


@commands.command("open")
@click.argument("file", type=PATH)
@game_file_option
def open_file(file: Path) -> None:
    """Open a save, a replay, a level, a collection or a file of progress, in a window."""
    from tilewright.app import incoming
    from tilewright.app.shell import Shell

    shell = Shell()
    incoming.open_file(shell, file)
    show_window(shell)


def _script_to_play(level: Level, script: str | None, input_file: Path | None, solution: int | None) -> tuple[str, str]:
    """The script, and what an error message calls it."""
    if input_file:
        return read_text(input_file), str(input_file)
    if solution:
        if solution > len(level.solutions):
            raise InputError(f"{level.source}: has no solution {solution}; it has {len(level.solutions)}")
        return level.solutions[solution - 1], f"{level.source}: solution {solution}"
    return script or "", "--input"


def _check_outputs(session: Session, screenshot: Path | None, record: Path | None) -> None:
    """Refuse an output that would replace something, before any time goes into playing."""
    if screenshot or record:
        _note_inputs(session)
    if screenshot:
        check_output(screenshot)
    if record:
        check_output(record, is_replay=True)
    if screenshot and record and record.resolve() == screenshot.resolve():
        raise InputError(f"{record}: is named for both --record and --screenshot; choose another name for one")
