"""Turns the players' lists into one game. Every machine does this alone, and comes to the same result.

A list is lines of text. Its first is `go`, with the player's handling. Then the match goes in *rounds*, each of which
takes the next line from every list:

| line | meaning |
|---|---|
| `>` and a step, as in `>left+~soft` | the player's input |
| `-` | nothing, in a round that another player has begun |
| `undo`, `restart`, `rematch` | a vote. It is carried out once everyone has given the same |
| `no` | against whatever is being voted on |

Two lines take no round. `end` stands for `-` in all that are to come, and `#30 9f2c` gives the hash after round 30.
"""

import urllib.parse
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from tilewright.core.components import Outcome
from tilewright.core.errors import InputError, OnlineError, RunawayError, quote
from tilewright.core.files.documents import parse_json
from tilewright.core.hashing import fingerprint
from tilewright.core.input import RESTART, UNDO, WAIT, Input
from tilewright.core.script import parse
from tilewright.core.values import plain
from tilewright.core.world import World
from tilewright.session.moves import mover_in
from tilewright.session.session import Session
from tilewright.session.setup import Setup

GO, NOTHING, NO, END, REMATCH = "go", "-", "no", "end", "rematch"
VOTES = ("undo", "restart", REMATCH)
STEP = ">"
"""Begins a step's line, so that no action can be taken for one of the other words."""

_LONGEST_LINE = 2000
_VOTE_ROUNDS = 900
"""In real time, a vote lapses after so many rounds."""
_MOST_PARSED = 4096

Entry = Input | str
"""A line that takes a round."""


class Round(NamedTuple):
    given: Input | None
    """What was played, if a tick was."""
    jumped: bool = False
    """A vote was carried out."""


