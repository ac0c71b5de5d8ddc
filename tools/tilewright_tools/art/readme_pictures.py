"""Makes the manual's pictures of games: `python -m tilewright_tools.art.readme_pictures docs/pictures`."""

import sys
import tempfile
from pathlib import Path

from tilewright.backend.desktop.graphics import render_opaque
from tilewright.components import Falling, GridPos, Tile
from tilewright.graphics.frame import Frame
from tilewright.graphics.headless import draw_game
from tilewright.graphics.look_loading import look_for
from tilewright.graphics.paint.pictures import write_png
from tilewright.graphics.paint.rasteriser import Bitmap
from tilewright.session.playback import Playback
from tilewright.session.session import Session
from tilewright_tools.bot_run import run_bot
from tilewright_tools.gif import write_gif
from tilewright_tools.templates import tactics

LARGE, SMALL = (640, 480), (440, 330)

_CLIPS = {
    "pig": ("brave-new-world", 1180, 1700, LARGE),
    "words": ("too-hot", 0, 100, SMALL),
    "2048": ("classic", 250, 274, SMALL),
    "tetris": ("dig", 60, 420, SMALL),
    "dropmerge": ("rubble", 0, 560, SMALL),
}
"""The level, the first and last tick, and the size."""


def _drop_on_equals(session: Session, until: int) -> None:
    """Dropmerge has no bot. Each tile goes on an equal one if it can, and else into the lowest column."""
    world = session.world
    while session.tick < until and session.status == "playing":
        ((piece, _, start),) = world.each(Falling, GridPos)
        tops = dict.fromkeys(range(world.width), (world.height, 0))
        for thing, pos, tile in world.each(GridPos, Tile):
            tops[pos.x] = min(tops[pos.x], (pos.y, tile.value)) if thing != piece else tops[pos.x]
        value = world.get(piece, Tile).value
        way = max(tops, key=lambda x: (tops[x][1] == value, tops[x][0])) - start.x
        session.play("wait*18 " + ("right wait*9 " if way > 0 else "left wait*9 ") * abs(way) + "hard wait*12")


def _tactics() -> Bitmap:
    """With the archer selected, and the pointer on an enemy."""
    look = look_for(Session(tactics.GAME, "the-ford"))
    look.choose_cell((1, 2))
    return render_opaque(lambda canvas: draw_game(canvas, look, Frame(cursor=(6, 1))), 800, 540)


def main(folder: Path) -> None:
    for game, (level, first, last, size) in _CLIPS.items():
        session = Session(game, level, seed=2)
        if session.game.bot:
            run_bot(session, last)
        elif session.level.solutions:
            session.play_steps(session.parse(session.level.solutions[0]), until=last)
        else:
            _drop_on_equals(session, last)
        with tempfile.TemporaryDirectory() as scratch:
            replay = Path(scratch, "replay.json")
            session.record(replay)
            write_gif(Playback(replay), folder / f"{game}.gif", size, first)
    write_png(_tactics(), folder / "tactics.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
