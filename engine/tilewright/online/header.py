"""What a room's founder tells the others of the game. To them it is a stranger's file."""

import random
import tempfile
from contextlib import suppress
from itertools import islice
from pathlib import Path

import msgspec

from tilewright.core.errors import InputError, OnlineError, RunawayError, printable, quote
from tilewright.core.files.documents import parse_json, typed
from tilewright.core.hashing import as_text, fingerprint
from tilewright.core.settings import fields_of
from tilewright.core.values import plain
from tilewright.online.protocol import LONGEST_HEADER
from tilewright.session.catalog import find_game, game_names
from tilewright.session.game import Game
from tilewright.session.random_play import random_play
from tilewright.session.saves.setup_format import StoredSetup
from tilewright.session.saves.stored_setups import restored_setup, stored_setup
from tilewright.session.session import Session
from tilewright.session.setup import Setup

_TRIAL_TICKS = {True: 80, False: 400}
"""By whether the game is one of turns."""
_SOURCE = "the host's game"
_AROUND_A_LEVEL = 4


class _Header(msgspec.Struct, kw_only=True):
    format: int = 1
    version: str
    """As the game names it."""
    behaviour: str
    setup: StoredSetup


def header_for(setup: Setup) -> str:
    """With the level's pictures, if they fit."""
    if setup.players < 2:
        raise InputError(f"{setup.level.source}: is for one player, so it cannot be played online")
    header = _Header(
        version=setup.game.version, behaviour=_behaviour_of(setup), setup=stored_setup(setup, with_files=True)
    )
    if len(msgspec.json.encode(header)) > LONGEST_HEADER:
        header.setup = stored_setup(setup.in_standard_look(), with_files=False)
    text = msgspec.json.encode(header).decode()
    if len(text.encode()) > LONGEST_HEADER:
        raise InputError(f"{setup.level.source}: is past the limit of {LONGEST_HEADER // 2**20} MiB for a game online")
    return text


def setup_in(text: str, wanted: Game | None) -> Setup:
    """Refuses another game than the one that is `wanted`, and another version of it. A game's name is never a path."""
    header = typed(plain(parse_json(text, _SOURCE), _SOURCE, depth=-_AROUND_A_LEVEL), _Header, _SOURCE)
    name = header.setup.game
    if wanted and name.lower() != wanted.name.lower():
        raise OnlineError(f"the room is playing {quote(name)}, and not {wanted.name}")
    if not wanted and name.lower() not in game_names():
        raise OnlineError(f"the room is playing {quote(name)}, which is not installed here")
    game = wanted or find_game(name)
    other_version = f"the room is playing another version of {game.name}"
    if header.version != game.version:
        raise OnlineError(f"{other_version}: {quote(header.version)}, and this is {quote(game.version)}")
    with tempfile.TemporaryDirectory() as empty:  # a level that brings no files may read those beside it
        try:
            setup = restored_setup(header.setup, Path(empty, "room"), game)
            setup.check_confined()
            behaviour = _behaviour_of(setup)
        except InputError as error:
            problem = str(error).replace(f"{Path(empty, 'room')}: ", "")
            raise OnlineError(f"the host's game of {game.name} cannot be opened: {problem}") from None
    if behaviour != header.behaviour:
        raise OnlineError(f"{other_version}: its rules are {printable(header.behaviour[:8])}, and here {behaviour[:8]}")
    return setup


def _behaviour_of(setup: Setup) -> str:
    """A fingerprint of how the game plays, taken by playing it at random. Its code differs between hosts that agree."""
    game, session = setup.game, Session.from_setup(setup)
    trail = [session.hash]
    for given in islice(random_play(session, random.Random(0)), _TRIAL_TICKS[game.clock.turn_based]):
        with suppress(RunawayError):
            session.step(given)
        if game.clock.turn_based or session.tick % 20 == 0:
            trail.append(session.hash)
    return as_text(fingerprint([list(game.actions), sorted(fields_of(game.settings)), len(game.upgrades), trail]))
