"""The first screen: a card for each game."""

from collections.abc import Callable, Hashable
from functools import partial

from tilewright.core.catalog import chapters, installed_games, level_paths
from tilewright.core.game import Game
from tilewright.core.session import Session
from tilewright.errors import InputError
from tilewright.view.look import Frame, Look, look_of, title_of
from tilewright.view.paint.canvas import Canvas
from tilewright.view.paint.colors import Color, Palette
from tilewright.view.paint.geometry import Rect
from tilewright.view.paint.widgets import button, card, hint_bar, paragraph
from tilewright.view.panel import Panel
from tilewright.view.screens.level_list import LevelList
from tilewright.view.screens.level_map import LevelMap
from tilewright.view.screens.menu import scrolled
from tilewright.view.screens.options_menu import open_options
from tilewright.view.screens.start_menu import open_start_menu
from tilewright.view.shell import Shell

_CARD, _CARD_HEIGHT, _GAP = 256, 372, 24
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
        self._shown = 1

    def open_game(self, game: Game) -> None:
        if not open_start_menu(self.shell, game, lambda: self.open_levels(game).begin_story()):
            self.open_levels(game)

    def open_levels(self, game: Game) -> LevelList:
        self.shell.open(levels := (LevelMap if any(chapters(game).values()) else LevelList)(self.shell, game))
        return levels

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
            self.hover(cards if self.focus < cards else self._card)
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
            self.hover(self._first - 1 if meaning == "earlier" else self._first + self._shown)

    def draw(self, canvas: Canvas) -> None:
        palette, area, caps = self.palette, canvas.area, self.shell.menu_caps
        top = area.cy - 360
        left = area.cx - (canvas.measure("Tilewright", 50, 800) + 68) / 2
        for index, color in enumerate(_LOGO):
            tile = Rect(left + index % 2 * 27, top + 54 + index // 2 * 27, 23, 23)
            canvas.rect(tile, color, radius=6, angle=14 * (index == 1))
        canvas.text("Tilewright", left + 68, top + 80, 50, palette.text, weight=800, align=0)
        canvas.text("Pick a game", area.cx, top + 136, 18, palette.quiet, weight=400)
        self._draw_cards(canvas, top + 178)
        boxes = Rect.around(area.cx, top + 612, 340, 46).columns(len(self._buttons), 12)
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

    def _draw_cards(self, canvas: Canvas, top: float) -> None:
        count, area = len(self.games), canvas.area
        self._shown = min(count, max(1, int((area.w - 60 + _GAP) // (_CARD + _GAP))))
        self._first = scrolled(self._first, self._card, self._shown, count)
        left = area.cx - (self._shown * (_CARD + _GAP) - _GAP) / 2
        for place in range(self._shown):
            box = Rect(left + place * (_CARD + _GAP), top, _CARD, _CARD_HEIGHT)
            self._draw_card(canvas, self._first + place, box)
        for icon, meaning, x, more in (
            ("less", "earlier", left - 20, self._first > 0),
            ("more", "later", area.w - left + 20, self._first + self._shown < count),
        ):
            if more:
                hovered = canvas.hotspot(Rect(x - 18, top, 36, _CARD_HEIGHT), meaning)
                canvas.icon(icon, x, top + _CARD_HEIGHT / 2, 26, self.palette.accent if hovered else self.palette.text)

    def _draw_card(self, canvas: Canvas, index: int, box: Rect) -> None:
        palette, look, game = self.palette, self._looks[index], self.games[index]
        canvas.hotspot(box, index)
        card(canvas, box, palette.surface)
        if index == self.focus:
            canvas.rect(box.inset(-5), palette.accent, radius=23, border=3)
        cover = Rect(box.x + 12, box.y + 12, box.w - 24, 216)
        canvas.rect(cover, look.palette.background, radius=10)
        look.draw_cover(canvas, cover, Frame())
        x = box.x + 18
        canvas.text(title_of(game), x, cover.bottom + 30, 25, palette.text, weight=700, align=0, width=box.w - 36)
        paragraph(canvas, canvas.wrap(game.about, 15, box.w - 36)[:2], x, cover.bottom + 52, 15, palette.quiet, 0)
        levels = self._level_counts[index]
        canvas.text(f"{levels} level{'s' * (levels > 1)}", x, box.bottom - 24, 14, palette.accent, align=0)
