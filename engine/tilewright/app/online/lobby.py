"""The screen before a match: the invitation, who is there, and their delay."""

from tilewright.app.app_screen import WidgetScreen
from tilewright.app.online.match_screen import MatchScreen
from tilewright.app.online.visit import Visit
from tilewright.app.shell import Shell
from tilewright.app.troubles import in_own_language
from tilewright.core.errors import OnlineError
from tilewright.graphics.languages.translation import tr, trn
from tilewright.graphics.look import title_of
from tilewright.graphics.look_loading import look_of
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import ALARM, Palette
from tilewright.graphics.ui.controls import Button, Toggle
from tilewright.graphics.ui.displays import KeyHints, Text
from tilewright.graphics.ui.layout import Column, Modal, Row
from tilewright.graphics.ui.widget import Widget
from tilewright.online.protocol import Member

_LOW_SCREEN = 480


class Lobby(WidgetScreen):
    fills_window = True

    def __init__(self, shell: Shell, visit: Visit) -> None:
        super().__init__(shell, Palette())
        self._visit, self._match = visit, visit.match
        self._failure = ""
        self._is_opening = self._has_gone_on = self._is_sideways = False

    def address(self) -> str:
        return self._visit.place

    def update(self, seconds: float) -> None:
        if self._failure:
            return
        try:
            self._visit.update()
            self._match.flush()
        except OnlineError as error:
            self._failure = in_own_language(self.shell.notices.plain(str(error)))
            self._visit.leave()
            return
        if self._match.referee:
            self.palette = look_of(self._match.referee.setup.game).palette
        if self._match.session and not self._is_opening:
            self._is_opening = True
            self.shell.with_files_of(self._match.session.level, self._go_on)

    def command(self, command: str) -> None:
        if command == "back":
            self.shell.close(self)
        else:
            super().command(command)

    def closed(self) -> None:
        if not self._has_gone_on:
            self._visit.leave()

    def draw(self, canvas: Canvas) -> None:
        self._is_sideways = canvas.area.h < _LOW_SCREEN
        self.interface.draw(canvas, self.palette, canvas.area)

    def build(self) -> Widget:
        caps, referee, client = self.shell.menu_caps, self._match.referee, self._match.client
        hints = KeyHints(
            [(caps("up", "down"), tr("Choose")), (caps("accept"), tr("Select")), (caps("back"), tr("Leave"))]
        )
        leave = Button(tr("Leave"), "back")
        if self._failure or referee is None or client.seat is None:
            waiting = (
                tr("Still trying: {trouble}.", trouble=in_own_language(client.trouble))
                if client.trouble
                else tr("Connecting…")
            )
            text = Text(self._failure[:1].upper() + self._failure[1:] or waiting, size=17, align=0.5)
            return Modal(tr("You cannot join") if self._failure else tr("Online"), text, leave, hints)
        people = [self._seat(seat, member) for seat, member in enumerate(client.roster.members, 1)]
        if client.roster.watchers:
            people.append(Text(trn("{count} is watching.", "{count} are watching.", client.roster.watchers)))
        if not client.is_up_to_date:
            people.append(Text(tr("Connecting…"), color=ALARM))
        about, controls = Column(*people, self._invitation()), Column(*self._controls(), leave)
        title = f"{title_of(referee.setup.game)} · {tr(referee.setup.level.title)}"
        if self._is_sideways:
            return Modal(title, Row(about, controls, gap=20), hints, width=780)
        return Modal(title, about, controls, hints, width=560)

    def _seat(self, seat: int, member: Member | None) -> Widget:
        assert self._match.referee
        if member is None:
            return Text(tr("{player}. Waiting for a friend…", player=seat), size=17, color=self.palette.quiet)
        name = self._visit.name_of(seat)
        if seat in self._match.ended:
            state = tr("has left")
        elif not member.connected:
            state = tr("away")
        else:
            delay = tr("{delay} ms", delay=member.delay)
            state = f"{tr('ready')} · {delay}" if seat in self._match.referee.ready else delay
        label = tr("{name} (you)", name=name) if seat == self._match.seat else name
        return Row(
            Text(f"{seat}. {label}", size=17, bold=True), Text(state, align=1, width=130, color=self.palette.accent)
        )

    def _invitation(self) -> Widget | None:
        if self._match.client.roster.locked:
            return None
        quiet = self.palette.quiet
        return Column(
            Text(tr("Link: {link}", link=self._visit.link), size=13, color=quiet),
            Text(tr("Code: {code}", code=self._visit.room), size=13, color=quiet),
            gap=2,
        )

    def _controls(self) -> list[Widget]:
        match, client = self._match, self._match.client
        assert match.referee
        controls: list[Widget] = []
        if match.seat:
            is_ready = match.seat in match.referee.ready
            label = tr("Waiting for the others") if is_ready else tr("I am ready")
            controls.append(Button(label, self._visit.get_ready, enabled=not is_ready))
        controls.append(Button(tr("Copy the link"), self._copy))
        if match.seat == 1:
            controls.append(Toggle(tr("Lock the room"), lambda: client.roster.locked, client.lock))
        return controls

    def _copy(self) -> None:
        self.shell.host.clipboard.write(self._visit.link)
        self.shell.notices.mention(tr("The link is copied. Anyone who has it can come in."))

    def _go_on(self) -> None:
        if self in self.shell.panels:
            screen = MatchScreen(self.shell, self._visit)
            self._has_gone_on = True
            self.shell.close(self)
            self.shell.open(screen)
