"""Plays the whole story in the real window, by real key events, and prints each level as it is won.

A busy machine cannot deliver a key in a given sixtieth of a second, so the clock stands still until it has come.
"""

import subprocess

from tilewright.app import start
from tilewright.backend.desktop.graphics import show
from tilewright.core.script import inputs
from tilewright.levels.story import read_story
from tilewright.session.catalog import find_game

KEYS = {"left": "Left", "right": "Right", "jump": "space", "shoot": "z"}
TICKS_A_FRAME = 40

game = find_game("pig")
shell = start.start_menu(game)
update, heard = shell.update, []
shell.key_down = lambda key, real=shell.key_down: (heard.append(key), real(key))
shell.key_up = lambda key, real=shell.key_up: (heard.append(key), real(key))


def send(*events):
    wanted = len(heard) + len(events)
    subprocess.run(["xdotool", *(word for event in events for word in event.split())], check=True)
    while len(heard) < wanted:
        yield


def tap(key):
    yield from send(f"keydown {key}", f"keyup {key}")


def play(script):
    held = ()
    for tick, given in enumerate(inputs(shell.top.session.parse(script))):
        ups = [f"keyup {KEYS[action]}" for action in held if action not in given.held or action in given.pressed]
        events = ups + [f"keydown {KEYS[action]}" for action in given.pressed]
        if events:
            yield from send(*events)
        elif tick % TICKS_A_FRAME == 0:
            yield
        held = given.held
        update(1 / 60)
    if held:
        yield from send(*(f"keyup {KEYS[action]}" for action in held))


def story():
    subprocess.run(["xdotool", "search", "--sync", "--name", "Tilewright", "windowfocus", "--sync"], check=True)
    yield from play("shoot wait*90")
    for _ in read_story(game.story).scenes:
        while shell.top.name != "game":
            yield from tap("Return")
        session = shell.top.session
        yield from play(session.level.solutions[-1] + " wait*60")
        print(session.level.name, session.status)
        assert session.status == "won"
    while getattr(shell.top, "session", session) is session:
        yield from tap("Return")
    print("then", shell.top.session.level.name)
    shell.top.to_levels()
    print(sum(entry.won for entry in shell.top.entries), "won")
    shell.quit()


steps = story()
shell.update = lambda seconds: next(steps, None)
show(shell)
