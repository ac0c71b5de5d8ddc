"""The parts of `check_game` that are about saves: the values in a world, and the saves of earlier versions."""

import copy
from pathlib import Path

from tilewright.core.errors import InputError, WorldError
from tilewright.core.state import Component, InPlace, stored_fields
from tilewright.core.storable import check_exact
from tilewright.session.game import Game
from tilewright.session.moves import MoveLister
from tilewright.session.saves.save_format import read_header
from tilewright.session.session import Session

_TICKS_PLAYED_ON = 20


class ValueWatch:
    """Looks at each component that a session writes, for a value that a save or an undo could not give back."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._seen: dict[tuple[int, type[Component]], Component] = {}
        self._changeable: dict[tuple[int, type[Component]], object] = {}
        """A copy of the fields of each frozen component that holds a list, a dict or a set."""
        self.check()

    def check(self) -> None:
        __tracebackhide__ = True
        session, world = self._session, self._session.world
        try:
            for thing in world.things():
                for component in world.components(thing):
                    self._check(thing, component)
        except WorldError as error:
            raise AssertionError(
                f"{session.game.name}: {error}. That is at tick {session.tick} with seed {session.setup.seed}: "
                f"{session.script}"
            ) from None

    def _check(self, thing: int, component: Component) -> None:
        key = thing, type(component)
        if isinstance(component, InPlace):
            check_exact(component)
        elif self._seen.get(key) is not component:
            check_exact(component)
            self._seen[key] = component
            self._changeable.pop(key, None)
            if not _is_hashable(component):
                self._changeable[key] = copy.deepcopy(stored_fields(component))
        elif key in self._changeable and self._changeable[key] != stored_fields(component):
            raise WorldError(
                f"a list, dict or set in {type(component).__name__} was changed in place, where undo and the hash "
                "cannot see it; put a new component"
            )


def check_old_saves(game: Game, folder: Path) -> None:
    """Raises AssertionError, which names each save of this game in the folder that no longer opens."""
    __tracebackhide__ = True
    paths = [path for path in sorted(folder.rglob("*.json")) if _is_save_of(game, path)]
    if not paths:
        raise AssertionError(f"{folder}: holds no save of {game.name}")
    problems = []
    for path in paths:
        try:
            _play_on(Session.load(path, game))
        except InputError as error:
            problems.append(str(error))
        except Exception as error:  # the game's own code, on what an upgrade has left
            raise AssertionError(f"{path}: it loads, and then {game.name} fails with {error!r}") from error
    if problems:
        raise AssertionError("\n".join(problems))


def _is_save_of(game: Game, path: Path) -> bool:
    header = read_header(path)
    if header is None:
        return b'"kind":"save"' in path.read_bytes()  # it is damaged, and loading it says how
    return header.kind == "save" and header.setup.game.lower() == game.name.lower()


def _play_on(session: Session) -> None:
    moves = MoveLister(session.setup)
    for tick in range(_TICKS_PLAYED_ON):
        steps = moves.sensible(session.world) if session.status == "playing" else []
        if steps:
            session.step(steps[tick % len(steps)])
    while session.can_undo:
        session.play("undo")
    session.report()


def _is_hashable(component: Component) -> bool:
    try:
        hash(component)
    except TypeError:
        return False
    return True
