"""The commands that start a game of one's own, and hand games and levels on."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from tilewright.core.errors import InputError, counted, printable, quote
from tilewright_tools.cli.common import (
    PATH,
    game_and_level,
    game_file_option,
    setup_from,
    tell,
)

commands = click.Group()


@commands.command()
@click.argument("source", type=PATH, metavar="FOLDER_OR_ZIP")
@click.option("--replace", is_flag=True, help="Replace a collection of the same name, even if another author made it.")
@game_file_option
def install(source: Path, replace: bool) -> None:
    """Add a collection of levels to its game's list, or update one of its name."""
    from tilewright.app.sharing.installing import Arrival

    arrival = Arrival(source)
    rival = arrival.rival() if not replace and _can_ask() else None
    if rival:
        replace = click.confirm(printable(f"{rival.description} has the same name. Replace it?"), err=True)
    collection, count = arrival.install(replace_rival=replace)
    game, name = collection.manifest.game, collection.manifest.name
    click.echo(printable(f"{collection.title}: {counted(count, 'level')} of {game}, listed as {name}/..."))


@commands.command("uninstall")
@click.argument("name")
def remove_collection(name: str) -> None:
    """Remove a collection. What was won in it is remembered."""
    from tilewright.app.sharing.installing import uninstall

    click.echo(printable(f"{uninstall(name).title} is removed"))


@commands.command()
@game_and_level
@click.option("--solution", "--solutions", is_flag=True, help="Put the level's solutions in too.")
def share(solution: bool, **choice: Any) -> None:
    """Print a level code, which holds the whole level with its words and pictures."""
    from tilewright.app.sharing.bundles import level_code

    if choice["without"]:
        raise InputError("--without: a level code cannot hold it")
    click.echo(level_code(setup_from(**choice), solutions=solution))


@commands.command()
@click.argument("name", type=PATH)
@click.option(
    "--template",
    type=click.Choice(
        ["words", "mines", "dungeon", "platformer", "duel", "match3", "tactics", "reversi"], case_sensitive=False
    ),
    default="words",
    help="The game to start from (words).",
)
def new(name: Path, template: str) -> None:
    """Write a small game to build on, as a project in the new folder NAME."""
    from tilewright_tools.scaffold import write_project

    click.echo("\n".join(map(printable, write_project(name, template))))


@commands.command()
@click.argument("game")
@click.argument("language")
def translate(game: str, language: str) -> None:
    """Write or update GAME's gettext catalogue for a LANGUAGE such as ko, with all that the game says."""
    from tilewright_tools import translating
    from tilewright_tools.game_file import game_from

    path, count, waiting = translating.translate(game_from(game), language)
    click.echo(printable(f"{path}: {count} texts, of which {waiting} are still to be translated"))


@commands.command()
@click.argument("games", nargs=-1, metavar="[GAME]...")
@click.option("--web", type=PATH, metavar="DIR", help="Write static files for any web host.")
@click.option("--app", type=PATH, metavar="DIR", help="Write a program for this kind of system, which needs no Python.")
@click.option("--serve", is_flag=True, help="With --web: then show it on this machine.")
@click.option("--id", "identity", metavar="NAME", help="With --web: the name under which browsers keep its progress.")
@click.option(
    "--relay", metavar="ADDRESS", help="With --web: the relay for online play, such as wss://example.org/relay/."
)
def export(
    games: Sequence[str], web: Path | None, app: Path | None, serve: bool, identity: str | None, relay: str | None
) -> None:
    """Turn games into a web page or a program. GAME is a name or a .py file; with none, all that are installed."""
    if (web is None) == (app is None) or ((serve or identity or relay) and web is None):
        raise InputError("give either --web DIR, with --serve, --id or --relay if you like, or --app DIR")
    from tilewright.online.protocol import checked_relay
    from tilewright_tools.export.app import write_program
    from tilewright_tools.export.bundle import Bundle
    from tilewright_tools.export.destination import building, identity_for
    from tilewright_tools.export.serve import serve as show
    from tilewright_tools.export.web import write_site

    relay = relay and checked_relay(relay, "--relay")
    bundle, folder = Bundle(games), web or app or Path()
    names = [game.name.lower() for game in bundle.games]
    identity = identity or identity_for(folder, names)
    with building(folder, games=names, identity=identity) as draft:
        if web:
            write_site(bundle, draft, tell, identity, relay)
        else:
            write_program(bundle, draft, tell)
        size = sum(path.lstat().st_size for path in draft.rglob("*"))
    click.echo(printable(f"{folder}: {', '.join(game.name for game in bundle.games)}, {size / 1e6:.1f} MB"))
    if web:
        tell(f"browsers keep its progress under the id {quote(identity)}")
    if serve:
        show(folder, click.echo)


@commands.command("serve")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8471, metavar="N", help="The port (8471). 0 takes a free one."
)
@click.option(
    "--host", default="127.0.0.1", metavar="ADDRESS", help="Where to listen. By default only this machine can connect."
)
@click.option("--site", type=PATH, metavar="DIR", help="Also serve this web export, which then uses this relay.")
@click.option(
    "--origin", "origins", multiple=True, metavar="URL", help="Let pages from there connect, or with * any. Repeatable."
)
def serve_relay(port: int, host: str, site: Path | None, origins: Sequence[str]) -> None:
    """Run a relay for online play. It passes the players' input on, and runs no game."""
    from tilewright.online.rooms import Relay
    from tilewright.online.server import RelayServer
    from tilewright_tools.site import Site

    server = RelayServer(Relay(), host, port, site=Site(site) if site else None, origins=origins)
    place = f"[{host}]:{server.port}" if ":" in host else f"{host}:{server.port}"
    click.echo(
        f"The relay is at ws://{place}/" + (f", and the page at http://{place}/" if site else "") + ". Ctrl+C stops."
    )
    with suppress(KeyboardInterrupt):
        server.run()


def _can_ask() -> bool:
    """Windows calls even NUL a terminal, so the stream that would show the question must be one too."""
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))
