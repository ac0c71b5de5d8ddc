"""The first screen: a card for each game."""

from collections.abc import Callable, Hashable
from functools import partial

from tilewright.app.panel import Panel
from tilewright.app.screens.level_list import LevelList
from tilewright.app.screens.level_map import open_levels
from tilewright.app.screens.menu import scrolled
from tilewright.app.screens.options_menu import open_options
from tilewright.app.screens.start_menu import open_start_menu
from tilewright.app.shell import Shell
from tilewright.errors import InputError
from tilewright.session.catalog import installed_games, level_paths
from tilewright.session.game import Game
from tilewright.session.session import Session
from tilewright.view.look import Frame, Look, look_of, title_of
from tilewright.view.paint.canvas import Canvas
from tilewright.view.paint.colors import Color, Palette
from tilewright.view.paint.geometry import Rect
from tilewright.view.paint.widgets import button, card, hint_bar, paragraph

_CARD, _CARD_HEIGHT, _GAP, _ROWS = 424, 148, 18, 3
_LOGO = [Color.of(code) for code in ("#ffc24b", "#f67c5f", "#5fc9c0", "#8f8cf5")]


class Launcher(Panel):
    """The focus runs over the cards, then over the buttons under them."""

    fills_window = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, Palette())
        games, problems = installed_games()
        self._looks: list[Look] = []
        for game in games:
            try:
                self._looks.append(look_of(game)(Session(game)))
            except InputError as error:
                problems.append(str(error))
        for problem in problems:
            shell.notices.warn(problem)
        self.games = [look.session.game for look in self._looks]
        self._level_counts = [max(1, len(level_paths(game))) for game in self.games]
        self._buttons: dict[str, Callable[[], None]] = {
            "Options": partial(open_options, self, self.games),
            "Quit": shell.quit,
        }
        self.focus = self._card = self._first = 0
        self._columns = 1

    def open_game(self, game: Game) -> None:
        if not open_start_menu(self.shell, game, lambda: self.open_levels(game).begin_story()):
            self.open_levels(game)

    def open_levels(self, game: Game) -> LevelList:
        return open_levels(self.shell, game)

    def command(self, command: str) -> None:
        cards = len(self.games)
        if command == "back":
            self.shell.quit()
        elif command == "accept":
            acts: list[Callable[[], None]] = [
                *(partial(self.open_game, game) for game in self.games),
                *self._buttons.values(),
            ]
            acts[self.focus]()
        elif command in ("up", "down"):
            self.hover(self._card if self.focus >= cards else self._row_away(1 if command == "down" else -1))
        else:
            start, count = (0, cards) if self.focus < cards else (cards, len(self._buttons))
            self.hover(start + (self.focus - start + (1 if command == "right" else -1)) % count)

    def hover(self, meaning: Hashable) -> None:
        if isinstance(meaning, int):
            self.focus = meaning
            if meaning < len(self.games):
                self._card = meaning

    def lift(self, meaning: Hashable) -> None:
        if isinstance(meaning, int):
            self.hover(meaning)
            self.command("accept")
        elif meaning is not None:
            row = self._first - 1 if meaning == "earlier" else self._first + _ROWS
            self.hover(row * self._columns)

    def draw(self, canvas: Canvas) -> None:
        palette, area, caps = self.palette, canvas.area, self.shell.menu_caps
        top = area.cy - 360
        left = area.cx - (canvas.measure("Tilewright", 50, 800) + 68) / 2
        for index, color in enumerate(_LOGO):
            tile = Rect(left + index % 2 * 27, top + 28 + index // 2 * 27, 23, 23)
            canvas.rect(tile, color, radius=6, angle=14 * (index == 1))
        canvas.text("Tilewright", left + 68, top + 54, 50, palette.text, weight=800, align=0)
        self._draw_cards(canvas, top + 108)
        boxes = Rect.around(area.cx, top + 640, 340, 46).columns(len(self._buttons), 12)
        for index, (label, box) in enumerate(zip(self._buttons, boxes, strict=True), len(self.games)):
            button(
                canvas,
                palette,
                box,
                index,
                label,
                icon="play" * (index == self.focus),
                lit=index == self.focus,
            )
        hints = [
            (caps("left", "right", "up", "down"), "Choose"),
            (caps("accept"), "Open"),
            (caps("back"), "Quit"),
        ]
        hint_bar(canvas, hints, area, palette.quiet)

    def _row_away(self, step: int) -> int:
        """The card above or below; past the first or last row, the first button."""
        cards, row = len(self.games), self.focus // self._columns + step
        return min(self.focus + step * self._columns, cards - 1) if 0 <= row * self._columns < cards else cards

    def _draw_cards(self, canvas: Canvas, top: float) -> None:
        count, area, pitch = len(self.games), canvas.area, _CARD_HEIGHT + _GAP
        self._columns = columns = max(1, min(-(-count // _ROWS), int((area.w - 40) // (_CARD + _GAP))))
        rows = -(-count // columns)
        self._first = scrolled(self._first, self._card // columns, min(rows, _ROWS), rows)
        left = area.cx - (columns * (_CARD + _GAP) - _GAP) / 2
        for place, index in enumerate(range(self._first * columns, min(count, (self._first + _ROWS) * columns))):
            row, column = divmod(place, columns)
            self._draw_card(canvas, index, Rect(left + column * (_CARD + _GAP), top + row * pitch, _CARD, _CARD_HEIGHT))
        for icon, meaning, y, more in (
            ("up", "earlier", top - 16, self._first > 0),
            ("down", "later", top + _ROWS * pitch - 3, self._first + _ROWS < rows),
        ):
            if more:
                hovered = canvas.hotspot(Rect.around(area.cx, y, _CARD, 24), meaning)
                canvas.icon(icon, area.cx, y, 20, self.palette.accent if hovered else self.palette.text)

    def _draw_card(self, canvas: Canvas, index: int, box: Rect) -> None:
        palette, look, game = self.palette, self._looks[index], self.games[index]
        canvas.hotspot(box, index)
        card(canvas, box, palette.surface)
        if index == self.focus:
            canvas.rect(box.inset(-5), palette.accent, radius=23, border=3)
        cover = Rect(box.x + 10, box.y + 10, 144, box.h - 20)
        canvas.rect(cover, look.palette.background, radius=10)
        look.draw_cover(canvas, cover, Frame())
        x, width = cover.right + 18, box.right - cover.right - 32
        canvas.text(title_of(game), x, box.y + 33, 25, palette.text, weight=700, align=0, width=width)
        paragraph(canvas, canvas.wrap(game.about, 15, width)[:2], x, box.y + 56, 15, palette.quiet, 0)
        levels = self._level_counts[index]
        canvas.text(f"{levels} level{'s' * (levels > 1)}", x, box.bottom - 24, 14, palette.accent, align=0)
