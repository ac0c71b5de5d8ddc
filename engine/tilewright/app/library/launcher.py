"""The first screen: a card for each game."""

from collections.abc import Callable, Collection, Hashable
from functools import partial
from pathlib import Path

from tilewright.app.library.level_list import LevelList
from tilewright.app.library.level_map import open_levels
from tilewright.app.library.my_levels import MyLevels
from tilewright.app.library.opening import ask_for_code, open_code
from tilewright.app.library.replay_list import ReplayList
from tilewright.app.menus.menu import dragged, scrolled
from tilewright.app.menus.options_menu import open_options
from tilewright.app.panel import Panel
from tilewright.app.play.start_menu import open_start_menu
from tilewright.app.shell import Shell
from tilewright.core.errors import InputError
from tilewright.core.files.home import COLLECTIONS
from tilewright.graphics.languages.translation import tr, tr_later, trn
from tilewright.graphics.look import Frame, Look, look_for, title_of
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import Color, Palette
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.widgets import button, card, hint_bar, hints_height, paragraph
from tilewright.session.catalog import installed_games, listed_levels
from tilewright.session.game import Game
from tilewright.session.session import Session

_CARD, _CARD_HEIGHT, _GAP, _ROWS = 424, 148, 18, 3
_LOWEST_PITCH = 104
LOGO = [Color.of(code) for code in ("#ffc24b", "#f67c5f", "#5fc9c0", "#8f8cf5")]


