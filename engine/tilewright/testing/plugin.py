"""The pytest plugin: fixtures for the game that the `tilewright_game` option names, and a diff of boards."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pytest

from tilewright.core.world import World
from tilewright.session.catalog import find_game
from tilewright.session.game import Game
from tilewright.session.session import Session
from tilewright.testing import boards


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("tilewright_game", "The game that the `board` and `new_session` fixtures are of.")


def pytest_assertrepr_compare(op: str, left: object, right: object) -> list[str] | None:
    found, expected = (left, right) if isinstance(left, boards.BoardText) else (right, left)
    if op == "==" and isinstance(found, boards.BoardText) and isinstance(expected, str):
        return boards.difference(found, expected)
    return None


@pytest.fixture
def tilewright_game(request: pytest.FixtureRequest) -> Game:
    """Override it for a game that is not installed."""
    name = request.config.getini("tilewright_game")
    if not name:
        pytest.fail("set pytest's option `tilewright_game` to your game's name, or define a fixture so named", False)
    return find_game(name)


@pytest.fixture
def board(tilewright_game: Game) -> Callable[..., World]:
    """`board(text, **settings)` is a world of the game."""
    return partial(boards.board, tilewright_game)


@pytest.fixture
def new_session(tilewright_game: Game) -> Callable[..., Session]:
    """`new_session(text, **settings)` is the game, on that board."""
    return partial(boards.session, tilewright_game)


@pytest.fixture
def tilewright_home(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """An empty folder in place of the user's saves and options."""
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
