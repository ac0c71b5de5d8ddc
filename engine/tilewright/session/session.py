"""One game being played, with or without a window."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from msgspec import UNSET

from tilewright.core.components import Outcome, Score, Scores
from tilewright.core.errors import InputError, NewerFormatError, OutdatedError, RunawayError, quote
from tilewright.core.events import Undone
from tilewright.core.files.access import refuse_input
from tilewright.core.files.stored import encoded, write_stored
from tilewright.core.hashing import as_text
from tilewright.core.input import RESTART, UNDO, WAIT, Input
from tilewright.core.maps import CurrentMap
from tilewright.core.schedule import run
from tilewright.core.script import MAX_TICKS, ScriptWriter, Step, inputs, parse
from tilewright.core.state import Component
from tilewright.core.world import BOARD, ESPER_LOCK, World
from tilewright.levels.model import Level
from tilewright.session.catalog import LevelSource
from tilewright.session.game import Game
from tilewright.session.history import History
from tilewright.session.packs import PackSource
from tilewright.session.report import dumped, list_things
from tilewright.session.saves import old_formats as old_saves
from tilewright.session.saves import snapshot
from tilewright.session.saves.origin import Origin, as_described
from tilewright.session.saves.replay_format import CHECKSUM_BYTES, ReplayFile, Start
from tilewright.session.saves.save_format import SaveFile, encode_save, read_save
from tilewright.session.saves.stored_setups import restored_setup, stored_setup
from tilewright.session.saves.upgrades import NeedsUpgradeError
from tilewright.session.setup import Setup

_MOST_WORK_TO_CHECK = 100_000
"""Ticks and changes: a few seconds' worth."""


