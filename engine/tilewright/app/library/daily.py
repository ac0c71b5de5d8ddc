"""The puzzle of the day, which is made on the spot, and is the same for everyone."""

from collections.abc import Iterator
from datetime import date

from tilewright.app.app_screen import AppScreen
from tilewright.app.library.opening import play_over
from tilewright.app.menus.working import Working
from tilewright.app.personal import daily_folder
from tilewright.graphics.languages.translation import tr, tr_later
from tilewright.levels.json.level import level_from, level_text
from tilewright.session.game import Game
from tilewright.session.setup import Setup


class Daily(Working):
    usual_steps = 2500

    def __init__(self, under: AppScreen, game: Game, day: date) -> None:
        self._under, self._game, self._day = under, game, day
        super().__init__(under, tr("Today's puzzle"))
        self.text = [tr("Laying it out, and making sure that there is no way round it.")]

    def work(self) -> Iterator[None]:
        folder, today = self.shell.folder, self._day
        path = daily_folder(self.shell, self._game) / f"{today}.json"
        setup = folder.read(path, lambda path: Setup.of(self._game, path))
        if setup is None:
            work = self._game.daily_puzzle(today)
            assert work is not None
            document = yield from work
            document |= {"title": tr_later("Daily puzzle"), "about": str(today), "hints": []}
            folder.write(path, level_text(document).encode())
            setup = Setup.of(self._game, level_from(document, name=path.stem, source=str(path), folder=path.parent))
        self.close()
        play_over(self._under, setup)
