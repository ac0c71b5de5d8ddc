from dataclasses import replace
from functools import partial

import pytest

from player import Player
from tilewright import Component, Game, InputError, Session, Ticks, Undo
from tilewright.backend.fingers import Fingers
from tilewright.components import Outcome
from tilewright.core.errors import InputWarning
from tilewright.gym import GameEnv
from tilewright.session.playback import Playback
from tilewright.testing import check_game
from tilewright.view import Bar, BoardLook, Button, Column, Highlight, Log, Modal, Panel, Row, ScrollList, Text
from tilewright_tools.solving import solve_within


class Bought(Component):
    items: tuple[str, ...] = ()


def trade(world):
    if world.input.value:
        world.set(Bought((*world[Bought].items, world.input.value)[-3:]))
    if world[Bought].items == ("sword", "7"):
        world.set(Outcome("won"))


class ShopLook(BoardLook):
    own_actions = ("shop",)
    keys = {"shop": ("o", "pad:y"), "buy=7": ("7",)}  # noqa: RUF012
    dropped_menu_entries = ("edit", "share")

    def __init__(self, session):
        super().__init__(session)
        self.is_open, self.tower = False, None

    def on_action(self, action):
        self.is_open = not self.is_open

    def build_panel(self):
        return Panel(
            Row(Button("Shop", "shop"), Button("Sword", "buy=sword", tip="A sharp one.")),
            Row(Button("Cannon", partial(setattr, self, "tower", "cannon")), Button("Sold", "buy=no", enabled=False)),
            Bar(2, 5, "Gold"),
            Log([f"line {number}" for number in range(30)], rows=3),
        )

    def build_modal(self):
        wares = [Button(f"Ware {number}", f"buy={number}") for number in range(40)]
        close = partial(self.on_action, "shop")
        return Modal("Wares", ScrollList(wares, columns=2, rows=4), close=close) if self.is_open else None

    def choose_cell(self, cell):
        return f"build={self.tower}@{cell[0]},{cell[1]}" if self.tower else None

    def deselect(self):
        had, self.tower = self.tower, None
        return bool(had)

    def highlighted_cells(self, frame):
        return {(0, 0): Highlight("red", "cross")} if self.tower else {}

    def build_tooltip(self, cell):
        return f"Plot {cell[0]}"

    def menu_entries(self):
        return [Button("Go shopping", "shop")]


SHOP = Game(
    name="shop",
    actions=("buy", "build"),
    with_value=("buy", "build"),
    on_cell=("build",),
    size=lambda level, settings: (4, 3),
    systems=[trade],
    look=ShopLook,
)


def texts(player):
    return [text for text, _ in player.texts()]


def test_a_value_is_played_undone_and_replayed(tmp_path):
    session = Session(SHOP)
    session.play("BUY=Sword build=cannon@3,2 buy=-007 undo buy=12")
    assert (session.world[Bought].items, session.world.input.value) == (("sword", "cannon", "12"), "12")
    session.record(tmp_path / "r.json")
    playback = Playback(tmp_path / "r.json", SHOP)
    playback.run()
    assert (playback.diverged_at, playback.session.script) == (None, "buy=sword build=cannon@3,2 buy=-7 undo buy=12")


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ("buy", "carries a word"),
        ("buy=a,b", "carries a word"),
        ("buy=1+build=2@0,0", "one value"),
        ("wait=1", "of its own"),
    ],
)
def test_a_wrong_value_is_refused_with_the_cause(step, said):
    with pytest.raises(InputError, match=said):
        Session(SHOP).play(step)


def test_listed_values_are_checked_and_serve_the_solver_and_agents():
    game = replace(SHOP, actions=("buy",), on_cell=(), with_value={"buy": ["sword", 7]})
    with pytest.raises(InputError, match='did you mean "sword"'):
        Session(game).play("buy=swodr")
    assert solve_within(Session(game), 10)[0].script == "buy=sword buy=7"
    assert GameEnv(game).actions == ("buy=sword", "buy=7", "wait")
    check_game(game, seeds=[1], ticks=40)


def test_unlisted_values_come_from_the_moves_and_without_those_give_no_verdict():
    game = replace(SHOP, actions=("buy",), on_cell=(), with_value=("buy",))
    assert GameEnv(replace(game, moves=lambda world: ["buy=7", "buy=axe"])).actions == ("buy=7", "buy=axe", "wait")
    with pytest.warns(InputWarning, match="cannot guess"):
        assert solve_within(Session(game), 1)[0].verdict == "timeout"


