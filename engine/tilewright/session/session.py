"""One game being played, with or without a window."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from tilewright.components import Outcome, Score, Scores
from tilewright.core.hashing import as_text
from tilewright.core.input import RESTART, UNDO, WAIT, Input
from tilewright.core.schedule import run
from tilewright.core.script import MAX_TICKS, ScriptWriter, Step, inputs, parse
from tilewright.core.world import ESPER_LOCK, World
from tilewright.errors import InputError, RunawayError, quote
from tilewright.events import Undone
from tilewright.levels.model import Level
from tilewright.session import snapshot
from tilewright.session.catalog import LevelSource
from tilewright.session.game import Game
from tilewright.session.history import History
from tilewright.session.report import list_things
from tilewright.session.setup import Setup
from tilewright.storage.replays import ReplayFile
from tilewright.storage.saves import SaveFile, encode_save, read_save
from tilewright.storage.stored_file import encoded, write_stored
from tilewright.words.pack import PackSource

CHECKSUM_BYTES = 2

_MOST_WORK_TO_CHECK = 100_000
"""Ticks and changes: a few seconds' worth."""


class Session:
    """`level` is a name, a path or a dict; each of `words` is a path or a dict."""

    _script: ScriptWriter
    _checksums: bytearray | None

    def __init__(
        self,
        game: str | Game,
        level: LevelSource = None,
        seed: int | None = None,
        settings: Mapping[str, Any] | None = None,
        words: Iterable[PackSource] | None = None,
    ) -> None:
        self._open(Setup.of(game, level, seed, settings, words))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("game", "systems")}

    def __setstate__(self, values: dict[str, Any]) -> None:
        game = values["setup"].game
        vars(self).update(values, game=game, systems=game.systems)

    @property
    def level(self) -> Level:
        return self.setup.level

    @property
    def status(self) -> Literal["playing", "won", "lost"]:
        with ESPER_LOCK:
            return self.world[Outcome].status

    @property
    def score(self) -> int:
        with ESPER_LOCK:
            return self.world[Score].points

    @property
    def scores(self) -> list[int]:
        """Each player's, in a game of several."""
        with ESPER_LOCK:
            return [self.world[Scores].of(player) for player in range(1, self.setup.players + 1)]

    @property
    def hash(self) -> str:
        with ESPER_LOCK:
            return as_text(self.setup.fixed_hash + self.world.digest())

    @property
    def elapsed(self) -> int:
        """Ticks since the start or the last restart."""
        return self.tick - self.started

    @property
    def can_undo(self) -> bool:
        return self._history.can_undo

    @property
    def script(self) -> str:
        """All the input so far, as a script that plays it again."""
        return str(self._script)

    def play(self, script: str) -> None:
        """Play an input script. If any of it is wrong, none of it is played."""
        self.play_steps(self.parse(script))

    def report(self) -> dict[str, Any]:
        with ESPER_LOCK:
            world = self.world
            return {
                "status": self.status,
                "tick": self.tick,
                "score": self.score,
                "hash": self.hash,
                "rules": list(self.game.rules(world)),
                "things": [{"name": name, "x": x, "y": y} for y, x, name in sorted(list_things(world))],
                "stats": dict(self.game.stats(world)),
                **({"map": world.map} if self.level.maps else {}),
                **({"scores": self.scores, "winner": world[Outcome].winner or None} if self.setup.players > 1 else {}),
            }

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write all that `load` needs to go on from here, undo history included."""
        write_stored(Path(path), encode_save(self.as_save()))

    @classmethod
    def load(cls, path: str | os.PathLike[str], game: Game | None = None) -> "Session":
        """Go on from a save. `game` is needed only for a game that is not installed."""
        file = read_save(Path(path))
        with ESPER_LOCK:
            session = cls.from_setup(Setup.restored(file.setup, Path(path), game))
            session._enter(session.setup.blank_world())
            same_names = snapshot.restore(file.state, session.world, session._history, str(path))
        if same_names and session.hash != file.hash:
            raise InputError(f"{path}: the saved board does not match its hash")
        session._script = ScriptWriter(turn_based=session.game.clock.turn_based, earlier=file.inputs)
        session.tick, session.started, session.undone = file.tick, file.started, file.undone
        if file.format == 1:
            session._check_against_inputs(path)
        return session

    def record(self, path: str | os.PathLike[str]) -> None:
        """Write a replay of everything played so far."""
        write_stored(Path(path), encoded(self.as_replay()))

    # For the engine and its tools

    @classmethod
    def from_setup(cls, setup: Setup) -> "Session":
        session = cls.__new__(cls)
        session._open(setup)
        return session

    def as_save(self) -> SaveFile:
        with ESPER_LOCK:
            return SaveFile(
                setup=self.setup.stored(),
                inputs=self.script,
                tick=self.tick,
                started=self.started,
                undone=self.undone,
                hash=self.hash,
                state=snapshot.capture(self.world, self._history),
            )

    def as_replay(self) -> ReplayFile:
        if self.tick > MAX_TICKS:
            raise InputError(f"this game is longer than a replay's limit of {MAX_TICKS:,} ticks")
        whole = self if self.failed_on is None else self._played_again()  # a tick that failed is half played
        file = ReplayFile(
            setup=self.setup.stored(), inputs=self.script, hash=whole.hash, checksums=bytes(whole.keep_checksums())
        )
        if self.failed_on is not None:
            file.crash = str(self.failed_on)
        return file

    def with_other_ids(self) -> "Session":
        """A new session at the start, to show up a game that depends on its things' ids."""
        with ESPER_LOCK:
            twin = Session.from_setup(self.setup)
            twin._enter(self.setup.build(first_id=1000))
        return twin

    def fork(self) -> "Session":
        """A new session that stands where this one does, with no past."""
        with ESPER_LOCK:
            twin, world = Session.from_setup(self.setup), self.setup.blank_world()
            world.become(self.world.state(), self.world.next_id)
            twin._enter(world)
        return twin

    def parse(self, script: str, source: str = "script") -> list[Step]:
        if not isinstance(script, str):
            raise InputError(f'{source}: expected text such as "left up", not {quote(script)}')
        return parse(
            script,
            self.game.actions,
            turn_based=self.game.clock.turn_based,
            source=source,
            controls=self.setup.controls,
        )

    def play_steps(self, steps: Iterable[Step], until: int | None = None) -> None:
        """Play to the end of the steps, or until `tick` reaches `until`."""
        for step in steps:
            for given in inputs([step]):
                if until is not None and self.tick >= until:
                    return
                if not self.step(given):
                    break  # the rest of this step would be ignored as well

    def step(self, given: Input) -> bool:
        """Play one tick. False if the input is ignored because the game has ended."""
        with ESPER_LOCK:
            if self.world[Outcome].status != "playing" and given not in (UNDO, RESTART):
                allowed = self.game.after_end(self.world)
                given = Input.together([_only(part, allowed) for part in given.parts])
                if given == WAIT:
                    return False
            if given == RESTART:
                self._enter(self.setup.build())
                self.started, self.undone = self.tick + 1, False
            elif given == UNDO:
                self.world.begin_tick(given)
                if self._history.undo():
                    self.undone = True
                    self.world.emit(Undone())
            else:
                self._advance(given)
            self.tick += 1
            self._script.add(given)
            if self._checksums is not None:
                self._checksums += self.checksum
            return True

    def keep_checksums(self) -> bytearray:
        """From now on, note the hash at every tick. The ticks so far are played again to catch up."""
        if self._checksums is None:
            self._checksums = self._played_again().keep_checksums()
        return self._checksums

    @property
    def checksum(self) -> bytes:
        """What a replay keeps of the hash at each tick."""
        return bytes.fromhex(self.hash)[-CHECKSUM_BYTES:]

    def _check_against_inputs(self, path: object) -> None:
        """A save of format 1 has no checksum, and its hash leaves out the undo history and what is derived."""
        steps = self.parse(self.script, f"{path}: inputs")
        if sum(step.ticks for step in steps) + sum(map(len, self._history.steps)) > _MOST_WORK_TO_CHECK:
            return
        again = Session.from_setup(self.setup)
        with suppress(RunawayError):
            again.play_steps(steps)
        # Where a rule has been corrected since, the inputs lead elsewhere, and only the saved board is right.
        if again.hash == self.hash and again._past() != self._past():
            raise InputError(f"{path}: was changed after it was saved: it is not the game that its inputs play")

    def _past(self) -> object:
        with ESPER_LOCK:
            return self.world.state(), self.world.journal, list(self._history.steps)

    def _played_again(self) -> "Session":
        again = Session.from_setup(self.setup)
        again._checksums = bytearray(again.checksum)
        again.play(self.script)
        return again

    def _open(self, setup: Setup) -> None:
        self.setup = setup
        self.game = setup.game
        self.systems = setup.game.systems
        self.failed_on: Input | None = None
        """The input of a tick in which a system raised an exception."""
        self.tick = 0
        self.started = 0
        """The tick of the last restart."""
        self.undone = False
        """Something has been taken back since then."""
        self._script = ScriptWriter(turn_based=setup.game.clock.turn_based)
        self._checksums = None
        with ESPER_LOCK:
            self._enter(setup.build())

    def _enter(self, world: World) -> None:
        self.world, self.failed_on = world, None
        self._history = History(world, getattr(world.settings, "undo_limit", None))

    def _advance(self, given: Input) -> None:
        game, world, history = self.game, self.world, self._history
        marked_by_events = bool(game.undo.takes_back)
        if not marked_by_events and not game.clock.turn_based and any(part.pressed for part in given.parts):
            history.checkpoint()
            history.move_pending = True
        if given.cell or given.others:  # a cell of a larger map is none on this one
            on_map = (all(world.inside(*cell) for cell in (part.cell, part.to_cell) if cell) for part in given.parts)
            given = Input.together([part if fits else WAIT for part, fits in zip(given.parts, on_map, strict=True)])
        world.begin_tick(given)
        try:
            run(world, self.systems)
        except RunawayError as error:
            if game.clock.turn_based and not marked_by_events:
                world.roll_back()  # the move is refused, and the game can go on
            raise RunawayError(f"{self.level.source}: tick {self.tick + 1}: {error}") from None
        except Exception:
            self.failed_on = given
            raise
        if marked_by_events:
            checkpoint = False
            for event in world.events:
                history.move_pending |= isinstance(event, game.undo.takes_back)
                checkpoint |= isinstance(event, game.undo.returns_to)
            if checkpoint:
                history.checkpoint()
        elif game.clock.turn_based:
            history.end_turn()


def _only(given: Input, allowed: Sequence[str]) -> Input:
    pressed = Input.press(*(action for action in given.pressed if action in allowed))
    return given._replace(pressed=pressed.pressed, held=pressed.held) if given.aimed in pressed.pressed else pressed
