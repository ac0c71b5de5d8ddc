"""How the game looks and sounds. The engine shows a cascade stage by stage, so nothing here has to."""

from collections.abc import Iterator

from tilewright import Session
from tilewright.view import (
    CHIPS,
    SHATTER,
    Art,
    Bar,
    BoardLook,
    Button,
    Canvas,
    Color,
    Column,
    Frame,
    Highlight,
    Palette,
    Panel,
    Rect,
    Row,
    Sample,
    Sound,
    Tone,
    Widget,
    arpeggio,
)

from . import art as pictures
from .board import ICE, Cell, Power, Settings, possible_swaps
from .rules import Blast, Cleared, Refused, Swapped, still_wanted

SCALE = (0, 2, 4, 7, 9, 12, 14, 16, 19, 21, 24)
POWER_TIPS = {
    "row": "Match it to clear its row.",
    "column": "Match it to clear its column.",
    "bomb": "Match it to clear all around it.",
    "star": "Match it to clear every gem of its colour.",
}


class MatchLook(BoardLook):
    palette = Palette(background=Color.of("#1b1533"), surface=Color.of("#2e2654"), accent=Color.of("#ffcf5c"))
    art = pictures.BY_NAME
    sounds = {
        Swapped: (Tone(64, 0.07, glide=5, wave="triangle", volume=0.25),),
        Refused: (Tone(48, 0.12, glide=-3, wave="triangle", volume=0.3),),
        Blast: (Tone(60, 0.3, glide=-24, wave="noise", volume=0.4),),
    }
    bursts = {Cleared: (CHIPS, "white", "#ffcf5c"), Blast: (SHATTER, "white", "#ffcf5c")}
    shakes = {Blast: 0.2, Refused: 0.06}
    slide_seconds = 0.2
    stage_seconds = 0.26
    own_actions = ("suggest",)
    keys = {"suggest": ("h", "pad:y")}
    panel_room = (220, 166)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        settings = self.world.settings_as(Settings)
        ice = sum(placed.name == ICE for _, _, placed in session.level.map or ())
        self.goals: dict[str, int] = dict.fromkeys(settings.collect, settings.each)
        if ice:
            self.goals[ICE] = ice
        self.suggested: tuple[Cell, ...] = ()

    def react(self, frame: Frame) -> Iterator[Sound | Sample]:
        """Each round of a cascade rings a note higher."""
        self.suggested = ()
        yield from super().react(frame)
        for cleared in self.world.seen(Cleared)[:1]:
            pitch = 67 + SCALE[min(cleared.round, len(SCALE)) - 1]
            yield arpeggio(pitch, pitch + 7, step=0.05)

    def on_action(self, action: str) -> None:
        self.suggested = next(iter(possible_swaps(self.world)), ())

    def highlighted_cells(self, frame: Frame) -> dict[Cell, Highlight]:
        return dict.fromkeys(self.suggested, Highlight("white"))

    def build_panel(self) -> Widget:
        wanted, rows = still_wanted(self.world), []
        for name, most in self.goals.items():
            rows.append(Row(Art(self.painter_of(name), 30), Bar(most - wanted[name], most, name.capitalize())))
        suggest = Button("Show a swap", "suggest", icon="bulb")
        return Column(Panel(*rows, title="Goals"), suggest)

    def build_tooltip(self, cell: Cell) -> str | None:
        for thing in self.world.at(*cell):
            power = self.world.find(thing, Power)
            if power:
                return POWER_TIPS[power.kind]
        return None

    def draw_on_thing(self, canvas: Canvas, box: Rect, thing: int, frame: Frame) -> None:
        power = self.world.find(thing, Power)
        if power:
            canvas.sketch(pictures.power, box, power.kind)
