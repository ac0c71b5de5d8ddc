"""Turns keys, the pointer and fingers into the input of a game."""

from collections.abc import Callable, Hashable
from dataclasses import replace

from tilewright.app.input.bindings import (
    CHOOSE_CELL,
    CURSOR,
    DIRECTIONS,
    FOCUS_PANEL,
    MENU_COMMANDS,
    PAUSE_KEYS,
    Bindings,
    as_first_pad,
    owner,
)
from tilewright.app.notices import draw_banner
from tilewright.app.play.cursor import Aim, Cursor
from tilewright.app.play.dialogue_choice import DialogueChoice
from tilewright.app.play.key_legend import KeyLegend
from tilewright.app.play.key_repeat import KeyRepeat
from tilewright.app.play.live_game import LiveGame
from tilewright.app.play.peek import Peek
from tilewright.app.play.playthrough import Playthrough
from tilewright.app.play.scene import tell
from tilewright.app.play.touch_buttons import draw_buttons, faces_of, lay_out
from tilewright.app.play.widget_input import WidgetInput
from tilewright.app.shell import Shell
from tilewright.core.components import Dialogue
from tilewright.core.errors import InputError, quote
from tilewright.core.geometry import Cell
from tilewright.core.input import RESERVED, Input, input_of
from tilewright.graphics.frame import Frame
from tilewright.graphics.headless import draw_game
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.look import Cells
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.drawing import Hint
from tilewright.session.moves import MoveLister
from tilewright.session.session import Session
from tilewright.session.setup import Setup

_SWIPE = 0.04
_POINTER, _CHOICE = "pointer", "choice"
_DESELECT_KEYS = ("escape", "pad:b")
_WORK_UNDER_A_MODAL = ("pause", "undo", "restart")


