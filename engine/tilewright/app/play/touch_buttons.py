"""A game's actions as buttons for the thumbs: directions on the left, and the others on the right."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from tilewright.app.input.bindings import DIRECTIONS, Bindings, owner
from tilewright.core.input import of_player
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.look import TOOL_ICONS, Look
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import Palette
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.paint.icons import ICONS
from tilewright.graphics.ui.drawing import FINGER

Cluster = dict[str, tuple[int, int]]
"""By action, its column and row."""

_MARGIN, _BETWEEN, _LARGEST = 10, 10, 76
_CROSS = {"up": (1, 0), "left": (0, 1), "down": (1, 1), "right": (2, 1)}


class ButtonLayout(NamedTuple):
    stage: Rect
    """What is left for the game."""
    boxes: dict[str, Rect]


def faces_of(look: Look, bindings: Bindings) -> dict[str, str]:
    """By action, as bindings name it, an icon's name or a label."""
    game, faces = look.session.game, type(look).touch_buttons
    if faces is None:
        spared = {*game.on_cell, *game.between_cells, *(DIRECTIONS if look.swipes else ())}
        faces = {
            name: name if name in DIRECTIONS else TOOL_ICONS.get(name) or look.labels.get(name) or name.capitalize()
            for name in bindings.actions
            if name in (*game.actions, "wait") and name not in spared
        }
    players = range(1, bindings.players + 1)
    return {of_player(player, name): face for player in players for name, face in faces.items()}


def lay_out(area: Rect, faces: Mapping[str, str], overlay: bool) -> ButtonLayout:
    """Under the game on an upright screen, and beside it on a wide one. Two clusters share a row."""
    clusters = _clusters(faces)
    rows = [clusters[at : at + 2] for at in range(0, len(clusters), 2)]
    sides = [max((_size(row[side])[0] for row in rows if side < len(row)), default=0) for side in (0, 1)]
    heights, upright = [max(_size(cluster)[1] for cluster in row) for row in rows], area.h > area.w
    across = (area.w - 2 * _MARGIN - _BETWEEN) if upright else area.w * (0.5 if overlay else 0.4)
    down = area.h * (0.26 if upright else 0.9) - _BETWEEN * len(rows)
    pitch = max(FINGER, min(_LARGEST, across / sum(sides), down / sum(heights)))
    boxes, bottom = {}, area.bottom - _MARGIN
    for row, height in zip(rows, heights, strict=True):
        for side, cluster in enumerate(row):
            width, own_height = (length * pitch for length in _size(cluster))
            left = area.right - _MARGIN - width if side else area.x + _MARGIN
            left = area.cx - width / 2 if upright and len(row) == 1 else left
            for action, (x, y) in cluster.items():
                boxes[action] = Rect(left + x * pitch, bottom - own_height + y * pitch, pitch, pitch)
        bottom -= height * pitch + _BETWEEN
    if upright:
        return ButtonLayout(area._replace(h=bottom + _BETWEEN - 4 - area.y), boxes)
    left, right = (0 if overlay or not columns else columns * pitch + _MARGIN for columns in sides)
    return ButtonLayout(Rect(area.x + left, area.y, area.w - left - right, area.h), boxes)


def draw_buttons(
    canvas: Canvas, palette: Palette, layout: ButtonLayout, faces: Mapping[str, str], held: Collection[str]
) -> None:
    shared = any(":" in action for action in faces)
    for action, box in layout.boxes.items():
        canvas.hotspot(box, action)
        label = f"P{owner(action)[0]}" if shared else ""
        canvas.kept(
            _draw_button, box.inset(3), faces[action], label, palette, action in held, layout.stage.holds(*box[:2])
        )


def _draw_button(canvas: Canvas, box: Rect, face: str, label: str, palette: Palette, held: bool, over: bool) -> None:
    fill, ink = (palette.accent, palette.on_accent) if held else (palette.control, palette.text)
    canvas.rect(box, fill.faded(0.62 if over else 1), radius=box.w * 0.3)
    canvas.rect(box, ink.faded(0.22), radius=box.w * 0.3, border=1.5)
    if face in ICONS:
        canvas.icon(face, box.cx, box.cy + 3 if label else box.cy, box.w * 0.44, ink)
    else:
        canvas.text(tr(face), box.cx, box.cy + 3 if label else box.cy, 16, ink, weight=600, width=box.w - 8)
    canvas.text(label, box.cx, box.y + 9, 10, ink, weight=600)


def _clusters(faces: Mapping[str, str]) -> list[Cluster]:
    clusters: list[Cluster] = []
    for player in dict.fromkeys(owner(action)[0] for action in faces):
        own = {action: face for action, face in faces.items() if owner(action)[0] == player}
        ways = {face: action for action, face in own.items() if face in _CROSS}
        columns, rows = (sorted({_CROSS[face][axis] for face in ways}) for axis in (0, 1))
        cross = {action: (columns.index(_CROSS[face][0]), rows.index(_CROSS[face][1])) for face, action in ways.items()}
        others = [action for action in own if action not in cross]
        width = max(1, len(others)) if len(others) < 3 else min(3, -(-len(others) // 2))
        grid = {action: (at % width, at // width) for at, action in enumerate(others, -len(others) % width)}
        clusters += filter(None, (cross, grid))
    return clusters


def _size(cluster: Cluster) -> tuple[int, int]:
    columns, rows = zip(*cluster.values(), strict=True)
    return max(columns) + 1, max(rows) + 1
