"""The cards that open over a game: its rules, pause, and its end."""

import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from tilewright.app.menus.menu import Menu
from tilewright.app.menus.options_menu import open_options
from tilewright.app.menus.progress_menu import save_progress
from tilewright.app.menus.share_menu import open_share
from tilewright.app.play.controls import PlayControls
from tilewright.app.play.ending import Ending
from tilewright.app.play.hints import hints_of
from tilewright.app.play.picture_menus import PictureMenu
from tilewright.app.play.records_menu import open_records
from tilewright.app.play.scene import scene_of, tell
from tilewright.app.play.variant_menus import dials_of, open_custom, open_difficulty, open_handling
from tilewright.app.shell import Shell
from tilewright.graphics.languages.translation import tr, trn
from tilewright.graphics.look import clock_time, title_of
from tilewright.graphics.ui.controls import Button
from tilewright.session.catalog import listed_levels, name_in_list
from tilewright.session.saves.save_format import read_header
from tilewright.session.setup import Setup


def open_rules(play: PlayControls) -> None:
    menu = Menu(play.shell, play.palette, title_of(play.game), _how_to_play(play))
    if play.playthrough.resumed:
        menu.items = [Button(tr("Resume"), menu.close), Button(tr("New game"), play.ask_to_restart)]
    else:
        menu.items = [Button(tr("Start"), menu.close)]
    menu.items += [*_ways_back(play), *_variants(play)]
    menu.items.append(Button(tr("Leave"), play.leave))
    menu.back, menu.back_label = play.leave, tr("Leave")
    play.shell.open(menu)


def _how_to_play(play: PlayControls) -> list[str]:
    return [*map(tr, play.look.rules()), *map(tr, play.look.gestures() if play.shell.using_touch else ())]


def open_pause(play: PlayControls) -> None:
    menu, ask = Menu(play.shell, play.palette, tr("Paused")), partial(play.adviser.ask_the_author, play.session)
    more = [Button(tr("More"), partial(_open_more, play))] if _seldom_used(play, menu) else []
    entries = {
        "restart": [Button(tr("Restart"), play.ask_to_restart), *_ways_back(play)],
        "hint": [Button(tr("Hint"), menu.closing(ask))] if hints_of(play.session.level) else [],
        "custom": _variants(play),
        "levels": [Button(tr("Levels"), play.to_levels)],
        "options": [Button(tr("Options"), partial(open_options, menu, [play.game], play.players_at_keys))],
        "more": more,
        "quit": [Button(tr("Quit"), play.shell.quit)] if play.shell.host.can_quit else [],
    }
    menu.items = [Button(tr("Resume"), menu.close)]
    menu.items += [replace(own, act=menu.closing(partial(own.activate, play.tap))) for own in play.look.menu_entries()]
    menu.items += _not_dropped(play, entries)
    menu.back_label = tr("Resume")
    play.shell.open(menu)


def _open_more(play: PlayControls) -> None:
    text = [tr("F12 saves a picture, and F9 the replay so far.")] if play.shell.host.can_capture else []
    menu = Menu(play.shell, play.palette, tr("More"), text)
    menu.items = [*_seldom_used(play, menu), Button(tr("Back"), menu.close)]
    play.shell.open(menu)


def _seldom_used(play: PlayControls, menu: Menu) -> list[Button]:
    shell, setup, edit_copy = play.shell, play.playthrough.given, play.edit_copy
    entries = {
        "rules": [Button(tr("How to play"), partial(_open_how_to_play, play))] if _how_to_play(play) else [],
        "records": [Button(tr("Records"), partial(open_records, play))],
        "custom": [Button(tr("Your pictures"), partial(PictureMenu, play))] if play.look.own_pictures else [],
        "files": [Button(tr("Files"), partial(_open_files, play))],
    }
    if edit_copy:
        entries["share"] = [Button(tr("Share"), partial(open_share, menu, setup))]
        entries["edit"] = [Button(tr("Edit a copy"), partial(shell.attempt, partial(edit_copy, shell, setup)))]
    return _not_dropped(play, entries)


def _not_dropped(play: PlayControls, entries: Mapping[str, list[Button]]) -> list[Button]:
    return [one for name, buttons in entries.items() if name not in play.look.dropped_menu_entries for one in buttons]


def _open_how_to_play(play: PlayControls) -> None:
    menu = Menu(play.shell, play.palette, tr("How to play"), _how_to_play(play))
    menu.items = [Button(tr("Back"), menu.close)]
    play.shell.open(menu)


