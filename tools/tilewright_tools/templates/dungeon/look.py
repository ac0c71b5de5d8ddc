"""How the game looks and sounds."""

from collections import Counter
from pathlib import Path

from tilewright import Session
from tilewright.view import (
    CHIPS,
    GLITTER,
    Art,
    BoardLook,
    Button,
    Color,
    Column,
    Log,
    Modal,
    Palette,
    Panel,
    Row,
    Sample,
    ScrollList,
    Sheet,
    Text,
    Widget,
)

from .floors import GIFTS
from .state import LIVES, Diary, Hit, Took, Unlocks, carried, lives

SHEET = Sheet("art/sheet.png", 16)
STILL = (".", "wall", "door", "stairs", "ladder", "key", "potion", "sword", "crown", "coin")
MOVING = ("torch", "hero", "hermit", "rat", "skeleton")
ABOUT = {
    "key": "Walk into a locked door to use it.",
    "potion": "Heals every wound. It is kept while you have none.",
    "sword": "Your blows count three times.",
    "crown": "The hermit is waiting for this.",
}


class DungeonLook(BoardLook):
    palette = Palette(background=Color.of("#100e1a"), surface=Color.of("#262238"), accent=Color.of("#ffcd75"))
    art = {name: SHEET.frames(at) for at, name in enumerate(STILL)}
    art |= {name: SHEET.frames(10 + 2 * at, 11 + 2 * at, fps=3) for at, name in enumerate(MOVING)}
    sounds = {Hit: Sample("art/hit.wav"), Took: Sample("art/take.wav")}
    bursts = {Hit: (CHIPS, "#ef5d60", "white"), Took: (GLITTER, "#ffcd75")}
    shakes = {Hit: 0.15}
    tune = Sample("art/music.ogg")
    icon = Path("art/icon.png")
    keys = {"yes": (), "no": (), "wait": ("period", "pad:y"), "bag": ("i", "pad:a")}
    follow = "hero"
    view = (13, 11)
    repeats = True
    stage_seconds = 0.14
    own_actions = ("bag",)
    dropped_menu_entries = ("edit", "share")
    touch_buttons = {"left": "left", "right": "right", "up": "up", "down": "down", "wait": "clock"}
    panel_room = (210, 84)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.open_card = ""

    def on_action(self, action: str) -> None:
        self.open_card = "" if self.open_card == "bag" else "bag"

    def close_card(self) -> None:
        self.open_card = ""

    def show_unlocks(self) -> None:
        self.open_card = "unlocks"

    def menu_entries(self) -> list[Button]:
        return [Button("Unlocks", self.show_unlocks)]

    def build_panel(self) -> Widget:
        bag = Button("Bag", "bag", note=str(len(carried(self.world))))
        return Column(bag, Panel(Log(self.world[Diary].lines or [self.session.level.about], rows=16)))

    def build_modal(self) -> Modal | None:
        if self.open_card == "bag":
            return Modal("Your bag", self.bag(), close=self.close_card)
        if self.open_card == "unlocks":
            return Modal("Unlocks", *self.unlocks(), close=self.close_card)
        return None

    def bag(self) -> Widget:
        counts = Counter(self.world.name(item) or "" for item in carried(self.world))
        if not counts:
            return Text("It is empty.", align=0.5)
        items = []
        for name, count in counts.items():
            usable = name == "potion" and lives(self.world) < LIVES
            icon = self.painter_of(name)
            items.append(
                Button(name.capitalize(), f"use={name}", icon=icon, note=str(count), tip=ABOUT[name], enabled=usable)
            )
        return ScrollList(items, columns=2)

    def unlocks(self) -> list[Widget]:
        deepest = self.world[Unlocks].deepest
        rows: list[Widget] = [Text(f"Your deepest floor so far is {deepest}.", size=17, align=0.5)]
        for depth, gift in GIFTS.items():
            is_earned = deepest >= depth
            text = f"You set out with a {gift}." if is_earned else f"Reach floor {depth} to set out with a {gift}."
            rows.append(Row(Art(self.painter_of(gift), 32), Text(text, bold=is_earned)))
        return rows
