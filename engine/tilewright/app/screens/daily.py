"""The puzzle of the day, which is made on the spot, and is the same for everyone."""

from collections.abc import Iterator
from datetime import date

from tilewright.app.panel import Panel
from tilewright.app.screens.opening import play_over
from tilewright.app.screens.working import Working
from tilewright.generator.daily import puzzle_of
from tilewright.levels.json_level import level_from, level_text
from tilewright.session.game import Game
from tilewright.session.setup import Setup
from tilewright.storage.player_folder import file_name
from tilewright.view.translation import tr, word_label


class Daily(Working):
    def __init__(self, under: Panel, game: Game) -> None:
        self._under, self._game = under, game
        super().__init__(under, tr("Today's puzzle"))
        self.text = [tr("Laying it out, and making sure that there is no way round it.")]

    def work(self) -> Iterator[None]:
        folder, today = self.shell.folder, date.today()
        path = folder.data / "puzzles" / file_name(self._game.name) / "daily" / f"{today}.json"
        if (setup := folder.read(path, lambda path: Setup.of(self._game, path))) is None:
            document = yield from puzzle_of(self._game, today)
            hints = [tr("It turns on {word}.", word=word_label(need)) for need in document["needs"]]
            document |= {"title": tr("Puzzle of {day}", day=today), "hints": hints}
            folder.write(path, level_text(document).encode())
            setup = Setup.of(self._game, level_from(document, name=path.stem, source=str(path), folder=path.parent))
        self.close()
        play_over(self._under, setup)