def open_ending(play: PlayControls) -> None:
    session = play.session
    heading, text = play.look.ending()
    menu = Ending(play.shell, play.palette, tr(heading), tr(text), won=session.status == "won")
    menu.back, menu.back_label = play.to_levels, tr("Levels")
    menu.at_once = {key for key in menu.at_once if not play.bindings.action(key)}
    menu.items = [
        Button(tr(action.capitalize()), menu.closing(partial(play.tap, action)))
        for action in play.game.after_end(session.world)
    ]
    following = (
        _next_level(play)
        if session.status == "won" and (session.level.solutions or session.level.folder != play.game.levels)
        else None
    )
    onward = partial(play.to_level, following) if following else play.to_levels
    if session.status == "won" and scene_of(session.setup, "after"):
        menu.items.append(Button(tr("Continue"), partial(tell, play.shell, session.setup, "after", onward)))
    elif following:
        menu.items.append(Button(tr("Next level"), onward))
    if play.playthrough.on_copy:
        menu.items = [Button(tr("Back to your own game"), play.back_to_own_game)]
    menu.items.append(Button(tr("Play again"), play.ask_to_restart))
    shortcuts = {tr("Restart"): (play.bindings.keys("restart"), play.ask_to_restart)}
    if session.can_undo:
        undo = menu.closing(partial(play.tap, "undo"))
        if session.status == "lost" and session.level.solutions:
            menu.focus = len(menu.items)  # in a puzzle, a loss is a step too far
        menu.items.append(Button(tr("Undo"), undo))
        shortcuts = {tr("Undo"): (play.bindings.keys("undo"), undo), **shortcuts}
    menu.items.append(Button(tr("Levels"), play.to_levels))
    menu.shortcuts = shortcuts
    play.shell.open(menu)


def _ways_back(play: PlayControls) -> list[Button]:
    playthrough, buttons = play.playthrough, []
    if playthrough.on_copy:
        buttons.append(Button(tr("Back to your own game"), play.back_to_own_game))
    if playthrough.can_take_back_restart:
        buttons.append(Button(tr("Take back the restart"), play.take_back_restart))
    if playthrough.keeps and playthrough.slot.others():
        buttons.append(Button(tr("Other games"), partial(_open_other_games, play)))
    return buttons


def _open_other_games(play: PlayControls) -> None:
    def go_on_with(path: Path) -> None:
        play.change_game(partial(play.playthrough.open_other, path))
        play.interrupt()

    menu = Menu(
        play.shell, play.palette, tr("Other games"), [tr("Restarted, or left by another window. This one is kept too.")]
    )
    for file in play.playthrough.slot.others():
        with suppress(OSError):  # its own window has just finished it
            header = read_header(file.path)
            if header:
                ticks, when = header.tick - header.started, time.localtime(file.path.stat().st_mtime)
                length = (
                    trn("{count} move", "{count} moves", ticks) if play.game.clock.turn_based else clock_time(ticks)
                )
                menu.items.append(
                    Button(f"{length} · {time.strftime(tr('%d %b %H:%M'), when)}", partial(go_on_with, file.path))
                )
    menu.items.append(Button(tr("Back"), menu.close))
    play.shell.open(menu)


def _open_files(play: PlayControls) -> None:
    shell, session = play.shell, play.session
    way = "" if shell.host.can_choose_file else tr("To open one, drop it on this window.")
    menu = Menu(
        shell, play.palette, tr("Files"), [tr("A save or a replay opens on the desktop and on the web alike."), way]
    )
    menu.items = [
        Button(tr("Save this game"), partial(shell.share, "exported", ".save.json", session.save)),
        Button(tr("Save its replay"), partial(shell.share, "replays", ".replay.json", session.record)),
        Button(tr("Save all progress"), partial(save_progress, shell)),
        *([Button(tr("Open a file"), shell.host.choose_file)] if shell.host.can_choose_file else []),
        Button(tr("Back"), menu.close),
    ]
    shell.open(menu)


def _variants(play: PlayControls) -> list[Button]:
    if play.look.difficulties:
        buttons = [Button(tr("Difficulty"), partial(open_difficulty, play))]
    else:
        buttons = [Button(tr("Custom game"), partial(open_custom, play))] if dials_of(play, handling=False) else []
    if dials_of(play, handling=True):
        buttons.append(Button(tr("Handling"), partial(open_handling, play)))
    if play.choose_opponent and has_choice_of_opponent(play.shell, play.session.setup):
        buttons.append(Button(tr("Opponent"), partial(play.choose_opponent, play)))
    return buttons


def has_choice_of_opponent(shell: Shell, setup: Setup) -> bool:
    return setup.players > 1 and (setup.game.to_move is not None or shell.host.network.is_available)


def _next_level(play: PlayControls) -> str | None:
    """The next level among the game's own, or in the same collection."""
    listed = listed_levels(play.game)
    name = name_in_list(listed, play.playthrough.setup.level) or ""
    names = [one for one in listed if one.rpartition("/")[0] == name.rpartition("/")[0]]
    return names[names.index(name) + 1] if name in names[:-1] else None