class Referee:
    def __init__(self, setup: Setup) -> None:
        self.setup, self._seats = setup, range(1, setup.players + 1)
        self.session: Session | None = None
        """The game as far as everyone's input is known. None until all are ready."""
        self.earlier_games: list[Session] = []
        """Those that a rematch has followed, for their replays."""
        self.rounds = 0
        self.waiting: dict[int, deque[Entry]] = {seat: deque() for seat in self._seats}
        """By seat, its entries for the rounds to come."""
        self.last_inputs = dict.fromkeys(self._seats, WAIT)
        self.ready: set[int] = set()
        self.ended: set[int] = set()
        self.votes: dict[int, str] = {}
        self.claims: dict[str, dict[int, str]] = {}
        """By round, the hash that each player has given for it."""
        self.new_claims: set[str] = set()
        """The rounds for which one has come since they were last compared."""
        self._voted_at = 0
        self._handling: dict[int, str] = {}
        self._parsed: dict[str, Input] = {}

    def hear(self, seat: int, line: str) -> None:
        """Raises `OnlineError` for a line that no honest program sends."""
        word, _, rest = line.partition(" ")
        if len(line) > _LONGEST_LINE:
            raise OnlineError(f"player {seat} has sent a line of more than {_LONGEST_LINE} characters")
        if word.startswith("#"):
            self.claims.setdefault(word[1:], {})[seat] = rest
            self.new_claims.add(word[1:])
        elif word == END:
            self.ended.add(seat)
        elif seat in self.ended or (word == GO) == (seat in self.ready):
            raise OnlineError(f"player {seat} has sent {quote(line)} out of turn")
        elif word == GO:
            self._take_ready(seat, rest)
        else:
            self.waiting[seat].append(line if line in (NOTHING, NO, *VOTES) else self._input(seat, line))

    @property
    def can_play(self) -> bool:
        """Everyone's entry for the next round is here."""
        waiting = self.waiting
        is_whole = all(waiting[seat] or seat in self.ended for seat in self._seats)
        return self.session is not None and is_whole and any(waiting.values())

    @property
    def is_finished(self) -> bool:
        return len(self.ended) == len(self._seats) and not self.can_play

    def play_round(self) -> Round:
        session = self.session
        assert session
        entries = [waiting.popleft() if waiting else NOTHING for waiting in self.waiting.values()]
        self.rounds += 1
        self.last_inputs = {seat: one if isinstance(one, Input) else WAIT for seat, one in enumerate(entries, 1)}
        agreed = self._count_votes(entries)
        if agreed == REMATCH:
            self.earlier_games.append(session)
            self._begin(session.setup.with_seed(fingerprint([session.setup.seed, self.rounds]) % 2**32))
        elif agreed:
            session.step(UNDO if agreed == "undo" else RESTART)
        if agreed:
            return Round(None, jumped=True)
        given = self.input_for(session.world, entries)
        with suppress(RunawayError):  # the move is refused, on every machine alike
            if given is not None and session.step(given):
                if session.game.clock.turn_based:
                    self.votes.clear()  # they were about another position
                return Round(session.world.input)
        return Round(None)

    def input_for(self, world: World, entries: Sequence[Entry]) -> Input | None:
        """The tick that a round of these entries plays in this world, if it plays one."""
        game, parts = self.setup.game, [entry if isinstance(entry, Input) else None for entry in entries]
        if game.to_move and world[Outcome].status == "playing":
            mover = mover_in(self.setup, world)
            parts = [part if seat == mover else None for seat, part in enumerate(parts, 1)]
        parts = [part if part is None or _is_on_map(world, part) else None for part in parts]
        if game.clock.turn_based and all(part is None for part in parts):
            return None
        return Input.together([part or WAIT for part in parts])

    def _count_votes(self, entries: Sequence[Entry]) -> str | None:
        """Returns what everyone has agreed to, if anything. A player who has gone agrees to nothing."""
        if self.votes and not self.setup.game.clock.turn_based and self.rounds > self._voted_at + _VOTE_ROUNDS:
            self.votes.clear()
        for seat, entry in enumerate(entries, 1):
            if entry in VOTES:
                self.votes[seat], self._voted_at = str(entry), self.rounds
        if NO in entries or len(set(self.votes.values())) > 1:
            self.votes.clear()
        if len(self.votes) < len(self._seats):
            return None
        agreed = self.votes[1]
        self.votes.clear()
        return agreed

    def _take_ready(self, seat: int, handling: str) -> None:
        self.ready.add(seat)
        self._handling[seat] = handling
        if len(self.ready) < len(self._seats):
            return
        for player in self._seats:
            where = f"the handling of player {player}"
            given = plain(parse_json(self._handling[player] or "{}", where), where)
            if not isinstance(given, dict):
                raise InputError(f"{where}: {quote(given)} is not a table of settings")
            self.setup = self.setup.with_handling(player, given, where)
        self._begin(self.setup)

    def _begin(self, setup: Setup) -> None:
        self.session = Session.from_setup(setup)
        self.session.keep_checksums()

    def _input(self, seat: int, line: str) -> Input:
        if line not in self._parsed:
            game, where = self.setup.game, f"the input of player {seat}"
            text = urllib.parse.unquote(line.removeprefix(STEP))
            steps = parse(
                text, game.actions, turn_based=True, source=where, controls=self.setup.controls._replace(players=1)
            )
            if not line.startswith(STEP) or len(steps) != 1 or steps[0].ticks != 1 or steps[0].first in (UNDO, RESTART):
                raise InputError(f"{where}: {quote(line)} is not one step")
            if len(self._parsed) >= _MOST_PARSED:
                self._parsed.clear()
            self._parsed[line] = steps[0].first
        return self._parsed[line]


def line_for(entry: Entry) -> str:
    """A list is ASCII, and an action need not be."""
    return entry if isinstance(entry, str) else STEP + urllib.parse.quote(str(entry), safe="+~@=:,")


def _is_on_map(world: World, given: Input) -> bool:
    return all(world.inside(*cell) for cell in (given.cell, given.to_cell) if cell)