class Session:
    """`level` is a name, a path or a dict; each of `words` is a path or a dict. `profile` is a `Game.profile`."""

    setup: Setup
    game: Game
    tick: int
    _script: ScriptWriter
    _checksums: bytearray | None
    _origin: Origin | None
    """Where the game was resumed, until it is known that all its inputs still lead there."""

    def __init__(
        self,
        game: str | Game,
        level: LevelSource = None,
        seed: int | None = None,
        settings: Mapping[str, Any] | None = None,
        words: Iterable[PackSource] | None = None,
        profile: Component | None = None,
    ) -> None:
        self._open(Setup.of(game, level, seed, settings, words).with_profile(profile))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("game", "systems")}

    def __setstate__(self, values: dict[str, Any]) -> None:
        game = values["setup"].game
        vars(self).update(values, game=game, systems=game.systems)

    @property
    def level(self) -> Level:
        """The level that is being played."""
        return self.setup.level

    @property
    def status(self) -> Literal["playing", "won", "lost"]:
        """Whether the game goes on, or how it has ended."""
        with ESPER_LOCK:
            return self.world[Outcome].status

    @property
    def score(self) -> int:
        """The points so far: the `Score`, or in a game that keeps only `Scores` the first player's."""
        with ESPER_LOCK:
            return self.world[Score].points or self.world[Scores].of(1)

    @property
    def scores(self) -> list[int]:
        """Each player's score."""
        if self.setup.players == 1:
            return [self.score]
        with ESPER_LOCK:
            return [self.world[Scores].of(player) for player in range(1, self.setup.players + 1)]

    @property
    def profile(self) -> Any:
        """The game's profile as it stands now, or None if the game has none."""
        with ESPER_LOCK:
            return self.world[self.game.profile] if self.game.profile else None

    @property
    def hash(self) -> str:
        """A fingerprint of all that decides the future. It is the same on every machine."""
        with ESPER_LOCK:
            return as_text(self.setup.builder.fixed_hash + self.world.digest())

    @property
    def elapsed(self) -> int:
        """Ticks since the start or the last restart."""
        return self.tick - self.started

    @property
    def can_undo(self) -> bool:
        """Whether there is a move to take back."""
        return self._history.can_undo

    @property
    def script(self) -> str:
        """All the input so far, as a script that plays it again."""
        return str(self._script)

    def play(self, script: str) -> None:
        """Play an input script. If any of it is wrong, none of it is played."""
        self.play_steps(self.parse(script))

    def report(self, *, components: bool = False) -> dict[str, Any]:
        """How the game stands, as plain data that can be written as JSON. It can list each thing's `components` too."""
        with ESPER_LOCK:
            world, things = self.world, []
            for y, x, name, thing in sorted(list_things(world)):
                entry: dict[str, Any] = {"name": name, "x": x, "y": y}
                if components:
                    entry["components"] = dumped(world, thing) if thing else {}
                things.append(entry)
            return {
                "status": self.status,
                "tick": self.tick,
                "score": self.score,
                "hash": self.hash,
                "rules": list(self.game.rules(world)),
                "things": things,
                "stats": dict(self.game.stats(world)),
                **({"board": dumped(world, BOARD)} if components else {}),
                **({"map": world.map} if self.level.maps or self.world.find(BOARD, CurrentMap) else {}),
                **({"scores": self.scores, "winner": world[Outcome].winner or None} if self.setup.players > 1 else {}),
            }

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write all that `load` needs to go on from here, undo history included."""
        refuse_input(Path(path), self.setup.files)
        write_stored(Path(path), encode_save(self.as_save(with_files=True)))

    @classmethod
    def load(cls, path: str | os.PathLike[str], game: Game | None = None) -> "Session":
        """Go on from a save. `game` is needed only for a game that is not installed."""
        file = read_save(Path(path))
        try:
            return cls._from_save(file, restored_setup(file.setup, Path(path), game), str(path))
        except NewerFormatError:
            raise
        except InputError as error:
            if file.format == 1 and not isinstance(error, OutdatedError):
                raise  # with no checksum, there is no telling that the file is whole
            raise OutdatedError(str(error)) from error.__cause__

    def record(self, path: str | os.PathLike[str]) -> None:
        """Write a replay of everything played so far."""
        refuse_input(Path(path), self.setup.files)
        write_stored(Path(path), encoded(self.as_replay()))

    # For the engine and its tools

    @classmethod
    def from_setup(cls, setup: Setup) -> "Session":
        session = cls.__new__(cls)
        session._open(setup)
        return session

    @classmethod
    def from_origin(cls, origin: Origin, source: str) -> "Session":
        """The level itself is not built, since today's version of the game may no longer be able to."""
        session = cls.__new__(cls)
        with ESPER_LOCK:
            session._open(origin.setup, origin.setup.blank_world())
            snapshot.restore(origin.state, origin.setup, session.world, session._history, source)
        session._origin = origin
        session._script = ScriptWriter(turn_based=session.game.clock.turn_based, earlier=origin.inputs)
        session.tick, session.started, session.undone = origin.tick, origin.started, origin.undone
        return session

    def as_save(self, *, with_files: bool = False) -> SaveFile:
        with ESPER_LOCK:
            state = snapshot.capture(self.setup, self.world, self._history)
            return SaveFile(
                setup=stored_setup(self.setup, with_files=with_files),
                inputs=self.script,
                tick=self.tick,
                started=self.started,
                undone=self.undone,
                assisted=self.assisted or UNSET,
                hash=self.hash,
                state=state,
            )

    def as_replay(self) -> ReplayFile:
        if self.tick > MAX_TICKS:
            raise InputError(f"this game is longer than a replay's limit of {MAX_TICKS:,} ticks")
        whole = self if self.failed_on is None else self._played_again()  # a tick that failed is half played
        checksums = bytes(whole.keep_checksums())
        setup = stored_setup(self.setup, with_files=True)
        file = ReplayFile(setup=setup, inputs=self._script_since_origin, hash=whole.hash, checksums=checksums)
        origin = self._origin
        if origin:
            file.start = Start(tick=origin.tick, started=origin.started, undone=origin.undone, state=origin.state)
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
            twin, world = Session.__new__(Session), self.setup.blank_world()
            world.become(self.world.state(), self.world.next_id)
            twin._open(self.setup, world)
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
                self.setup = self.setup.as_today()
                self._enter(self.setup.with_profile(self.profile).build())
                self.started, self.undone, self.assisted = self.tick + 1, False, False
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

    @classmethod
    def _from_save(cls, file: SaveFile, setup: Setup, source: str) -> "Session":
        if file.state.described:
            setup, size_is_known = as_described(setup, file.state, source), True
        else:
            size = old_saves.saved_size(file, setup)
            setup, size_is_known = setup.as_saved(size or setup.size, {}), size is not None
        origin = Origin(setup, file.state, file.inputs, file.tick, file.started, file.undone)
        try:
            session = cls.from_origin(origin, source)
        except NeedsUpgradeError as error:
            if size_is_known:  # the hash agrees with the entries, so the file is whole
                raise OutdatedError(str(error)) from error.__cause__
            raise
        session.assisted = bool(file.assisted)
        if not size_is_known:
            old_saves.check_board(file, session.world, old_saves.released_hash(setup, session.world), source)
        if file.format == 1:
            session._check_against_inputs(source)
        return session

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
            return self.world.state(), self.world.net_changes(), list(self._history.steps)

    @property
    def _script_since_origin(self) -> str:
        return self.script.removeprefix(self._origin.inputs.strip() if self._origin else "").strip()

    def _played_again(self) -> "Session":
        """The same game with its checksums: from the start, or from where it was resumed if the rules have changed."""
        if self._origin and self._inputs_lead_to(self._origin):
            self._origin = None
        again = Session.from_origin(self._origin, "the save") if self._origin else Session.from_setup(self.setup)
        if self._origin:
            with ESPER_LOCK:  # in today's form, which needs none of the upgrades so far
                self._origin = replace(self._origin, state=snapshot.capture(again.setup, again.world, again._history))
        again._checksums = bytearray(again.checksum)
        again.play(self._script_since_origin)
        return again

    def _inputs_lead_to(self, origin: Origin) -> bool:
        if origin.setup.saved:
            return False
        try:
            again = Session.from_setup(origin.setup)
            again.play(origin.inputs)
        except Exception:  # today's game may refuse the level or the inputs, or fail on them
            return False
        resumed = Session.from_origin(origin, "the save")
        return (again.tick, again._past()) == (resumed.tick, resumed._past())

    def _open(self, setup: Setup, world: World | None = None) -> None:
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
        self.assisted = False
        """A bot or a replay has played part of it since then, so it sets no record."""
        self._script = ScriptWriter(turn_based=setup.game.clock.turn_based)
        self._checksums = self._origin = None
        with ESPER_LOCK:
            self._enter(setup.build() if world is None else world)

    def _enter(self, world: World) -> None:
        self.world, self.failed_on = world, None
        self._history = History(world, self.setup.undo_limit)

    def _advance(self, given: Input) -> None:
        game, world, history = self.game, self.world, self._history
        marked_by_events = bool(game.undo.takes_back)
        if not marked_by_events and not game.clock.turn_based and any(part.pressed for part in given.parts):
            history.checkpoint()
            history.move_pending = True
        if given.cell or given.others:  # a cell of a larger map is none on this one
            given = Input.together([part if self._is_on_map(part) else WAIT for part in given.parts])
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

    def _is_on_map(self, given: Input) -> bool:
        """A cell that is on none of the level's maps either is an error. Where maps are made, no script could tell."""
        off_map = [cell for cell in (given.cell, given.to_cell) if cell and not self.world.inside(*cell)]
        width, height = self.setup.builder.size_for_agents
        if any(x >= width or y >= height for x, y in off_map):
            last = f"{self.world.width - 1},{self.world.height - 1}"
            raise InputError(f"tick {self.tick + 1}, {quote(str(given))}: the board's cells go from 0,0 to {last}")
        return not off_map


def _only(given: Input, allowed: Sequence[str]) -> Input:
    kept = Input.press(*(action for action in given.pressed if action in allowed))
    if given.aimed in kept.pressed:
        kept = kept._replace(cell=given.cell, to_cell=given.to_cell, aimed=given.aimed)
    return kept._replace(value=given.value, valued=given.valued) if given.valued in kept.pressed else kept
