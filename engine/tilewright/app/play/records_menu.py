"""The card that lists a game's records, and clears them."""

from tilewright.app.menus.menu import Menu, confirm
from tilewright.app.play.controls import PlayControls
from tilewright.graphics.languages.translation import tr, trn
from tilewright.graphics.look import clock_time, title_of
from tilewright.graphics.ui.controls import Button, Fact
from tilewright.session.catalog import level_paths
from tilewright.session.progress.standings import Progress
from tilewright.session.saves.record_format import Record
from tilewright.session.setup import Setup


def open_records(play: PlayControls) -> None:
    game = play.game
    standings = Progress(play.shell.folder, game).everything().values()
    records = sorted((record for record, _ in standings if record.title), key=lambda record: record.title)
    note = tr("A game with an undo or a bot sets none.") if game.undo.forfeits_record else tr("A bot sets none.")
    menu = Menu(
        play.shell, play.palette, tr("Records"), [note if records else tr("There are none yet. {note}", note=note)]
    )

    races = [name for name in level_paths(game) if play.look.is_race(Setup.of(game, name).settings)]

    def result(record: Record) -> str:
        is_race = record.progress_key is not None and record.progress_key.level in races
        score = f"{record.score:,}" if record.score and not is_race else ""
        if record.fastest is None:
            return score or tr("Not finished")
        moves = trn("{count} move", "{count} moves", record.fastest)
        return " · ".join(filter(None, [score, moves if game.clock.turn_based else clock_time(record.fastest)]))

    def clear() -> None:
        play.change_game(play.playthrough.erase)
        open_records(play)

    def ask() -> None:
        text = tr("All records and saved games of {game} will be erased, and this game with them.", game=title_of(game))
        confirm(menu, tr("Clear data?"), text, tr("Erase"), clear)

    menu.items = [Fact(tr(record.title), result(record)) for record in records]
    menu.items += [Button(tr("Back"), menu.close), Button(tr("Clear data"), ask)]
    menu.focus = 0 if len(records) > 6 else len(records)
    play.shell.open(menu)
