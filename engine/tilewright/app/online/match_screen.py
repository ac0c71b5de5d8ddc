"""The screen on which a match is played or watched. The game never waits for a menu, since the others play on."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tilewright.app.menus.menu import Menu, confirm
from tilewright.app.menus.options_menu import open_options
from tilewright.app.online.visit import Visit
from tilewright.app.play.controls import PlayControls
from tilewright.app.play.countdown import Countdown
from tilewright.app.play.ending import Ending
from tilewright.app.play.game_screen import LONGEST_FRAME
from tilewright.app.play.playthrough import Playthrough
from tilewright.app.shell import Shell
from tilewright.app.troubles import in_own_language
from tilewright.core.components import Outcome
from tilewright.core.errors import DivergenceError, OnlineError
from tilewright.core.input import UNDO, WAIT, Input, as_player
from tilewright.core.schedule import TICKS_PER_SECOND
from tilewright.graphics.frame import Frame
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.ui.controls import Button, Toggle
from tilewright.online.live import LivePlayer
from tilewright.online.referee import NO, REMATCH
from tilewright.session.moves import mover_in

_VOTE_CARD = "vote"
_STALL_SHOWS_AFTER = 0.25


class MatchScreen(PlayControls):
    clock_always_runs = True

    def __init__(self, shell: Shell, visit: Visit) -> None:
        assert visit.match.referee
        self._visit, self._match, self._referee = visit, visit.match, visit.match.referee
        self._player = LivePlayer(visit.match, self.ticked, self._jump)
        playthrough = Playthrough(shell.folder, self._referee.setup, keeps=False)
        playthrough.session = self._player.session
        super().__init__(shell, playthrough, self.leave)
        self._has_stopped = False
        self._stalled_for = 0.0
        self._named_as_gone: set[int] = set()
        self._asked: dict[int, str] = {}
        """The votes that stood in the last frame."""

    @property
    def shows_stages(self) -> bool:
        """In real time the others do not wait for them."""
        return self.session.game.clock.turn_based

    @property
    def players_at_keys(self) -> int:
        return 1

    @property
    def frame(self) -> Frame:
        return replace(super().frame, players_here=(self._match.seat,), countdown=self._beats_to_go)

    def address(self) -> str:
        return self._visit.place

    # Playing

    def give(self, key: str, given: Input) -> None:
        self.skip_stages()
        own = WAIT if given.held == ("wait",) else as_player(1, given)
        if given == UNDO:
            self._ask("undo")
        elif not self.game.clock.turn_based and self.session.status == "playing":
            self._inputs.press(key, own)
        else:
            self._guarded(partial(self._player.take_turn, own))

    def advance(self, seconds: float) -> None:
        self._guarded(partial(self._play_frame, seconds))
        self._stalled_for = self._stalled_for + seconds if self._player.is_stalled else 0
        if not self._has_stopped:
            self._follow_the_others()

    def _play_frame(self, seconds: float) -> None:
        self._visit.update()
        ticks = self.ticks_due(seconds, TICKS_PER_SECOND)
        if self._beats_to_go:
            self._drop_presses()
            self.shell.play(self._countdown.advance(min(seconds, LONGEST_FRAME)))
            ticks = 0
        self._player.advance(ticks, self._take_input)

    def _take_input(self) -> Input:
        self.before_tick()
        return self._inputs.take()

    def _jump(self) -> None:
        for session in self._referee.earlier_games:
            self._visit.keep_replay(session)
            self._countdown = Countdown()
        self._referee.earlier_games.clear()
        self.playthrough.session = self._player.session
        self.show(self._player.session)
        if isinstance(self.shell.top, Ending) or self.shell.top.name == _VOTE_CARD:
            self.shell.return_to(self)

    @property
    def _beats_to_go(self) -> float:
        is_starting = not self.game.clock.turn_based and not self.session.tick
        return self._countdown.left if is_starting else 0

    def _guarded(self, work: Callable[[], None]) -> None:
        """Any trouble stops the match, and keeps its replay."""
        if self._has_stopped:
            return
        try:
            work()
        except OnlineError as error:
            self._has_stopped = True
            self._visit.leave()
            cause = in_own_language(str(error))
            text = [cause[:1].upper() + cause[1:] + ".", tr("Its replay is kept under Replays.")]
            if isinstance(error, DivergenceError):
                text[1] = tr("Each of you has a replay under Replays. The game's author will want both.")
            menu = Menu(self.shell, self.palette, tr("The match has stopped"), text)
            menu.items, menu.back = [Button(tr("Leave"), self.leave)], self.leave
            self.shell.return_to(self)
            self.shell.open(menu)

    # The other players

    def banner(self) -> str:
        match, name_of = self._match, self._visit.name_of
        members = enumerate(match.client.roster.members, 1)
        away = [seat for seat, member in members if member and not member.connected and seat not in match.ended]
        late = [seat for seat, waiting in self._referee.waiting.items() if not waiting and seat not in match.ended]
        if self._has_stopped:
            return ""
        if not match.client.is_up_to_date:
            return tr("The connection is lost. Trying again…")
        if away:
            return tr("{name} has lost the connection. Waiting…", name=name_of(away[0]))
        if self._stalled_for > _STALL_SHOWS_AFTER and late:
            return tr("Waiting for {name}…", name=name_of(late[0]))
        if self._beats_to_go:
            return tr(
                "You are player {player}. Starting in {count}…", player=match.seat, count=int(self._beats_to_go) + 1
            )
        return self._whose_turn() if match.seat else tr("You are watching.")

    def _whose_turn(self) -> str:
        session = self.session
        if not self.game.to_move or session.status != "playing":
            return tr("You are player {player}.", player=self._match.seat)
        if self._player.is_own_turn:
            return tr("It is your turn.")
        return tr("It is the turn of {name}.", name=self._visit.name_of(mover_in(session.setup, session.world)))

    def _follow_the_others(self) -> None:
        shell, seat, votes = self.shell, self._match.seat, dict(self._referee.votes)
        for gone in self._match.ended - self._named_as_gone - {seat}:
            if not self._referee.waiting[gone]:
                self._named_as_gone.add(gone)
                shell.notices.warn(tr("{name} has left.", name=self._visit.name_of(gone)))
        if votes and not self._asked and seat and seat not in votes:
            self._open_vote(*next(iter(votes.items())))
        elif self._asked and not votes and shell.top.name == _VOTE_CARD:
            shell.close(shell.top)
        self._asked = votes

    def _ask(self, vote: str) -> None:
        if not self._match.seat or self._has_stopped or (vote == "undo" and not self.session.can_undo):
            return
        if self._match.ended:
            self.shell.notices.mention(tr("{name} has left.", name=self._visit.name_of(min(self._match.ended))))
            return
        self._player.vote(vote)
        self.shell.notices.mention(tr("You have asked. It happens once everyone agrees."))

    def _open_vote(self, asker: int, vote: str) -> None:
        name = self._visit.name_of(asker)
        questions = {
            "undo": tr("{name} would like to take back the last move.", name=name),
            "restart": tr("{name} would like to start again.", name=name),
            REMATCH: tr("{name} would like a rematch.", name=name),
        }
        if not self.game.clock.turn_based and self.session.status == "playing":  # a card would take the keys away
            self.shell.notices.mention(f"{questions[vote]} {tr('To agree, ask for the same in the menu.')}")
            return
        menu = Menu(self.shell, self.palette, tr("Do you agree?"), [questions[vote]])
        menu.name, menu.back = _VOTE_CARD, menu.closing(partial(self._player.vote, NO))
        menu.items = [Button(tr("Yes"), menu.closing(partial(self._player.vote, vote))), Button(tr("No"), menu.back)]
        self.shell.open(menu)

    # Menus

    def ask_to_restart(self) -> None:
        self._ask("restart" if self.session.status == "playing" else REMATCH)

    def open_pause(self) -> None:
        menu = Menu(self.shell, self.palette, tr("Online"), [tr("The match goes on while this menu is open.")])
        client = self._match.client
        menu.items = [Button(tr("Resume"), menu.close)]
        if self._match.seat and self.session.can_undo:
            menu.items.append(Button(tr("Ask to undo"), menu.closing(partial(self._ask, "undo"))))
        if self._match.seat:
            menu.items.append(Button(tr("Ask to start again"), menu.closing(self.ask_to_restart)))
        menu.items.append(Button(tr("Copy the link"), partial(self.shell.host.clipboard.write, self._visit.link)))
        if self._match.seat == 1:
            menu.items.append(Toggle(tr("Lock the room"), lambda: client.roster.locked, client.lock))
        menu.items += [
            Button(tr("Options"), partial(open_options, menu, [self.game], 1)),
            Button(
                tr("Leave"),
                partial(
                    confirm, menu, tr("Leave the match?"), tr("You cannot come back to it."), tr("Leave"), self.leave
                ),
            ),
        ]
        self.shell.open(menu)

    def open_ending(self) -> None:
        confirmed = self._match.session
        assert confirmed
        self._visit.keep_replay(confirmed)
        winner, (heading, text) = confirmed.world[Outcome].winner, self.look.ending()
        if winner:
            heading = (
                tr("You win!") if winner == self._match.seat else tr("{name} wins!", name=self._visit.name_of(winner))
            )
        has_won = confirmed.status == "won" and winner in (0, self._match.seat)
        menu = Ending(self.shell, self.palette, tr(heading), tr(text), won=has_won)
        menu.items = [Button(tr("Rematch"), partial(self._ask, REMATCH))] if self._match.seat else []
        menu.items.append(Button(tr("Leave"), self.leave))
        menu.back, menu.back_label = self.leave, tr("Leave")
        self.shell.open(menu)

    def toggle_bot(self) -> None:
        """No bot plays against people."""

    def open_hint(self) -> None:
        """Nor does anybody get a hint."""

    def interrupt(self) -> None:
        """The others play on."""

    def closed(self) -> None:
        self._visit.leave()
