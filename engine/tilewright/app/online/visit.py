"""A stay in one room, from the first knock to leaving. The lobby and the match's screen both stand on it."""

from pathlib import Path

from tilewright.app.addresses import JOIN
from tilewright.app.online.seats import keep_token, tokens_for
from tilewright.app.personal import handling_of
from tilewright.app.shell import Shell
from tilewright.core.errors import TilewrightError
from tilewright.core.files.home import REPLAYS
from tilewright.core.files.stored import encoded
from tilewright.graphics.languages.translation import tr
from tilewright.online.match import Match
from tilewright.session.game import Game
from tilewright.session.session import Session
from tilewright.session.setup import Setup


class Visit:
    """`address` is the room's as this machine reaches it, and `link` is what a friend is given."""

    def __init__(
        self,
        shell: Shell,
        address: str,
        link: str,
        *,
        setup: Setup | None = None,
        game: Game | None = None,
        record_to: Path | None = None,
    ) -> None:
        self._shell, self._address, self.link, self._record_to = shell, address, link, record_to
        self.room = address.rpartition("/")[2]
        tokens = tokens_for(shell.folder, address)
        self.match = Match(
            lambda: shell.host.network.connect(address),
            shell.options.name,
            setup=setup,
            game=game,
            earlier_tokens=tokens,
        )
        self._kept_token = ""
        self._recorded: tuple[Session, int] | None = None
        self._replay_paths: dict[int, Path] = {}
        self._has_left = False

    @property
    def place(self) -> str:
        """For a page's address, so that a reload comes back here."""
        return f"{JOIN}/{self.room}"

    def update(self) -> None:
        """Raises `OnlineError`."""
        self.match.update(self._shell.now)
        client = self.match.client
        if client.seat and client.token != self._kept_token:
            self._kept_token = client.token
            keep_token(self._shell.folder, self._address, client.token)

    def get_ready(self) -> None:
        """The player's own handling goes along, with the defaults for whatever they have not chosen."""
        if self.match.referee:
            setup = self.match.referee.setup
            chosen, usual = self._shell.options.custom.get(setup.game.name, {}), setup.level_settings
            own = {name: chosen.get(name, getattr(usual, name)) for name in handling_of(setup.game)}
            self.match.get_ready({} if self.match.seat == 1 else own)

    def name_of(self, seat: int) -> str:
        return self.match.name_of(seat) or tr("Player {player}", player=seat)

    def keep_replay(self, session: Session) -> Path | None:
        """Each game has one file, which is written again as it grows."""
        if not session.tick:
            return None
        folder = self._shell.folder
        usual = self._record_to or folder.fresh_path(REPLAYS, session.game.name, ".replay.json")
        path = self._replay_paths.setdefault(session.setup.seed, usual)
        if self._recorded != (session, session.tick):
            self._recorded = session, session.tick
            try:
                folder.write(path, encoded(session.as_replay()))
            except TilewrightError as error:
                self._shell.notices.warn(tr("The replay was not saved. {error}", error=error))
        return path

    def leave(self) -> None:
        if not self._has_left:
            self._has_left = True
            self.match.leave()
            self._shell.host.network.close_relay()
            if self.match.session:
                self.keep_replay(self.match.session)
