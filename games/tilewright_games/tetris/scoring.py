"""Points and levels."""

from tilewright import World
from tilewright.components import Score
from tilewright.events import Event, Locked, PieceMoved, RowsCleared
from tilewright.systems import FallSpeed, fits
from tilewright_games.tetris.settings import FASTEST_LEVEL, Settings
from tilewright_games.tetris.shapes import Shape
from tilewright_games.tetris.state import Piece, Progress, Spin, Streak

POINTS = {"": (0, 100, 300, 500, 800), "mini": (100, 200, 400), "full": (400, 800, 1200, 1600)}
"""By spin, then by lines."""
EACH_FURTHER_LINE = 400
PERFECT_CLEAR = (0, 800, 1200, 1800, 2000)
PERFECT_BACK_TO_BACK_FOUR = 3200
COMBO = 50
DROP_POINTS = {"soft": 1, "plunge": 2}
LINES_A_LEVEL = 10

_FIFTH_OFFSET = 4


class Spun(Event):
    spin: Spin


class Scored(Event):
    """A lock that was worth something."""

    points: int
    lines: int
    spin: Spin
    back_to_back: bool
    combo: int
    perfect: bool


class LevelledUp(Event):
    pass


def spot_spin(world: World) -> None:
    """A T-spin: the T locks straight after a turn, with three of its four corners filled."""
    piece, moves = world[Piece], world.seen(PieceMoved)
    if piece.kick is not None and moves and moves[-1].cause != "turn":
        piece = Piece(piece.letter, piece.state)
        world.set(piece)
    for event in world.seen(Locked):
        shape: Shape = world.settings.shapes[piece.letter]
        if shape.spins and piece.kick is not None:
            (left, top), far = shape.origin(list(event.cells), piece.state), shape.side - 1
            # Clockwise from the top left, so that the two in front are those at `state` and the next.
            filled = [not fits(world, [(left + x, top + y)]) for x, y in ((0, 0), (far, 0), (far, far), (0, far))]
            if sum(filled) >= 3:
                in_front = filled[piece.state] and filled[(piece.state + 1) % 4]
                world.emit(Spun("full" if in_front or piece.kick == _FIFTH_OFFSET else "mini"))


def score_drops(world: World) -> None:
    points = sum(move.dy * DROP_POINTS.get(move.cause, 0) for move in world.seen(PieceMoved))
    if points:
        world.set(Score(world[Score].points + points))


def score_lock(world: World) -> None:
    if not world.seen(Locked):
        return
    progress, streak = world[Progress], world[Streak]
    lines = sum(len(event.rows) for event in world.seen(RowsCleared))
    spin: Spin = next((event.spin for event in world.seen(Spun)), "")
    difficult = lines >= 4 or bool(lines and spin)
    back_to_back = difficult and streak.difficult
    combo = streak.clears if lines else 0
    perfect = bool(lines) and not world.named("block")

    table = POINTS[spin]
    points = table[min(lines, len(table) - 1)] + EACH_FURTHER_LINE * max(0, lines - len(table) + 1)
    if back_to_back:
        points = points * 3 // 2
    if perfect:
        points += PERFECT_BACK_TO_BACK_FOUR if back_to_back and lines >= 4 else PERFECT_CLEAR[min(lines, 4)]
    points = (points + COMBO * combo) * progress.level

    world.set(Score(world[Score].points + points))
    world.set(Streak(combo + 1, difficult) if lines else Streak(0, streak.difficult))
    world.set(Progress(progress.level, progress.lines + lines, progress.pieces + 1))
    if points:
        world.emit(Scored(points, lines, spin, back_to_back, combo, perfect))


def level_up(world: World) -> None:
    settings: Settings = world.settings
    progress = world[Progress]
    if settings.level_scores:
        gained = sum(world[Score].points >= threshold for threshold in settings.level_scores)
    else:
        gained = progress.lines // LINES_A_LEVEL
    level = settings.start_level + gained
    if level != progress.level:
        world.set(Progress(level, progress.lines, progress.pieces))
        steps = min(level, FASTEST_LEVEL) - 1
        world.set(FallSpeed.of((0.8 - steps * 0.007) ** steps))
        world.emit(LevelledUp())


def stats(world: World) -> dict[str, int]:
    progress = world[Progress]
    return {"lines": progress.lines, "pieces": progress.pieces, "level": progress.level}
