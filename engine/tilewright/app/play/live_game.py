"""A game under way on screen. It runs the clock, and changes over to a restart or to the bot's copy."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace

from tilewright.app.menus.menu import confirm
from tilewright.app.play.autosave import Autosave
from tilewright.app.play.bot_driver import TURNS_PER_SECOND, BotDriver
from tilewright.app.play.computer_driver import ComputerDriver
from tilewright.app.play.countdown import Countdown
from tilewright.app.play.game_screen import LONGEST_FRAME, GameScreen
from tilewright.app.play.hints import Hints
from tilewright.app.play.input_queue import InputQueue
from tilewright.app.play.playthrough import Playthrough
from tilewright.app.play.rewind import Rewind
from tilewright.app.shell import Shell
from tilewright.app.trace_view import TraceView
from tilewright.core.errors import RunawayError, TilewrightError
from tilewright.core.input import MOST_PLAYERS, UNDO, WAIT, Input, as_player
from tilewright.core.schedule import TICKS_PER_SECOND
from tilewright.graphics.frame import Frame
from tilewright.graphics.languages.translation import tr
from tilewright.search.opponent.seats import computer_to_move, undo_to_a_person
from tilewright.session.moves import mover_in


class LiveGame(GameScreen):
    """`PlayControls` adds the player's devices to this, and `PlayScreen` adds the menus."""

    def __init__(self, shell: Shell, playthrough: Playthrough) -> None:
        super().__init__(shell, playthrough.session)
        self.playthrough = playthrough
        self.game = playthrough.session.game
        self.adviser = Hints(shell.notices.mention, self.open_hint)
        self._inputs = InputQueue(self.session.setup.players)
        self._countdown, self._rewind = Countdown(), Rewind()
        self._autosave = Autosave(playthrough)
        self.computer = ComputerDriver({})
        self._best_before_stages = 0
        self._bot: BotDriver | None = None
        self._left_to_bot = False
        """The bot was the last to be at the controls of the game on screen."""

    @property
    def frame(self) -> Frame:
        return replace(
            super().frame,
            best=self._best_shown,
            fastest=self.playthrough.record.fastest,
            countdown=self._beats_left if self.shell.top is self else 0,
            bot=self._bot is not None,
            restarted=self.playthrough.can_take_back_restart,
            hint=self.adviser.advice,
            has_ended=self.session.status != "playing" and self.shell.top is not self,
            players_here=tuple(seat for seat in range(1, MOST_PLAYERS + 1) if seat not in self.computer.seats),
        )

    @property
    def players_at_keys(self) -> int:
        """How many can act at once here."""
        return 1 if self.game.to_move else self.session.setup.players

    @property
    def trace(self) -> TraceView | None:
        """Where the systems' reasons are shown, if they are."""
        return self.shell.inspector.trace if self.shell.profiler.shown else None

    # What subclasses provide

    def open_pause(self) -> None:
        raise NotImplementedError

    def open_ending(self) -> None:
        raise NotImplementedError

    def open_hint(self) -> None:
        raise NotImplementedError

    def stop_repeating(self) -> None:
        """A key that is held down must not go on acting."""

    def before_tick(self) -> None:
        """In a real-time game, the last chance to queue input for the coming tick."""

    # Changing the game on screen

    def change_game(self, change: Callable[[], None]) -> None:
        """`change` has the playthrough take another session, which is then shown."""
        change()
        self.playthrough.keep()
        self._bot, self._left_to_bot = None, False
        self._countdown, self._rewind = Countdown(), Rewind()
        self._inputs.clear()
        self.stop_repeating()
        self.adviser.forget()
        self.show(self.playthrough.session)
        self.shell.return_to(self)

    def ask_to_restart(self) -> None:
        if self.session.score and not self.playthrough.over:
            text = tr("This game has {points} points. The menu can bring it back.", points=f"{self.session.score:,}")
            confirm(self, tr("Start again?"), text, tr("Start again"), self.restart)
        else:
            self.restart()

    def restart(self) -> None:
        bot_goes_on = self._bot and not self.playthrough.keeps
        was_under_way = self.session.elapsed and not self.playthrough.over
        self.change_game(self.playthrough.restart)
        if bot_goes_on:
            self._start_bot()
        elif was_under_way and self.game.undo.enabled:
            self.shell.notices.mention(tr("Undo takes the restart back."))

    def take_back_restart(self) -> None:
        self.change_game(self.playthrough.take_back_restart)
        self.interrupt()

    def toggle_bot(self) -> None:
        """The bot plays on a copy of the game. The second call goes back to the player's own game."""
        if self._bot or self.playthrough.on_copy:
            self.back_to_own_game()
        else:
            self.playthrough.play_on_copy()
            self._inputs.clear()
            self.show(self.playthrough.session)
            self._start_bot()

    def back_to_own_game(self) -> None:
        board_jumps = self.playthrough.bot_has_played
        self.change_game(self.playthrough.leave_copy)
        if board_jumps:
            self.interrupt()

    def _start_bot(self) -> None:
        self._bot, self._left_to_bot = BotDriver(self.session), True

    # The clock

    def give(self, key: str, given: Input) -> None:
        """The player has pressed a key that means this input. They take over from the bot."""
        self.skip_stages()
        if self._bot and self.playthrough.on_copy and not self.playthrough.bot_has_played:
            self.back_to_own_game()
        elif self._left_to_bot:
            self.playthrough.take_over()
        self._bot, self._left_to_bot = None, False
        if self.game.to_move:
            self._take_turn(given)
            return
        is_alone = self.session.setup.players == 1
        if is_alone:
            self._countdown.left = 0  # they are ready
        self._inputs.press(key, given)
        # A turn is played as its key arrives: animation never holds up input. Several players wait for the frame.
        if (self.game.clock.turn_based and is_alone) or self.session.status != "playing":
            self._tick(self._inputs.take())

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.advance(seconds)
        self.adviser.think()
        self._autosave.update(seconds)
        self._show_ending()

    def advance(self, seconds: float) -> None:
        """Play the ticks that are due in this frame."""
        if self.shell.inspector.is_paused:
            self._step_by_hand()
        elif self._is_held_up:
            return
        elif self._bot and self.shell.top is self:
            self._drive(self._bot, seconds)
        elif self._is_rewinding:
            self._drop_presses()
            if self.shell.top is self and self._rewind.is_due_after(seconds):
                self._tick(UNDO)
        elif self._beats_left:
            self._count_down(seconds)
        elif not self.game.clock.turn_based:
            self._keep_time(seconds)
        elif self.shell.top is self:
            self._play_waiting_turn(seconds)

    def interrupt(self) -> None:
        if not self.game.clock.turn_based and not self._bot:
            self.open_pause()

    def closed(self) -> None:
        try:
            self.playthrough.finish()
        except TilewrightError as error:
            self.shell.notices.warn(tr("The replay was not saved. {error}", error=error))

    @property
    def _best_shown(self) -> int:
        """The record must not give away the score that the stages are on their way to."""
        if not self.stages.is_busy:
            return self.playthrough.best
        return min(self.playthrough.best, max(self._best_before_stages, self.look.session.score))

    @property
    def _is_held_up(self) -> bool:
        """Time stands still while stages are shown, unless a press is waiting, and while the look has a modal open."""
        if self._inputs.has_presses:
            return False
        is_hurried = self._bot is not None and self.game.clock.turn_based
        return (self.stages.is_busy and not is_hurried) or self.look.look_widgets.has_modal

    @property
    def _beats_left(self) -> float:
        waits = self.look.counts_down and not (self.session.elapsed or self._bot or self.game.clock.turn_based)
        return self._countdown.left if waits else 0

    @property
    def _is_rewinding(self) -> bool:
        return self.look.rewinds and not self._bot and self._rewind.is_coming(self.session)

    def _keep_time(self, seconds: float) -> None:
        for _ in range(self.ticks_due(seconds, TICKS_PER_SECOND)):
            if self.shell.top is self and not self._is_held_up:
                self.before_tick()
                self._tick(self._inputs.take())

    def _play_waiting_turn(self, seconds: float) -> None:
        given = self._inputs.take() if self._inputs.has_presses else self.computer.move(self.session, seconds)
        if given is not None:
            self._tick(given)

    def _take_turn(self, given: Input) -> None:
        """Input goes to the player whose turn it is, unless that is the computer."""
        session = self.session
        if given == UNDO:
            undo_to_a_person(session, self.computer.seats, self._tick)
        elif session.status != "playing":
            self._tick(given)
        elif not computer_to_move(session, self.computer.seats):
            self._tick(as_player(mover_in(session.setup, session.world), WAIT if given.held == ("wait",) else given))

    def _step_by_hand(self) -> None:
        if not self.shell.inspector.take_step():
            return
        if self.stages.is_busy:
            self.show_next_stage()
        else:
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
        rate = TURNS_PER_SECOND if self.game.clock.turn_based else TICKS_PER_SECOND
        for _ in range(self.ticks_due(seconds, rate)):
            given = None if self._is_held_up else bot.take()
            if given is not None:
                self._tick(given)
        if bot.gave_up and self.session.status == "playing":
            self._bot = None
            self.shell.notices.mention(tr("The bot sees no way on from here."))

    def _tick(self, given: Input) -> None:
        self._best_before_stages = self.playthrough.best
        try:
            with self.trace.listening() if self.trace else nullcontext():
                played = self.session.step(given)
        except RunawayError as error:
            played, self._bot = False, None
            self.stop_repeating()
            self.shell.notices.warn(str(error))
            self.interrupt()
        if played:
            self._rewind.follow(given)
            self.adviser.forget()
            self.playthrough.ticked()
            self.ticked()
        self._show_ending()

    def _show_ending(self) -> None:
        is_over = self.session.status != "playing" and not self.stages.is_busy
        if is_over and self.shell.top is self and not self._is_rewinding:
            self._inputs.clear()
            self.open_ending()