class PlayControls(LiveGame):
    """`PlayScreen` adds the menus, which in turn work these controls."""

    def __init__(
        self,
        shell: Shell,
        playthrough: Playthrough,
        to_levels: Callable[[], None],
        edit_copy: Callable[[Shell, Setup], None] | None = None,
    ) -> None:
        super().__init__(shell, playthrough)
        self.to_levels, self.edit_copy = to_levels, edit_copy
        self.choose_opponent: Callable[[PlayControls], None] | None = None
        """Opens the menu of opponents, where whoever made this screen offers one."""
        self.bindings = Bindings(self.game, shell.options, self.players_at_keys)
        self.tells_pads_apart = self.bindings.players > 1
        self._faces = faces_of(self.look, self.bindings)
        self._legend = KeyLegend(shell, self.bindings, self._faces)
        pointer = self.look.pointer if self.game.on_cell or self.game.between_cells else {}
        self._cursor = Cursor(self.game, pointer, self.look.has_own("choose_cell"))
        self._asked_about: Cell | None = None
        """After a long press, the cell whose tooltip stays up."""
        self._choice, self._repeat, self._peek = DialogueChoice(), KeyRepeat(), Peek(self.look.pans)
        self._fingers: dict[str, str] = {}
        """The action of the touch button that each finger holds."""
        self._steering = self._swiped = False
        self._is_played_by_mouse = False
        """True after a click that hit no control, until the next key. The touch buttons show meanwhile."""

    def show(self, session: Session) -> None:
        super().show(session)
        self._widgets = WidgetInput(self.look.look_widgets, self.tap)

    @property
    def frame(self) -> Frame:
        return replace(
            super().frame,
            cursor=self._cursor.cell or self._asked_about,
            grabbed=self._cursor.shown_grab,
            choice=self._choice.index,
            peek=self._peek.is_open,
            pan=self._peek.pan,
            caps=self._legend.current().caps,
        )

    def leave(self) -> None:
        self.shell.close(self)

    def to_level(self, name: str) -> None:
        setup = Setup.of(self.game, name)
        tell(self.shell, setup, "before", lambda: self.switch_to(setup))

    def switch_to(self, setup: Setup) -> None:
        """Play another level, or this one with other settings, in place of this game."""
        raise NotImplementedError

    def tap(self, action: str) -> None:
        """Press an action and let it go, as a menu's button does."""
        self._act("tap", action)
        self.key_up("tap")

    def draw(self, canvas: Canvas) -> None:
        swipes_do = self.look.swipes and canvas.area.w > canvas.area.h and self._faces.keys() <= DIRECTIONS.keys()
        is_covered = self.shell.docked or self.look.look_widgets.has_modal
        wants_buttons = self.shell.using_touch or self._is_played_by_mouse
        if wants_buttons and self._faces and not swipes_do and not is_covered:
            layout = lay_out(canvas.area, self._faces, self.look.touch_overlay)
            draw_game(canvas, self.look, self.frame, within=Rect(*(side * canvas.scale for side in layout.stage)))
            self.shell.fit(canvas)
            draw_buttons(canvas, self.palette, layout, self._faces, self._fingers.values())
        else:
            super().draw(canvas)
        banner = self.banner()
        if banner:
            self.shell.fit(canvas)
            draw_banner(canvas, banner, self.palette)

    def banner(self) -> str:
        """A line for the window's top edge, about a state that lasts."""
        if self.playthrough.on_copy:
            what = tr("The bot plays on a copy.") if self._bot else tr("This is the bot's copy, and sets no record.")
            way = tr("The menu") if self.shell.using_touch else self._legend.current().caps.get("bot", tr("The menu"))
            return tr("{state} Your own game is kept: {key} goes back to it.", state=what, key=way)
        return tr("The computer is thinking…") if self.computer.has_thought_long else ""

    def advance(self, seconds: float) -> None:
        if self._peek.stops_play:
            self._peek.update(seconds)
        else:
            super().advance(seconds)
        repeated = self._repeat.take(self.shell.key_time)
        if repeated:
            self._play(*repeated)

    def before_tick(self) -> None:
        self._steer(lifted=False)

    def stop_repeating(self) -> None:
        self._repeat.stop()

    def give(self, key: str, given: Input) -> None:
        if self._peek.stops_play:
            self._peek.close()
        super().give(key, given)

    # Events from the shell

    def key_down(self, key: str) -> bool:
        action = "pause" if as_first_pad(key) in PAUSE_KEYS else self.bindings.action(key)
        if action or key in MENU_COMMANDS:
            self._is_played_by_mouse = False
            self.skip_stages()
        if self._widgets.takes_key(key):
            self.shell.navigate(as_first_pad(key))
            return True
        if self._steers_dialogue(key) or (as_first_pad(key) in _DESELECT_KEYS and self.look.deselect()):
            return True
        if self.look.look_widgets.has_modal and action not in (*self.look.own_actions, *_WORK_UNDER_A_MODAL):
            return action is not None
        if self._peek.steers(key, action):
            return True
        if action:
            self._act(key, action)
        return action is not None

    def command(self, command: str) -> None:
        self._widgets.command(command)

    def scroll_pitch(self, meaning: Hashable) -> float:
        interface = self._widgets.at(meaning)
        return interface.pitch_at(meaning) if interface else 0

    def scroll(self, rows: int, meaning: Hashable) -> None:
        interface = self._widgets.at(meaning)
        if interface:
            interface.scroll(rows, meaning)

    def key_up(self, key: str) -> None:
        self._repeat.release(key)
        self._peek.release(key)
        self._fingers.pop(key, None)
        self._inputs.release(key)

    def hold(self, finger: str, meaning: Hashable) -> bool:
        own = isinstance(meaning, str) and meaning.rpartition(":")[2] in (*self.game.actions, "wait", "peek")
        if own:
            self.key_up(finger)
            self._fingers[finger] = str(meaning)
            if not self._peek.steers(finger, str(meaning)):
                self._act(finger, str(meaning))
        return own

    def press(self, meaning: Hashable, across: float) -> None:
        self._swiped, self._steering, self._asked_about = False, isinstance(meaning, Cells), None
        self.skip_stages()
        if self._widgets.press(meaning, across):
            return
        if isinstance(meaning, str):
            self._act(_POINTER, meaning)
        elif meaning is None and not self.look.swipes:
            self._is_played_by_mouse = True
        self.hover(meaning)
        self._cursor.press()
        self._peek.grab()

    def hover(self, meaning: Hashable) -> None:
        interface = self._widgets.at(meaning)
        if interface:
            interface.hover(meaning)
        self._cursor.point(*self.shell.pointed_within(), self.session.world)

    def right_click(self) -> bool:
        self.hover(None)
        action = self._cursor.buttons.get("right") if self._cursor.cell else None
        if action:
            self._play_aimed(self._cursor.aim(action, self.session.world))
        elif self.shell.using_touch:
            return self._pin_tip()
        return bool(action) or self.look.deselect()

    def drag(self, meaning: Hashable, across: float, dx: float, dy: float) -> None:
        self.hover(meaning)
        interface = self._widgets.at(meaning)
        if interface:
            interface.drag(meaning, across, dy)
        elif self._peek.stops_play:
            self._peek.drag(dx, dy)
        elif self.look.swipes and meaning is None and not self._swiped and max(abs(dx), abs(dy)) > _SWIPE:
            self._swiped = True
            self.tap(_direction_of(dx, dy))

    def lift(self, meaning: Hashable) -> None:
        self.key_up(_POINTER)
        interface = self._widgets.at(meaning)
        if interface:
            interface.lift(meaning)
        self._play_aimed(self._cursor.lift(self.session.world))
        self._steer(lifted=True)
        self._steering = False

    def let_go(self) -> None:
        self._repeat.stop()
        self._peek.close()
        self._steering, self._fingers = False, {}
        self._inputs.release_all()
        self.playthrough.keep()

    def hints(self) -> list[Hint]:
        return self._widgets.hints(self.shell) if self._widgets.has_keys else self._legend.current().hints

    def uncovered(self) -> None:
        self._legend.forget()

    # From an action to input

    def _act(self, key: str, action: str) -> None:
        if action in self.look.own_actions:
            self.look.on_action(action)
        elif action == FOCUS_PANEL:
            self._widgets.toggle_focus()
        elif action == "pause":
            self.open_pause()
        elif action == "restart":
            self.ask_to_restart()
        elif action == "mute":
            self.shell.choose(mute=not self.shell.options.mute)
        elif action == "bot":
            self.toggle_bot()
        elif action == "peek" and action not in self.game.actions:
            self._peek.press(key, self.session.world)
        elif action == "undo" and not self.session.can_undo and self.playthrough.can_take_back_restart:
            self.take_back_restart()
        elif action == "hint":
            self.adviser.ask(self.session)
        else:
            self._press(key, action)

    def _press(self, key: str, action: str) -> None:
        if not self._is_key_action(action):
            self._play_step(key, action)
        else:
            self._repeat.stop()
            if key != _CHOICE and self._repeats(action):
                self._repeat.start(key, action, self.shell.key_time)
            self._play(key, action)

    def _repeats(self, action: str) -> bool:
        _, name = owner(action)
        return not self._cursor.is_aimed(name) and (self.look.repeats or action.startswith(CURSOR))

    def _is_key_action(self, action: str) -> bool:
        """Whether it is something that a key may be bound to, as `left`, `2:left` and `undo` are."""
        player, _, name = action.rpartition(":")
        players = ["", *map(str, range(1, self.session.setup.players + 1))]
        if action in (*RESERVED, CHOOSE_CELL) or name.startswith(CURSOR):
            return True
        needs_cursor = self._cursor.is_aimed(name) and "@" not in name
        return player in players and (needs_cursor or (name in self.game.actions and name not in self.game.with_value))

    def _play_step(self, key: str, text: str) -> None:
        """Any other action of a button or a choice is a step of a script, such as `dig@3,4`, and is checked as one."""
        try:
            steps = self.session.parse(text, "a button")
            if len(steps) != 1 or steps[0].ticks != 1:
                raise InputError(f'a button: {quote(text)} is not one step, such as "left" or "dig@3,4"')
        except InputError as error:
            self.shell.notices.warn(str(error))
            return
        self._repeat.stop()
        self.give(key, steps[0].first)

    def _steers_dialogue(self, key: str) -> bool:
        """While there are choices, the menu's keys choose."""
        choices, command = self.session.world[Dialogue].choices, MENU_COMMANDS.get(as_first_pad(key))
        if not choices or command is None or command == "back":
            return False
        action = self._choice.follow(command, choices)
        if action is not None:
            self._act(_CHOICE, action)
            self.key_up(_CHOICE)
        return True

    def _play(self, key: str, action: str) -> None:
        player, name = owner(action)
        if action.startswith(CURSOR) and action not in self.game.actions:
            self._cursor.move(action.removeprefix(CURSOR), self.session.world)
        elif not self._cursor.is_aimed(name):
            self.give(key, input_of(player, name))
        else:
            aim = self._cursor.aim(name, self.session.world)
            if aim and (key == _POINTER or "=" in name or name == CHOOSE_CELL):
                self._play_aimed(aim)
            elif aim:
                self.give(key, input_of(player, *aim))

    def _steer(self, lifted: bool) -> None:
        if self._steering and self._cursor.cell and not self._inputs.has_presses:
            actions = self.look.follow_pointer(self._cursor.cell, lifted)
            for action in actions if lifted else actions[:1]:
                self.tap(action)

    def _play_aimed(self, aim: Aim | None) -> None:
        if aim is None:
            return
        step = self.look.choose_cell(aim.cell) if aim.action == CHOOSE_CELL else str(input_of(self._mover(aim), *aim))
        if step:
            self._play_step(_POINTER, step)
            self.key_up(_POINTER)

    def _pin_tip(self) -> bool:
        """A long press shows a tooltip until the next touch, and is no tap."""
        meaning, cell = self.shell.pointed_at(), self._cursor.cell
        interface = self._widgets.at(meaning)
        self._asked_about = cell if cell and self.look.build_tooltip(cell) else None
        return interface.pin_tip(meaning) if interface else self._asked_about is not None

    def _mover(self, aim: Aim) -> int:
        """Whose a click is: the player for whom the game lists this move, or else the one for whom it lists any."""
        if self.players_at_keys == 1 or not self.game.moves:
            return 1
        listed = MoveLister(self.session.setup).sensible(self.session.world)
        players = range(1, self.session.setup.players + 1)
        having_it = [player for player in players if input_of(player, *aim) in listed]
        to_move = [player for given in listed for player, part in enumerate(given.parts, 1) if part.held]
        return min(having_it or to_move or [1])


def _direction_of(dx: float, dy: float) -> str:
    if abs(dx) > abs(dy):
        return "right" if dx > 0 else "left"
    return "down" if dy > 0 else "up"
