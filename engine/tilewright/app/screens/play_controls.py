"""Turns keys, the pointer and the bot into the ticks of a game."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from tilewright.app.bindings import CURSOR, DIRECTIONS, MENU_COMMANDS, PAUSE_KEYS, Bindings, as_first_pad, owner
from tilewright.app.bot_driver import TURNS_PER_SECOND, BotDriver
from tilewright.app.countdown import Countdown
from tilewright.app.cursor import Aim, Cursor
from tilewright.app.hints import Hints
from tilewright.app.input_queue import InputQueue
from tilewright.app.notices import draw_banner
from tilewright.app.peek import Peek
from tilewright.app.playthrough import Playthrough
from tilewright.app.rewind import Rewind
from tilewright.app.screens.game_screen import LONGEST_FRAME, GameScreen
from tilewright.app.screens.items import Button
from tilewright.app.screens.menu import Menu, confirm
from tilewright.app.screens.scene import tell
from tilewright.app.shell import Shell
from tilewright.app.touch_buttons import draw_buttons, faces_of, lay_out
from tilewright.components import Dialogue
from tilewright.core.input import UNDO, Cell, Input
from tilewright.core.schedule import TICKS_PER_SECOND
from tilewright.errors import InputError, RunawayError
from tilewright.session.setup import Setup
from tilewright.view.headless import draw_game
from tilewright.view.look import TOOL_ICONS, Cells, Frame
from tilewright.view.paint.canvas import Canvas
from tilewright.view.paint.geometry import Rect
from tilewright.view.paint.widgets import Hint
from tilewright.view.translation import tr

_SAVE_EVERY = {True: 0.5, False: 5.0}
"""Seconds between autosaves, for a turn-based game and for a real-time one."""
_RECORD_EVERY = 0.5
_REPEAT_AFTER, _REPEAT_EVERY = 0.24, 0.12
_SWIPE = 0.04
_POINTER, _CHOICE = "pointer", "choice"


class PlayControls(GameScreen):
    """`PlayScreen` adds the menus, which in turn work these controls."""

    def __init__(
        self,
        shell: Shell,
        playthrough: Playthrough,
        to_levels: Callable[[], None],
        edit_copy: Callable[[Shell, Setup], None] | None = None,
    ) -> None:
        super().__init__(shell, playthrough.session)
        self.to_levels, self.edit_copy = to_levels, edit_copy
        self.playthrough = playthrough
        self.game = playthrough.session.game
        self.bindings = Bindings(self.game, shell.options, players := self.session.setup.players)
        self._inputs = InputQueue(players)
        self._countdown, self._rewind = Countdown(), Rewind()
        self._cursor = Cursor(self.game, self.look.pointer if self.game.on_cell or self.game.between_cells else {})
        self._choice = 0
        self._faces = faces_of(self.look, self.bindings)
        self._fingers: dict[str, str] = {}
        self._steering = False
        self.tells_pads_apart = players > 1
        self._unsaved = self._record_due = 0.0
        self._swiped = False
        self._peek = Peek(self.look.pans)
        self._known_keys: dict[bool, tuple[list[Hint], dict[str, str]]] = {}
        self._bot: BotDriver | None = None
        self._hints = Hints(shell.notices.mention, self._show_hints)
        self._repeat: tuple[str, str, float] | None = None

    @property
    def frame(self) -> Frame:
        return replace(
            super().frame,
            best=self.playthrough.best,
            fastest=self.playthrough.record.fastest,
            countdown=self._beats_left if self.shell.top is self else 0,
            bot=self._bot is not None,
            restarted=self.playthrough.can_take_back_restart,
            cursor=self._cursor.cell,
            grabbed=self._cursor.shown_grab,
            choice=self._choice,
            hint=self._hints.advice,
            peek=self._peek.is_open,
            pan=self._peek.pan,
            caps=self._keys_shown()[1],
        )

    @property
    def _beats_left(self) -> float:
        waits = self.look.counts_down and not (self.session.elapsed or self._bot or self.game.clock.turn_based)
        return self._countdown.left if waits else 0

    @property
    def _rewinding(self) -> bool:
        return self.look.rewinds and not self._bot and self._rewind.is_coming(self.session)

    def leave(self) -> None:
        self.shell.close(self)

    def to_level(self, name: str) -> None:
        setup = Setup.of(self.game, name)
        tell(self.shell, setup, "before", lambda: self.switch_to(setup))

    def switch_to(self, setup: Setup) -> None:
        """Play another level, or this one with other settings, in place of this game."""
        raise NotImplementedError

    def open_pause(self) -> None:
        raise NotImplementedError

    def open_ending(self) -> None:
        raise NotImplementedError

    def tap(self, action: str) -> None:
        """Press an action and let it go, as a menu's button does."""
        self._act("tap", action)
        self.key_up("tap")

    def next_hint(self) -> None:
        """Of the level's own. After the last, it shows them all again."""
        self._hints.told = min(self._hints.told, len(self.session.level.hints) - 1)
        self._hints.ask(self.session)

    def _show_hints(self, told: Sequence[str]) -> None:
        menu = Menu(
            self.shell,
            self.palette,
            tr("Hint {number} of {count}", number=len(told), count=len(self.session.level.hints)),
            [*map(tr, told[-3:])],
        )
        menu.name, back = "hint", partial(self.shell.return_to, self)
        menu.items = [Button(tr("Back to the game"), back)]
        menu.items += [Button(tr("Another hint"), self.next_hint)] * (len(told) < len(self.session.level.hints))
        menu.back, menu.shortcuts = back, {tr("More"): (self.bindings.keys("hint"), self._ask_again)}
        self.shell.open(menu)

    def _ask_again(self) -> None:
        self.shell.return_to(self)
        self._hints.ask(self.session)

    def toggle_bot(self) -> None:
        """The bot plays on a copy, and this goes back to the player's own game."""
        if self._bot or self.playthrough.on_copy:
            self.back_to_own_game()
        else:
            self.playthrough.play_on_copy()
            self._inputs.clear()
            self.show(self.playthrough.session)
            self._bot = BotDriver(self.session)

    def back_to_own_game(self) -> None:
        jumps = self.playthrough.bot_has_played
        self.change_game(self.playthrough.leave_copy)
        if jumps:
            self.interrupt()

    def change_game(self, change: Callable[[], None]) -> None:
        """Have the playthrough take another session, and show that."""
        change()
        self.playthrough.keep()
        self._bot = self._repeat = None
        self._countdown, self._rewind = Countdown(), Rewind()
        self._inputs.clear()
        self._hints.forget()
        self.show(self.playthrough.session)
        self.shell.return_to(self)

    def restart(self) -> None:
        bot_goes_on, begun = (
            self._bot and not self.playthrough.keeps,
            self.session.elapsed and not self.playthrough.over,
        )
        self.change_game(self.playthrough.restart)
        if bot_goes_on:
            self._bot = BotDriver(self.session)
        elif begun:
            self.shell.notices.mention(tr("Undo takes the restart back."))

    def take_back_restart(self) -> None:
        self.change_game(self.playthrough.take_back_restart)
        self.interrupt()

    def ask_to_restart(self) -> None:
        if self.session.score and not self.playthrough.over:
            text = tr("This game has {points} points. The menu can bring it back.", points=f"{self.session.score:,}")
            confirm(self, tr("Start again?"), text, tr("Start again"), self.restart)
        else:
            self.restart()

    def draw(self, canvas: Canvas) -> None:
        swipes_do = self.look.swipes and canvas.area.w > canvas.area.h and self._faces.keys() <= DIRECTIONS.keys()
        if self.shell.using_touch and self._faces and not swipes_do and not self.shell.docked:
            layout = lay_out(canvas.area, self._faces, self.look.touch_overlay)
            draw_game(canvas, self.look, self.frame, within=Rect(*(side * canvas.scale for side in layout.stage)))
            self.shell.fit(canvas)
            draw_buttons(canvas, self.palette, layout, self._faces, self._fingers.values())
        else:
            super().draw(canvas)
        if self.playthrough.on_copy:
            what = tr("The bot plays on a copy.") if self._bot else tr("This is the bot's copy, and is not saved.")
            way = tr("The menu") if self.shell.using_touch else self._keys_shown()[1].get("bot", tr("The menu"))
            self.shell.fit(canvas)
            draw_banner(
                canvas, tr("{state} Your own game is kept: {key} goes back to it.", state=what, key=way), self.palette
            )

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._peek.stops_play:
            self._peek.update(seconds)
        elif self._bot and self.shell.top is self:
            self._drive(self._bot, seconds)
        elif self._rewinding:
            self._drop_presses()
            if self.shell.top is self and self._rewind.is_due_after(seconds):
                self._tick(UNDO)
        elif self._beats_left:
            self._count_down(seconds)
        elif not self.game.clock.turn_based:
            for _ in range(self.ticks_due(seconds, TICKS_PER_SECOND)):
                if self.shell.top is self:
                    self._steer(lifted=False)
                    self._tick(self._inputs.take())
        elif self.shell.top is self and self._inputs.has_presses:
            self._tick(self._inputs.take())
        if self._repeat and self.shell.now >= self._repeat[2]:
            key, action, _ = self._repeat
            self._repeat = key, action, self.shell.now + _REPEAT_EVERY
            self._play(key, action)
        self._hints.think()
        self._unsaved += seconds
        if self._unsaved >= _SAVE_EVERY[self.game.clock.turn_based]:
            self._unsaved = 0
            self.playthrough.keep(in_play=True)
        if self.shell.now >= self._record_due:
            self._record_due = self.shell.now + _RECORD_EVERY
            self.playthrough.keep_recording()
        self._show_ending()

    def key_down(self, key: str) -> bool:
        if self._steers_dialogue(key):
            return True
        action = "pause" if as_first_pad(key) in PAUSE_KEYS else self.bindings.action(key)
        if self._peek.steers(key, action):
            return True
        if action:
            self._act(key, action)
        return action is not None

    def key_up(self, key: str) -> None:
        if self._repeat and self._repeat[0] == key:
            self._repeat = None
        self._peek.release(key)
        self._fingers.pop(key, None)
        self._inputs.release(key)

    def hold(self, finger: str, meaning: Hashable) -> bool:
        own = isinstance(meaning, str) and owner(meaning)[1] in (*self.game.actions, "wait", "peek")
        if own:
            self.key_up(finger)
            self._fingers[finger] = str(meaning)
            if not self._peek.steers(finger, str(meaning)):
                self._act(finger, str(meaning))
        return own

    def press(self, meaning: Hashable, across: float) -> None:
        self._swiped, self._steering = False, isinstance(meaning, Cells)
        if isinstance(meaning, str):
            self._act(_POINTER, meaning)
        self.hover(meaning)
        self._cursor.press()
        self._peek.grab()

    def hover(self, meaning: Hashable) -> None:
        self._cursor.point(*self.shell.pointed_within(), self.session.world)

    def right_click(self) -> bool:
        self.hover(None)
        if action := self._cursor.cell and self._cursor.buttons.get("right"):
            self._play_aimed(self._cursor.aim(action, self.session.world))
        return bool(action)

    def drag(self, meaning: Hashable, across: float, dx: float, dy: float) -> None:
        self.hover(meaning)
        if self._peek.stops_play:
            self._peek.drag(dx, dy)
        elif self.look.swipes and meaning is None and not self._swiped and max(abs(dx), abs(dy)) > _SWIPE:
            self._swiped = True
            self.tap(("right" if dx > 0 else "left") if abs(dx) > abs(dy) else ("down" if dy > 0 else "up"))

    def lift(self, meaning: Hashable) -> None:
        self.key_up(_POINTER)
        self._play_aimed(self._cursor.lift(self.session.world))
        self._steer(lifted=True)
        self._steering = False

    def let_go(self) -> None:
        self._repeat = None
        self._peek.close()
        self._steering, self._fingers = False, {}
        self._inputs.release_all()
        self.playthrough.keep()

    def interrupt(self) -> None:
        if not self.game.clock.turn_based and not self._bot:
            self.open_pause()

    def closed(self) -> None:
        try:
            self.playthrough.finish()
        except InputError as error:
            self.shell.notices.warn(tr("The replay was not saved. {error}", error=error))

    def hints(self) -> list[Hint]:
        return self._keys_shown()[0]

    def uncovered(self) -> None:
        self._known_keys.clear()  # keys may have been bound anew

    def _keys_shown(self) -> tuple[list[Hint], dict[str, str]]:
        """The hints along the bottom, and each action's cap, for the device in use."""
        if self.shell.using_touch:
            return [], {"undo": "undo", **TOOL_ICONS, **self._faces}
        if (device := self.shell.using_pad) not in self._known_keys:
            keys, caps, actions = self.bindings.keys, self.shell.caps, self.bindings.actions
            groups = groupby(actions, self.bindings.label)
            hints: list[Hint] = [(caps(*map(keys, group)), label) for label, group in groups if label]
            firsts = {action: cap for action in actions for cap in caps(keys(action))}
            firsts = {"accept": self.shell.menu_caps("accept")[0], **firsts}
            self._known_keys[device] = [*hints, (caps(PAUSE_KEYS), tr("Menu"))], firsts
        return self._known_keys[device]

    def _act(self, key: str, action: str) -> None:
        if action == "pause":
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
            self._hints.ask(self.session)
        else:
            repeats = not self._cursor.is_aimed(owner(action)[1]) and key != _CHOICE
            self._repeat = (
                (key, action, self.shell.now + _REPEAT_AFTER)
                if repeats and (self.look.repeats or action.startswith(CURSOR))
                else None
            )
            self._play(key, action)

    def _steers_dialogue(self, key: str) -> bool:
        """While there are choices, the menu's keys choose."""
        choices, command = self.session.world[Dialogue].choices, MENU_COMMANDS.get(as_first_pad(key))
        if not choices or command in (None, "back"):
            return False
        if command == "accept":
            action, self._choice = choices[self._choice % len(choices)][1], 0
            self._act(_CHOICE, action)
            self.key_up(_CHOICE)
        else:
            self._choice = (self._choice + (1 if command in ("down", "right") else -1)) % len(choices)
        return True

    def _play(self, key: str, action: str) -> None:
        player, name = owner(action)
        if action.startswith(CURSOR) and action not in self.game.actions:
            self._cursor.move(action.removeprefix(CURSOR), self.session.world)
        elif not self._cursor.is_aimed(name):
            self._press(key, action)
        elif aim := self._cursor.aim(name, self.session.world):
            self._press(key, f"{player}:{name}", aim.cell, aim.to_cell)

    def _steer(self, lifted: bool) -> None:
        if self._steering and self._cursor.cell and not self._inputs.has_presses:
            for action in self.look.follow_pointer(self._cursor.cell, lifted)[: None if lifted else 1]:
                self.tap(action)

    def _play_aimed(self, aim: Aim | None) -> None:
        if aim:
            self._press(_POINTER, *aim)

    def _press(self, key: str, action: str, cell: Cell | None = None, to_cell: Cell | None = None) -> None:
        if self._bot and self.playthrough.on_copy and not self.playthrough.bot_has_played:
            self.back_to_own_game()
        self._bot = None  # the player takes over
        if self._peek.stops_play:
            self._peek.close()
        if self.session.setup.players == 1:
            self._countdown.left = 0  # they are ready
        self._inputs.press(key, action, cell, to_cell)
        # A turn is played as its key arrives: animation never holds up input. Several players wait for the frame.
        if (self.game.clock.turn_based and self.session.setup.players == 1) or self.session.status != "playing":
            self._tick(self._inputs.take())

    def _count_down(self, seconds: float) -> None:
        """Where several play, a key that goes down meanwhile presses nothing, but is held from the first tick."""
        self._drop_presses()
        if self.shell.top is self:
            self.shell.play(self._countdown.advance(min(seconds, LONGEST_FRAME)))
        else:
            self._countdown = Countdown()

    def _drop_presses(self) -> None:
        while self._inputs.has_presses:
            self._inputs.take()

    def _drive(self, bot: BotDriver, seconds: float) -> None:
        bot.begin_frame()
        for _ in range(self.ticks_due(seconds, TURNS_PER_SECOND if self.game.clock.turn_based else TICKS_PER_SECOND)):
            if (given := bot.take()) is not None:
                self._tick(given)
        if bot.gave_up and self.session.status == "playing":
            self._bot = None
            self.shell.notices.mention(tr("The bot sees no way on from here."))

    def _tick(self, given: Input) -> None:
        try:
            played = self.session.step(given)
        except RunawayError as error:
            played, self._repeat, self._bot = False, None, None
            self.shell.notices.warn(str(error))
            self.interrupt()
        if played:
            self._rewind.follow(given)
            self._hints.forget()
            self.playthrough.ticked()
            self.ticked()
        self._show_ending()

    def _show_ending(self) -> None:
        if self.session.status != "playing" and self.shell.top is self and not self._rewinding:
            self._inputs.clear()
            self.open_ending()
