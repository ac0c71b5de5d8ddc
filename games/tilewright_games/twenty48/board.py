"""Draws 2048's board and tiles."""

import math
from collections.abc import Iterable

from tilewright.view import Canvas, Color, Frame, Rect, Sprite
from tilewright_games.twenty48.theme import Theme

_ROUNDING = 0.085
_SHADE = Color.of("#3b332b")
_LIGHT = Color.of("#ffffff")
_NUMBER_SIZES = {1: 0.5, 2: 0.47, 3: 0.39, 4: 0.31}


class Board:
    """The layout of a board in some room. Cells and gaps are whole pixels, so all come out alike."""

    def __init__(self, canvas: Canvas, theme: Theme, room: Rect, columns: int, rows: int) -> None:
        self._canvas, self._theme, self._columns, self._rows = canvas, theme, columns, rows
        pitch = theme.cell + theme.gap
        shrink = min(1, room.w / (columns * pitch + theme.gap), room.h / (rows * pitch + theme.gap))
        self._gap = max(canvas.snap(theme.gap * shrink), 1 / canvas.scale if theme.gap else 0)
        fits = min((room.w - self._gap) / columns, (room.h - self._gap) / rows) - self._gap
        self._cell = max(canvas.snap(min(theme.cell, fits)), 1 / canvas.scale)
        width, height = (count * (self._cell + self._gap) + self._gap for count in (columns, rows))
        self.box = Rect(canvas.snap(room.cx - width / 2), canvas.snap(room.cy - height / 2), width, height)

    @property
    def cells(self) -> Rect:
        """The room that the cells take, each with half a gap around it."""
        return self.box.inset(self._gap / 2)

    def draw_grid(self) -> None:
        canvas, radius = self._canvas, self._cell * _ROUNDING
        canvas.rect(self.box, self._theme.board, radius=radius + self._gap * 0.6)
        for y in range(self._rows):
            for x in range(self._columns):
                canvas.rect(self._place(x, y), self._theme.empty, radius=radius)

    def draw(self, sprites: Iterable[Sprite], frame: Frame) -> None:
        for sprite in sorted(sprites, key=lambda sprite: sprite.zoom):
            number = sprite.name.removeprefix("tile:")
            if number.isdecimal():
                self._draw_tile(sprite, int(number), frame)
            else:
                self._draw_wall(self._place(sprite.x, sprite.y))

    def _place(self, x: float, y: float) -> Rect:
        pitch = self._cell + self._gap
        return Rect(self.box.x + self._gap + x * pitch, self.box.y + self._gap + y * pitch, self._cell, self._cell)

    def _draw_wall(self, box: Rect) -> None:
        mortar = self._theme.board.mixed(_SHADE, 0.72)
        self._canvas.rect(box, mortar, radius=box.w * _ROUNDING)
        inner, joint = box.inset(box.w * 0.06), box.w * 0.04
        height = (inner.h - 2 * joint) / 3
        for course, widths in enumerate(((0.5, 0.5), (0.25, 0.5, 0.25), (0.5, 0.5))):
            x = inner.x
            for index, share in enumerate(widths):
                brick = Rect(x, inner.y + course * (height + joint), share * (inner.w + joint) - joint, height)
                shade = mortar.mixed(self._theme.board, 0.3 + 0.12 * ((course + index) % 2))
                self._canvas.rect(brick, shade, radius=joint)
                x = brick.right + joint

    def _draw_tile(self, sprite: Sprite, value: int, frame: Frame) -> None:
        canvas, style, zoom = self._canvas, self._theme.style(value), sprite.zoom
        place = self._place(sprite.x, sprite.y)
        box, number = place.zoomed(zoom), str(value)
        radius = box.w * _ROUNDING
        if style.glow:
            breath = 0.8 if frame.calm else 0.8 + 0.2 * math.sin(frame.now * 2.5)
            canvas.rect(box.zoomed(1.04), style.glow.faded(breath), radius=radius, blur=box.w * 0.12)
        canvas.rect(box, style.fill.mixed(_LIGHT, 0.22 if style.glow else 0), radius=radius, fade_to=style.fill)
        picture = self._theme.pictures.get(value)
        if picture:
            canvas.picture(picture, place, radius=radius, zoom=zoom)
            size = place.w * 0.17
            width = min(canvas.measure(number, size, 700) + size * 0.8, place.w * 0.9) * zoom
            badge = Rect(box.x + box.w * 0.05, box.y + box.h * 0.05, width, size * 1.4 * zoom)
            canvas.rect(badge, _SHADE.faded(0.8), radius=radius * 0.8)
            canvas.text(number, badge.cx, badge.cy, size, _LIGHT, weight=700, width=place.w * 0.8, zoom=zoom)
            return
        if style.glow:
            canvas.rect(box.inset(box.w * 0.05), style.text.faded(0.6), radius=radius * 0.6, border=box.w * 0.014)
            for offset in (-0.15, 0, 0.15) if zoom > 0.8 else ():
                star = place.w * (0.09 if offset else 0.12)
                canvas.icon("star", box.cx + box.w * offset, box.y + box.h * 0.215, star, style.text)
        size = place.w * _NUMBER_SIZES.get(len(number), 0.27)
        y = box.cy + box.h * 0.03 if style.glow else box.cy
        canvas.text(number, box.cx, y, size, style.text, weight=700, width=place.w * 0.8, zoom=zoom)