def test_by_mouse_a_selection_is_no_turn_and_a_button_sends_its_value():
    player = Player.playing(SHOP).click_cell(1, 1).click("Sold", "Cannon", "Shop")
    assert (player.session.tick, player.session.can_undo) == (0, False)
    player.click("Ware 3").keys("escape").click("Sword").click_cell(2, 1)
    assert player.session.script == "buy=3 buy=sword build=cannon@2,1"


@pytest.mark.parametrize(
    "keys",
    [
        "tab right enter tab down left enter left enter o down right enter escape 7",
        "pad:leftshoulder pad:right pad:a pad:leftshoulder pad:down pad:left pad:a pad:left pad:a "
        "pad:y pad:down pad:right pad:a pad:b 7",
    ],
    ids=["keys", "pad"],
)
def test_keys_and_a_pad_work_the_panel_the_board_and_a_modal(keys):
    assert Player.playing(SHOP).keys(keys).session.script == "buy=sword build=cannon@2,1 buy=3 buy=7"


def test_escape_drops_the_selection_before_it_opens_the_menu_which_has_the_games_own_entries():
    player = Player.playing(SHOP).click("Cannon").keys("escape")
    assert (player.stack, player.screen.look.tower) == (["game"], None)
    labels = [item.label for item in player.keys("escape").shell.top.items]
    assert (labels[1], {"Edit a copy", "Share"} & set(labels)) == ("Go shopping", set())
    assert "Wares" in texts(player.click("Go shopping"))


def test_a_modal_keeps_clicks_and_keys_from_the_game_and_stops_its_clock():
    player = Player.playing(replace(SHOP, clock=Ticks())).click("Cannon", "Shop").keys("7").frames(30)
    assert player.session.tick == 0
    assert (player.click_cell(0, 2).screen.look.is_open, player.frames(5).session.script) == (False, "wait*5")


def test_a_list_scrolls_by_the_wheel_the_keys_and_a_finger():
    player = Player.playing(SHOP).click("Shop")
    assert ("Ware 7" in texts(player), "Ware 8" in texts(player)) == (True, False)
    player.shell.pointer_moved(*player.point("Ware 0"))
    player.shell.scroll(-2)
    assert "Ware 11" in texts(player)
    assert "Ware 39" in texts(player.keys("up up up"))
    fingers, (x, y) = Fingers(player.shell), player.point("Ware 32")
    fingers.down(1, x, y)
    fingers.moved(1, x, y + 110)
    fingers.up(1, x, y + 110)
    assert ("Ware 28" in texts(player), player.session.tick) == (True, 0)


def test_a_log_shows_its_newest_lines_and_the_keys_scroll_it_back():
    player = Player.playing(SHOP)
    assert [text for text in texts(player) if text.startswith("line")] == ["line 27", "line 28", "line 29"]
    assert "line 25" in texts(player.keys("tab up up up"))


def test_tooltips_show_under_the_pointer_and_after_a_long_press_that_is_no_tap():
    player = Player.playing(SHOP)
    player.shell.pointer_moved(*player.middle(2, 0))
    assert "Plot 2" in texts(player)
    fingers, place = Fingers(player.shell), player.point("Sword")
    fingers.down(1, *place)
    player.frames(40)
    fingers.up(1, *place)
    assert ("A sharp one." in texts(player), player.session.tick) == (True, 0)


def test_a_child_that_is_no_widget_is_named():
    with pytest.raises(TypeError, match=r"write Text\("):
        Column(Text("a"), "b")


def test_a_misspelt_attribute_of_a_look_is_named_unless_the_look_uses_it():
    class Slipped(BoardLook):
        pallete = None
        tunes = ()

        def draw_thng(self):
            return self.tunes

    with pytest.warns(InputWarning) as caught:
        Slipped(Session(SHOP))
    assert [str(one.message).partition("; ")[::2] for one in caught] == [
        ("Slipped.pallete: a look has no such attribute", 'did you mean "palette"?'),
        ("Slipped.draw_thng: a look has no such attribute", 'did you mean "draw_thing"?'),
    ]


def test_a_game_with_undo_turned_off_keeps_no_history_and_offers_no_key():
    player = Player.playing(replace(SHOP, undo=Undo(enabled=False))).keys("7 u")
    player.session.play("undo")
    assert (player.session.world[Bought].items, "Undo" in texts(player)) == (("7",), False)
