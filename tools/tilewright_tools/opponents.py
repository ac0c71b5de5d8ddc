"""`run` against the computer, and `run` in a room online."""

import tempfile
import time
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

from tilewright.backend.desktop.network import DesktopNetwork
from tilewright.core.errors import DivergenceError, InputError, OnlineError, quote
from tilewright.core.input import UNDO, Input, as_player
from tilewright.core.maps import MAX_SIDE
from tilewright.core.script import Step, inputs, parse
from tilewright.core.settings import fields_of
from tilewright.online.match import Match
from tilewright.online.scripted import ScriptedPlayer
from tilewright.search.opponent.choice import check_opponent, computer_move
from tilewright.search.opponent.seats import computer_to_move, undo_to_a_person
from tilewright.session.moves import mover_in
from tilewright.session.session import Session
from tilewright.session.setup import Setup

_MOST_TURNS_ALONE = 10_000
_PATIENCE_AT_FIRST, _PATIENCE = 5, 120
"""Seconds for a relay that has never answered, and for a relay or a player that has gone away."""


def computer_seats(session: Session, given: Sequence[str]) -> dict[int, str]:
    """The strength of each seat that `--computer` names."""
    seats = {}
    for text in given:
        player, _, strength = text.strip().lower().partition(":")
        try:
            check_opponent(session, strength or "hard")
        except InputError as error:
            raise InputError(f"--computer {quote(text)}: {error}") from None
        if player not in map(str, range(1, session.setup.players + 1)):
            raise InputError(
                f"--computer {quote(text)}: write a player from 1 to {session.setup.players}, as in 2:easy"
            )
        seats[int(player)] = strength or "hard"
    return seats


def play_against(session: Session, steps: Iterable[Step], seats: Mapping[int, str], max_ticks: int | None) -> None:
    """Each step is that of whichever person is to move. The computer answers whenever it is its turn."""

    def has_time() -> bool:
        return max_ticks is None or session.tick < max_ticks

    def let_computer_move() -> None:
        for _ in range(_MOST_TURNS_ALONE):
            strength = computer_to_move(session, seats)
            if strength is None or not has_time():
                return
            session.play(computer_move(session, strength))

    let_computer_move()
    for given in inputs(steps):
        if not has_time():
            return
        if given == UNDO:
            undo_to_a_person(session, seats, session.step)
        else:
            session.step(
                as_player(mover_in(session.setup, session.world), given) if session.status == "playing" else given
            )
        let_computer_move()


def play_online(address: str, setup: Setup, script: str, source: str, record: Path | None) -> Session:
    """Returns the game once every player's script has ended. `setup` is the room's if this player is the first."""
    is_host = setup.players > 1
    match = Match(partial(DesktopNetwork().connect, address), "", setup=setup if is_host else None, game=setup.game)
    known = fields_of(setup.game.settings)
    handling = {name: value for name, value in setup.overrides.items() if known[name].handling}
    _own_inputs(script, source, setup, any_cell=True)  # a wrong script is refused before it takes a seat
    player = ScriptedPlayer(match, partial(_own_inputs, script, source), handling)
    try:
        _until_done(
            match, player, "" if is_host else f"; {setup.level.name} is for one player, so name a level for several"
        )
    except DivergenceError as error:
        assert match.session
        path = record or Path(
            tempfile.mkdtemp(prefix="tilewright-"), f"{setup.game.name}-player-{match.seat}.replay.json"
        )
        match.session.record(path)
        raise DivergenceError(f"{address}: {error}. This side's replay is in {path}") from None
    except OnlineError as error:
        raise OnlineError(f"{address}: {error}") from None
    finally:
        match.leave()
    assert match.session
    return match.session


def _until_done(match: Match, player: ScriptedPlayer, advice: str) -> None:
    began = all_here_at = time.monotonic()
    while not player.is_done:
        now = time.monotonic()
        player.update(now - began)
        client = match.client
        members = enumerate(client.roster.members, 1)
        away = [seat for seat, member in members if member and not member.connected and seat not in match.ended]
        if client.is_up_to_date and not away:
            all_here_at = now
        if client.seat is None and client.trouble and now - all_here_at > _PATIENCE_AT_FIRST:
            raise OnlineError(client.trouble + advice)
        if now - all_here_at > _PATIENCE:
            raise OnlineError(client.trouble or f"player {away[0]} has left")
        time.sleep(0.004)


def _own_inputs(script: str, source: str, setup: Setup, any_cell: bool = False) -> Iterable[Input]:
    controls = setup.controls._replace(players=1)
    if any_cell:
        controls = controls._replace(size=(MAX_SIDE, MAX_SIDE))
    return inputs(
        parse(script, setup.game.actions, turn_based=setup.game.clock.turn_based, source=source, controls=controls)
    )
