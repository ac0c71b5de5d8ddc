"""The menus that lead to an opponent: the computer, somebody at this machine, or a friend online."""

import secrets
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from tilewright.app.app_screen import AppScreen
from tilewright.app.menus.forms import Form, Prompt
from tilewright.app.menus.menu import Menu
from tilewright.app.online.invitations import address_in, link_to, new_room
from tilewright.app.online.lobby import Lobby
from tilewright.app.online.visit import Visit
from tilewright.app.personal import with_own_handling
from tilewright.app.play.computer_driver import ComputerDriver
from tilewright.app.play.controls import PlayControls
from tilewright.app.shell import Shell
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.ui.controls import Button, Toggle
from tilewright.graphics.ui.widget import Control
from tilewright.online.protocol import LONGEST_NAME, checked_relay
from tilewright.session.progress.profile_store import ProfileStore
from tilewright.session.setup import Setup

PlayHere = Callable[[Mapping[int, str]], object]
"""Plays on this machine, with the computer in these seats."""


def choose_opponent(under: AppScreen, setup: Setup, play_here: PlayHere) -> None:
    menu = Menu(under.shell, under.palette, tr("Who plays?"))

    def play(seats: Mapping[int, str]) -> None:
        under.shell.return_to(under)
        under.shell.attempt(partial(play_here, seats))

    if setup.game.to_move:
        menu.items.append(Button(tr("Against the computer"), partial(_choose_strength, menu, setup, play)))
    menu.items.append(Button(tr("On this machine"), partial(play, {})))
    if under.shell.host.network.is_available:
        menu.items.append(Button(tr("Online"), partial(open_online, menu, setup)))
    menu.items.append(Button(tr("Back"), menu.close))
    under.shell.open(menu)


def change_opponent(play: PlayControls) -> None:
    """For a game that is on screen. The computer takes over, or gives up, its seats as the game stands."""
    choose_opponent(play, play.playthrough.given, lambda seats: setattr(play, "computer", ComputerDriver(seats)))


def open_online(under: AppScreen, setup: Setup | None) -> None:
    """With no setup there is nothing to host."""
    shell = under.shell

    def rename(name: str) -> None:
        shell.choose(name=name[:LONGEST_NAME])

    def rows(form: Form) -> list[Control]:
        found: list[Control] = [Button(tr("Host a game"), partial(_choose_relay, form, setup))] if setup else []
        about = tr("Paste the link or the code that the host has given you.")
        found.append(
            Button(
                tr("Join a friend"),
                partial(Prompt, form, tr("Join a friend"), "", partial(ask_to_join, form), about, lines=2),
            )
        )
        return [*found, form.text_row(tr("Your name"), shell.options.name, rename, tr("The other players see it."))]

    Form(under, tr("Online"), rows)


def ask_to_join(under: AppScreen, invitation: str) -> None:
    """The desktop shows where it is about to connect, since a link may be a stranger's."""
    shell, network = under.shell, under.shell.host.network
    address = address_in(invitation, network, shell.options.relay)
    relay, _, room = address.rpartition("/")
    join = partial(enter, shell, address, link_to(room, f"{relay}/", network))
    if network.only_relay:
        join()
        return
    menu = Menu(shell, under.palette, tr("Join a friend"), [tr("This connects to {address}", address=f"{relay}/")])
    menu.items = [Button(tr("Connect"), join), Button(tr("Cancel"), menu.close)]
    shell.open(menu)


def enter(shell: Shell, address: str, link: str, setup: Setup | None = None, record_to: Path | None = None) -> None:
    """Open a room's lobby. With a `setup` for several, this player makes the room if it is not there."""
    to_host = setup if setup and setup.players > 1 else None
    game = setup.game if setup else shell.only_game
    visit = Visit(shell, address, link, setup=to_host, game=game, record_to=record_to)
    screens = [panel for panel in shell.panels if panel.fills_window]
    if screens:
        shell.return_to(screens[-1])
    shell.open(Lobby(shell, visit))


def as_hosted(shell: Shell, setup: Setup, seed: int | None = None) -> Setup:
    """With the host's handling and profile, and a new deal unless the level or the player has fixed one."""
    if seed is None and setup.level.seed is None:
        setup = setup.with_seed(secrets.randbits(32))
    return with_own_handling(shell, setup).with_profile(ProfileStore(shell.folder, setup.game).read())


def _choose_strength(under: AppScreen, setup: Setup, play: PlayHere) -> None:
    menu, computer_begins = Menu(under.shell, under.palette, tr("Against the computer")), False

    def let_it_begin(begins: bool) -> None:
        nonlocal computer_begins
        computer_begins = begins

    def begin(strength: str) -> None:
        person = 2 if computer_begins else 1
        play({seat: strength for seat in range(1, setup.players + 1) if seat != person})

    labels = {"easy": tr("Easy"), "normal": tr("Normal"), "hard": tr("Hard")}
    menu.items = [Button(label, partial(begin, strength)) for strength, label in labels.items()]
    menu.items.append(Toggle(tr("The computer begins"), lambda: computer_begins, let_it_begin))
    menu.items.append(Button(tr("Back"), menu.close))
    menu.focus = 1
    under.shell.open(menu)


def _choose_relay(under: AppScreen, setup: Setup) -> None:
    shell, network = under.shell, under.shell.host.network

    def host_on(relay: str, known_as: str, room: str) -> None:
        enter(shell, relay + room, link_to(room, known_as, network), as_hosted(shell, setup))

    def on_this_machine(to_local_network: bool) -> None:
        room = new_room()
        host_on(*network.open_relay(room, to_local_network=to_local_network), room)

    def through(text: str) -> None:
        relay = checked_relay(text, tr("The relay"))
        shell.choose(relay=relay)
        host_on(relay, relay, new_room())

    if network.only_relay:
        host_on(network.only_relay, network.only_relay, new_room())
        return
    about = tr("A friend elsewhere needs a relay that you can both reach, such as wss://example.org/relay/")
    question = tr(
        "Shall other machines on your local network be able to connect to this one? Only the link lets them in."
    )
    menu = Menu(shell, under.palette, tr("Host a game"), [question])
    menu.items = [
        Button(tr("No, only this machine"), partial(shell.attempt, partial(on_this_machine, False))),
        Button(tr("Yes, open it to the local network"), partial(shell.attempt, partial(on_this_machine, True))),
        Button(tr("Use a relay instead"), lambda: Prompt(menu, tr("The relay"), shell.options.relay, through, about)),
        Button(tr("Back"), menu.close),
    ]
    shell.open(menu)
