"""The first screen: a card for each game."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tilewright.app.app_screen import WidgetScreen
from tilewright.app.library.level_list import LevelList
from tilewright.app.library.level_map import open_levels
from tilewright.app.library.my_levels import MyLevels
from tilewright.app.library.opening import ask_for_code, open_code
from tilewright.app.library.replay_list import ReplayList
from tilewright.app.menus.options_menu import open_options
from tilewright.app.online.menus import open_online
from tilewright.app.play.start_menu import open_start_menu
from tilewright.app.shell import Shell
from tilewright.core.errors import InputError
from tilewright.core.files.home import COLLECTIONS
from tilewright.graphics.frame import Frame
from tilewright.graphics.languages.translation import tr, trn
from tilewright.graphics.look import Look, title_of
from tilewright.graphics.look_loading import look_for, look_of
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import Color, Palette
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.controls import Button
from tilewright.graphics.ui.drawing import card, hint_bar, hints_height, paragraph
from tilewright.graphics.ui.layout import Column, Row
from tilewright.graphics.ui.scrolling import ScrollList
from tilewright.graphics.ui.widget import Surface, Widget
from tilewright.session.catalog import installed_games, listed_levels
from tilewright.session.game import Game
from tilewright.session.session import Session

_CARD, _CARD_HEIGHT, _LOWEST_CARD, _GAP = 424, 148, 92, 16
LOGO = [Color.of(code) for code in ("#ffc24b", "#f67c5f", "#5fc9c0", "#8f8cf5")]


@dataclass(eq=False)
class _GameCard(Button):
    look: Look
    levels: int

    def height(self, surface: Surface, width: float, room: float) -> float:
        return max(_LOWEST_CARD, min(_CARD_HEIGHT, room, width * 0.4))

    def draw(self, surface: Surface, box: Rect) -> None:
        canvas, palette, look = surface.canvas, surface.palette, self.look
        surface.hotspot(self, box)
        card(canvas, box, palette.surface)
        if surface.has_focus(self) and not canvas.is_touched:
            canvas.rect(box.inset(-5), palette.accent, radius=23, border=3)
        cover, size = Rect(box.x + 10, box.y + 10, (box.h - 20) * 1.125, box.h - 20), max(13, box.h * 15 / _CARD_HEIGHT)
        canvas.rect(cover, look.palette.background, radius=10)
        look.draw_cover(canvas, cover, Frame())
        x, width = cover.right + size * 1.2, box.right - cover.right - 28
        canvas.text(self.label, x, box.y + box.h * 0.223, size * 5 / 3, palette.text, weight=700, align=0, width=width)
        about = canvas.wrap(tr(look.session.game.about), size, width)
        paragraph(canvas, about[:3], x, box.y + box.h * 0.37, size, palette.quiet, 0)
        if box.h > 105 and len(about) < 3:
            tally = trn("{count} level", "{count} levels", self.levels)
            canvas.text(tally, x, box.bottom - box.h * 0.16, size - 1, palette.accent, align=0)


class Launcher(WidgetScreen):
    """The focus runs over the cards, then over the buttons under them."""

    fills_window = takes_pastes = True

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
        self._columns = 2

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
            levels = self.open_levels(game)
            if look_of(game).starts_at_once:
                levels.command("accept")

    def open_levels(self, game: Game) -> LevelList:
        return open_levels(self.shell, game)

    def command(self, command: str) -> None:
        if command != "back":
            super().command(command)
        elif self.shell.host.can_quit:
            self.shell.quit()

    def build(self) -> Widget:
        return Column(self._cards(), Row(*self._buttons()))

    def draw(self, canvas: Canvas) -> None:
        palette, area, caps = self.palette, canvas.area, self.shell.menu_caps
        hints = [
            (caps("left", "right", "up", "down"), tr("Choose")),
            (caps("accept"), tr("Open")),
            (caps("back") if self.shell.host.can_quit else [], tr("Quit")),
        ]
        is_upright = area.h > area.w
        logo, most_columns = 50, (area.w - 24) // (_CARD + _GAP)
        if canvas.small:
            logo, most_columns = 34 if is_upright else 24, area.w // 300
        self._columns = max(1, min(math.ceil(len(self.games) / 3), int(most_columns)))
        width = min(area.w - 24, max(560, self._columns * (_CARD + _GAP) - _GAP))
        buttons = self._buttons()
        across = 3 if canvas.small and is_upright else len(buttons)
        rows = [Row(*buttons[first : first + across]) for first in range(0, len(buttons), across)]
        page = Column(self._cards(), Column(*rows), gap=10 if canvas.small else 24)
        height = min(area.h, 760)
        top = area.cy - height / 2
        self._draw_logo(canvas, area.cx, top + logo, logo)
        room = Rect(
            area.cx - width / 2, top + 2 * logo, width, height - 2 * logo - 8 - hints_height(canvas, hints, area.w)
        )
        self.interface.draw(canvas, palette, room, page)
        hint_bar(canvas, hints, area, palette.quiet)

    def _cards(self) -> Widget:
        cards = [
            _GameCard(title_of(game), partial(self.shell.attempt, partial(self.open_game, game)), look, levels)
            for game, look, levels in zip(self.games, self._looks, self._level_counts, strict=True)
        ]
        return ScrollList(cards, columns=self._columns, gap=_GAP)

    def _buttons(self) -> list[Button]:
        shell = self.shell
        acts: dict[str, Callable[[], object]] = {
            tr("Options"): partial(open_options, self, self.games),
            tr("My levels"): lambda: shell.open(MyLevels(shell, self.games)),
            tr("Open code"): partial(ask_for_code, self),
            tr("Replays"): lambda: shell.open(ReplayList(shell, self.games)),
        }
        if shell.host.network.is_available and any(game.most_players > 1 for game in self.games):
            acts[tr("Online")] = partial(open_online, self, None)
        if shell.host.can_choose_file:
            acts[tr("Open a file")] = shell.host.choose_file
        if shell.host.can_quit:
            acts[tr("Quit")] = shell.quit
        return [Button(label, partial(shell.attempt, act)) for label, act in acts.items()]

    def _draw_logo(self, canvas: Canvas, x: float, y: float, size: float) -> None:
        left = x - (canvas.measure("Tilewright", size, 800) + size * 1.36) / 2
        for index, color in enumerate(LOGO):
            tile = Rect(left + index % 2 * size * 0.54, y + (index // 2 * 0.54 - 0.52) * size, size * 0.46, size * 0.46)
            canvas.rect(tile, color, radius=size * 0.12, angle=14 if index == 1 else 0)
        canvas.text("Tilewright", left + size * 1.36, y, size, self.palette.text, weight=800, align=0)