class Launcher(Panel):
    """The focus runs over the cards, then over the buttons under them."""

    fills_window = takes_pastes = True
    scroll_pitch = 110

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, Palette())
        games, problems = installed_games()
        self._looks: list[Look] = []
        for game in games:
            try:
                self._looks.append(look_for(Session(game)))
            except InputError as error:
                problems.append(str(error))
        for problem in problems:
            shell.notices.warn(problem)
        self.games = [look.session.game for look in self._looks]
        self.uncovered()
        self._buttons: dict[str, Callable[[], object]] = {
            tr_later(tr("Options")): partial(open_options, self, self.games),
            tr_later(tr("My levels")): lambda: shell.open(MyLevels(shell, self.games)),
            tr_later(tr("Open code")): partial(ask_for_code, self),
            tr_later(tr("Replays")): lambda: shell.open(ReplayList(shell, self.games)),
            **({tr_later(tr("Open a file")): shell.host.choose_file} if shell.host.can_choose_file else {}),
            **({tr_later(tr("Quit")): shell.quit} if shell.host.can_quit else {}),
        }
        self.focus = self._card = self._first = 0
        self._columns, self._shown = 1, _ROWS

    def uncovered(self) -> None:
        self._level_counts = [max(1, len(listed_levels(game))) for game in self.games]

    def address(self) -> str:
        return ""

    def files_changed(self, paths: Collection[Path]) -> None:
        if any(COLLECTIONS in path.parts for path in paths):
            self.uncovered()

    def pasted(self, text: str) -> None:
        self.shell.attempt(partial(open_code, self, text))

    def open_game(self, game: Game) -> None:
        if not open_start_menu(self.shell, game, lambda choice: self.open_levels(game).begin(choice)):
            self.open_levels(game)

    def open_levels(self, game: Game) -> LevelList:
        return open_levels(self.shell, game)

    def command(self, command: str) -> None:
        cards = len(self.games)
        if command == "back":
            if self.shell.host.can_quit:
                self.shell.quit()
        elif command == "accept":
            acts: list[Callable[[], object]] = [
                *(partial(self.open_game, game) for game in self.games),
                *self._buttons.values(),
            ]
            self.shell.attempt(acts[self.focus])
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
            row = self._first - 1 if meaning == "earlier" else self._first + self._shown
            self.hover(row * self._columns)

    def scroll(self, rows: int) -> None:
        count = -(-len(self.games) // self._columns)
        self._first, row = dragged(self._first + rows, self._card // self._columns, self._shown, count)
        self.hover(row * self._columns)

    def draw(self, canvas: Canvas) -> None:
        palette, area, caps = self.palette, canvas.area, self.shell.menu_caps
        hints = [
            (caps("left", "right", "up", "down"), tr("Choose")),
            (caps("accept"), tr("Open")),
            (caps("back") if self.shell.host.can_quit else [], tr("Quit")),
        ]
        page = area.inset(12)._replace(h=area.h - 24 - hints_height(canvas, hints, area.w))
        if not canvas.small:
            top = area.cy - 360
            self._draw_logo(canvas, area.cx, top + 54, 50)
            cards = Rect(20, top + 108, area.w - 40, _ROWS * (_CARD_HEIGHT + _GAP))
            buttons = Rect.around(area.cx, top + 640, min(area.w - 40, 176 * len(self._buttons) - 12), 46)
        elif area.h > area.w:
            self._draw_logo(canvas, area.cx, 36, 34)
            cards = Rect(page.x, 72, page.w, page.bottom - 174)
            buttons = Rect(page.x, page.bottom - 98, page.w, 46)
        else:
            self._draw_logo(canvas, 124, 32, 32)
            cards = Rect(page.x, 64, page.w, page.bottom - 56)
            buttons = Rect(250, 8, page.right - 250, 46)
        self._draw_cards(canvas, cards)
        count = len(self._buttons)
        across = 3 if canvas.small and area.h > area.w else count
        boxes = [
            *buttons.columns(across, 8),
            *(buttons.moved(0, 52).columns(count - across, 8) if count > across else ()),
        ]
        for index, (label, box) in enumerate(zip(self._buttons, boxes, strict=True), len(self.games)):
            lit = index == self.focus
            button(canvas, palette, box, index, tr(label), icon="play" if lit else "", lit=lit)
        hint_bar(canvas, hints, area, palette.quiet)

    def _draw_logo(self, canvas: Canvas, x: float, y: float, size: float) -> None:
        left = x - (canvas.measure("Tilewright", size, 800) + size * 1.36) / 2
        for index, color in enumerate(LOGO):
            tile = Rect(left + index % 2 * size * 0.54, y + (index // 2 * 0.54 - 0.52) * size, size * 0.46, size * 0.46)
            canvas.rect(tile, color, radius=size * 0.12, angle=14 if index == 1 else 0)
        canvas.text("Tilewright", left + size * 1.36, y, size, self.palette.text, weight=800, align=0)

    def _row_away(self, step: int) -> int:
        """The card above or below; past the first or last row, the first button."""
        cards, row = len(self.games), self.focus // self._columns + step
        return min(self.focus + step * self._columns, cards - 1) if 0 <= row * self._columns < cards else cards

    def _draw_cards(self, canvas: Canvas, room: Rect) -> None:
        count, gap = len(self.games), 12 if canvas.small else _GAP
        self._shown = max(1, int(room.h // _LOWEST_PITCH)) if canvas.small else _ROWS
        most = int((room.w + gap) // 300) if canvas.small else int(room.w // (_CARD + gap))
        self._columns = columns = max(1, min(-(-count // self._shown), most))
        rows = -(-count // columns)
        self._shown = shown = min(self._shown, max(1, rows))
        self._first = scrolled(self._first, self._card // columns, shown, rows)
        width, pitch = min(room.w, columns * (_CARD + gap) - gap), min(_CARD_HEIGHT + gap, room.h / shown)
        slots = Rect(room.cx - width / 2, room.y, width, pitch - gap).columns(columns, gap)
        for place, index in enumerate(range(self._first * columns, min(count, (self._first + shown) * columns))):
            self._draw_card(canvas, index, slots[place % columns].moved(0, place // columns * pitch))
        for icon, meaning, y, more in (
            ("up", "earlier", room.y - gap * 0.8, self._first > 0),
            ("down", "later", room.y + shown * pitch - 3, self._first + shown < rows),
        ):
            if more:
                hovered = not self.shell.using_touch and canvas.hotspot(Rect.around(room.cx, y, width, 24), meaning)
                canvas.icon(icon, room.cx, y, 20, self.palette.accent if hovered else self.palette.text)

    def _draw_card(self, canvas: Canvas, index: int, box: Rect) -> None:
        palette, look, game = self.palette, self._looks[index], self.games[index]
        canvas.hotspot(box, index)
        card(canvas, box, palette.surface)
        if index == self.focus and not self.shell.using_touch:
            canvas.rect(box.inset(-5), palette.accent, radius=23, border=3)
        cover, size = Rect(box.x + 10, box.y + 10, (box.h - 20) * 1.125, box.h - 20), max(13, box.h * 15 / _CARD_HEIGHT)
        canvas.rect(cover, look.palette.background, radius=10)
        look.draw_cover(canvas, cover, Frame())
        x, width = cover.right + size * 1.2, box.right - cover.right - 32
        canvas.text(
            title_of(game), x, box.y + box.h * 0.223, size * 5 / 3, palette.text, weight=700, align=0, width=width
        )
        paragraph(
            canvas, canvas.wrap(tr(game.about), size, width)[:2], x, box.y + box.h * 0.378, size, palette.quiet, 0
        )
        levels = self._level_counts[index]
        tally = trn("{count} level", "{count} levels", levels) if box.h > 105 else ""
        canvas.text(tally, x, box.bottom - box.h * 0.16, size - 1, palette.accent, align=0)
