import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from player import Player
from puzzles import level
from terminal import needs_opengl, report, tilewright
from tilewright import Session
from tilewright.app import start
from tilewright.app.sharing.bundles import level_code
from tilewright.app.sharing.installing import Arrival
from tilewright.app.shell import Shell
from tilewright.backend.desktop.graphics import render_opaque
from tilewright.core.script import inputs
from tilewright.graphics.paint.fonts import can_write
from tilewright.levels.sharing.codes import bundle_in
from tilewright.session.catalog import find_game, level_paths
from tilewright.session.setup import Setup
from tilewright_tools.scaffold import TEMPLATES
from visitor import PHONE, needs_browser

pytestmark = [needs_browser, pytest.mark.slow]

CLIPBOARD = "if (navigator.clipboard) navigator.clipboard.writeText = async (text) => (window.copied = text);"
LISTENER = """window.heard = [];
const begin = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () {
  heard.push([this.buffer.duration, this.loop]);
  begin.call(this);
};"""


def shortest(game):
    sessions = [Session(game, level) for level in level_paths(find_game(game))]
    solved = [one for one in sessions if one.level.solutions]
    return min(solved, key=lambda one: len(list(inputs(one.parse(one.level.solutions[0])))))


def twin(game, level, size=PHONE, keys=""):
    """The same screen on the desktop, to find its buttons."""
    shell = Shell()
    shell.using_touch = True
    player = Player(start.player(Setup.of(game, level), shell=shell), size).keys(keys)
    shell.using_touch = True  # a key ends it
    return player.frames(20)


def spot(player, meaning):
    return next((box.cx, box.cy) for box, found in player.draw().hotspots if found == meaning)


def test_a_level_of_each_kind_is_won_by_keys_and_its_replay_holds_on_the_desktop(visit, tmp_path):
    visitor = visit()
    assert visitor.report is None
    for game in ("2048", "words", "tetris", "pig"):
        session = shortest(game)
        visitor.open(f"{game}/{session.level.name}")
        if game == "pig":
            visitor.keys("r")
        visitor.keys("Enter" * (game in ("2048", "tetris"))).play(session, session.level.solutions[0])
        assert (game, visitor.report["status"]) == (game, "won")
        with visitor.page.expect_download() as download:
            visitor.frames(90).keys("F9")
        download.value.save_as(tmp_path / "replay.json")
        assert report("replay", tmp_path / "replay.json", "--headless") == visitor.report


def test_a_level_of_each_kind_is_won_by_touch(visit):
    visitor = visit(size=PHONE, touch=True)
    for game in ("words", "tetris", "pig"):
        session = shortest(game)
        visitor.open(f"{game}/{session.level.name}").frames(20 * (game == "tetris"))
        player, held = twin(game, session.level.name), ()
        if game == "tetris":
            visitor.tap(player.point("Start"))
            player.click("Start")
        places = {action: spot(player, action) for action in session.game.actions}
        for step in session.parse(session.level.solutions[0]):
            for _ in range(step.ticks if game == "words" else 1):
                for action in (one for one in held if one not in step.first.held or one in step.first.pressed):
                    visitor.touch(action, None)
                for action in step.first.pressed:
                    visitor.touch(action, places[action])
                held = step.first.held
            visitor.frames(1 if game == "words" else step.ticks)
        for action in held:
            visitor.touch(action, None)
        assert (game, visitor.frames(5).report["status"]) == (game, "won")

    session = shortest("2048")
    visitor.open(f"2048/{session.level.name}").frames(20)
    for given in inputs(session.parse(session.level.solutions[0])):
        dx, dy = {"left": (-80, 0), "right": (80, 0), "up": (0, -80), "down": (0, 80)}[given.pressed[0]]
        visitor.touch("swipe", (195, 390)).touch("swipe", (195 + dx, 390 + dy)).touch("swipe", None)
    assert visitor.report["status"] == "won"

    visitor.open("dropmerge/classic").frames(20).tap(twin("dropmerge", None).point("Start"))
    visitor.tap(twin("dropmerge", None, keys="enter").middle(4, 3)).frames(10)
    assert (4, 7) in [(thing["x"], thing["y"]) for thing in visitor.report["things"]]


def test_a_game_and_the_options_last_across_a_reload_and_a_closed_tab_and_offline(visit, monkeypatch):
    visitor = visit("some/games/index.html#words/too-hot").keys("ArrowRight ArrowUp m").frames(40)
    played = visitor.report
    assert played["tick"] == 2
    visitor.page.evaluate("navigator.serviceWorker.ready")
    assert visitor.go().report == played
    visitor.keys("ArrowDown").page.goto("about:blank")
    visitor.page.close()
    with monkeypatch.context() as offline:
        offline.setattr("tilewright_tools.export.serve._Handler.handle", lambda handler: None)
        visitor.new_tab().go("some/games/#words/too-hot")
    assert (visitor.report["tick"], visitor.keys("z").report["hash"]) == (3, played["hash"])
    assert "options.json" in visitor.stored


def test_saves_and_replays_go_both_ways(visit, tmp_path):
    session = Session("2048", seed=9)
    session.play("left up right")
    session.save(tmp_path / "mine.json")
    session.record(tmp_path / "replay.json")
    (tmp_path / "other.json").write_text("{}")
    visitor = visit()

    def give(name, check):
        visitor.page.set_input_files("input", tmp_path / name)
        visitor.page.wait_for_function(check, polling=50)

    give("replay.json", "tilewright.report()?.tick === 0")
    assert visitor.frames(70).report == session.report()
    give("other.json", "!document.querySelector('input').value")
    give("mine.json", "!document.querySelector('input').value")
    assert (
        "tilewright: other.json: is not a save, a replay, a level, a collection or a file of progress" in visitor.said
    )
    with visitor.page.expect_download() as download:
        visitor.keys("Enter ArrowDown Escape ArrowUp Enter " + "ArrowUp " * 4 + "Enter Enter")
    download.value.save_as(tmp_path / "back.json")
    session.play("down")
    assert Session.load(tmp_path / "back.json").hash == session.hash


@needs_opengl
def test_the_page_looks_like_the_window_pauses_when_hidden_and_gets_its_context_back(visit):
    visitor = visit(
        "some/games/#words/too-hot",
    )
    before = np.asarray(visitor.picture(), int)
    desktop = render_opaque(Player.playing("words", "too-hot").frames(4).shell.draw, 960, 720)
    assert abs(before - desktop).mean() < 1.5
    visitor.page.evaluate("""async () => {
        const canvas = document.querySelector("canvas");
        const lose = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
        const heard = (name) => new Promise((done) => canvas.addEventListener(name, () => setTimeout(done)));
        await Promise.all([heard("webglcontextlost"), lose.loseContext()]);
        playFrames([[], []], true);
        await Promise.all([heard("webglcontextrestored"), lose.restoreContext()]);
    }""")
    assert abs(before - np.asarray(visitor.picture())).mean() < 0.5

    visitor.open("pig/boss").frames(5).page.evaluate("""() => {
        Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    assert visitor.report["tick"] == visitor.frames(30).report["tick"] > 0


def test_it_plays_in_a_frame_by_a_pad_and_a_wrong_address_is_a_notice(visit, host):
    (host[0] / "framed.html").write_text('<iframe src="some/games/#words/../../x" width="900" height="600"></iframe>')
    visitor = visit(None, script="navigator.getGamepads = () => window.pads ?? [];")
    visitor.page.goto(f"{host[1]}framed.html")
    visitor.frame = visitor.page.frames[1]
    visitor.frame.evaluate("tilewright.ready")
    assert any('words has no level "../../x"' in line for line in visitor.said)
    visitor.open("words/too-hot").page.mouse.click(450, 570)
    visitor.keys("ArrowRight").frame.evaluate("pads = [{ index: 0, id: 'Pad', axes: [0, -1], buttons: [] }]")
    expected = Session("words", "too-hot")
    expected.play("right up")
    assert visitor.frames(2).report["things"] == expected.report()["things"]


def test_a_browser_that_cannot_run_it_gets_one_sentence(visit, host):
    page = visit(None, script="HTMLCanvasElement.prototype.getContext = () => null;").page
    page.goto(f"{host[1]}some/games/")
    assert "cannot run the game" in page.inner_text("[role=alert]")
    assert page.evaluate("tilewright.ready.then(() => 'ready', () => 'refused')") == "refused"


def test_a_strangers_file_keeps_its_title_as_text_and_a_new_export_is_picked_up(visit, host, tmp_path):
    title = '</title><img src=x onerror="window.ran=1">$main'
    source = f"""
from tilewright import Game
from tilewright.components import Score
GAME = Game(name="count", title={title!r}, about={title!r}, actions=("add", "fail"), size=lambda *_: (1, 1),
            systems=[lambda world: world.set(Score(world[Score].points + STEP // ("add" in world.input.pressed)))])
"""
    visitor = visit(None, size=PHONE, touch=True)
    for step, total in ((1, 1), (10, 11)):
        (tmp_path / "my game.py").write_text(source.replace("STEP", str(step)))
        assert tilewright("export", tmp_path / "my game.py", "--web", host[0] / "count").returncode == 0
        visitor.go("count/" if step == 1 else None).tap((157, 732)).frames(40)
        assert visitor.report["score"] == total
        visitor.page.evaluate("navigator.serviceWorker.ready")
    assert visitor.page.evaluate("[document.title, window.ran]") == [title, None]
    assert json.loads(next((host[0] / "count").glob("*.webmanifest")).read_text())["name"] == title
    visitor.keys("x")
    assert "ZeroDivisionError" in visitor.page.inner_text("[role=alert]")
    assert visitor.page.inner_text("a") == "Download its replay"


def test_templates_bring_their_pictures_and_sound_and_a_long_press_is_a_right_click(visit, host, tmp_path):
    for name in ("mines", "dungeon"):
        assert tilewright("new", tmp_path / name, "--template", name).returncode == 0
    games = [tmp_path / name / name / "__init__.py" for name in ("mines", "dungeon")]
    assert tilewright("export", *games, "--web", host[0] / "two").returncode == 0
    visitor = visit("two/#mines/meadow", size=PHONE, touch=True, script=LISTENER)
    visitor.touch("thumb", (195, 440)).frames(40).touch("thumb", None)
    assert [(one["x"], one["y"]) for one in visitor.report["things"] if one["name"] == "flag"] == [(4, 4)]
    assert visitor.report["score"] == 0
    colors = {color: count for count, color in visitor.open("dungeon/the-crown").picture().getcolors(2**24)}
    assert colors[0x33, 0x2F, 0x4D] > 10_000
    visitor.page.wait_for_function("heard.some(([seconds, loops]) => seconds > 10 && loops)", polling=50)


@needs_opengl
def test_a_crowd_has_the_same_hashes_and_the_same_picture_in_a_browser(visit, host, tmp_path):
    recipes = (Path(__file__).parents[2] / "docs" / "recipes.md").read_text("utf-8")
    for name in ("kit.py", "storm.py"):
        (tmp_path / name).write_text(recipes.partition(f'title="{name}"\n')[2].partition("```")[0])
    shutil.copytree(TEMPLATES / "dungeon" / "art", tmp_path / "art")
    assert tilewright("export", tmp_path / "storm.py", "--web", host[0] / "storm").returncode == 0
    visitor = visit("storm/").frames(150)
    with visitor.page.expect_download() as download:
        visitor.keys("F9")
    download.value.save_as(tmp_path / "replay.json")
    assert report("replay", tmp_path / "replay.json", "--headless", "--game", tmp_path / "storm.py") == visitor.report
    assert (np.asarray(visitor.picture())[100:650] == (0xFF, 0xCD, 0x75)).all(axis=2).sum() > 3000


def test_the_notices_have_the_licence_of_each_package_in_the_export(host):
    text = (host[0] / "some" / "games" / "licences.txt").read_text("utf-8")
    parts = text.split("=" * 80 + "\n")
    names, licences = parts[1::2], parts[2::2]
    sections = {name.split()[0].lower(): licence for name, licence in zip(names, licences, strict=True)}
    for package, words in {
        "pyodide": "Mozilla Public License Version 2.0",
        "python": "PYTHON SOFTWARE FOUNDATION LICENSE",
        "numpy": "NumPy Developers",
        "msgspec": "Redistribution and use",
        "esper": "Permission is hereby granted",
        "platformdirs": "Permission is hereby granted",
        "fontpkg-rubik": "SIL OPEN FONT LICENSE",
    }.items():
        assert words in sections[package], package


def test_the_download_is_within_its_limit(host):
    assert sum(path.stat().st_size for path in (host[0] / "some" / "games").rglob("*")) < 14e6


def test_a_link_opens_a_level_with_its_picture_and_share_gives_a_link(visit, tmp_path):
    Image.new("RGB", (8, 8), "lime").save(tmp_path / "g.png")
    words = {"ghost": {"kind": "noun", "picture": str(tmp_path / "g.png")}}
    code = level_code(Session("words", level("ghost . flag", "ghost is you", words=words)).setup)
    visitor = visit(f"some/games/#{code}", script=CLIPBOARD)
    assert visitor.keys("ArrowRight").frames(40).go().report["things"][0] == {"name": "ghost", "x": 1, "y": 0}
    assert (np.array(visitor.picture()) == (0, 255, 0)).all(axis=2).sum() > 1000
    visitor.keys("Escape ArrowUp Enter ArrowUp ArrowUp ArrowUp Enter")
    address, _, copied = visitor.page.evaluate("copied").partition("#")
    assert (address, bundle_in(copied)) == (f"{visitor.address}some/games/", bundle_in(code))
    assert visitor.open(f"#{code[:-9]}").report["tick"] == 1


def test_a_level_is_made_typed_into_and_kept_and_its_collection_is_installed(visit, tmp_path):
    visitor = visit().keys("ArrowUp ArrowRight Enter n Enter Space l Enter").until_at("2048/~edit/my-level").frames(20)
    visitor.page.keyboard.insert_text("돼지 猪")
    visitor.keys("Enter Escape s Escape").until_at("~mine").go().keys("x Enter").frames(20)
    visitor.page.keyboard.type("Mine")
    with visitor.page.expect_download() as download:
        visitor.keys("Enter ArrowDown ArrowDown ArrowDown Enter")
    download.value.save_as(tmp_path / "mine.zip")
    Arrival(tmp_path / "mine.zip").install()
    assert Session("2048", "mine/my-level").level.title == "돼지 猪"
    visitor.page.set_input_files("input[type=file]", tmp_path / "mine.zip")
    visitor.until_stored("collections")
    assert visitor.go().open("#2048/mine/my-level").report["things"][0] == {"name": "wall", "x": 0, "y": 0}


@pytest.mark.skipif(not can_write("한국"), reason="needs a font for Korean")
def test_the_page_speaks_the_browsers_language_and_plays_a_match(visit, monkeypatch):
    visitor = visit(script='Object.defineProperty(navigator, "languages", { value: ["ko-KR", "en"] });')
    seen, apart = np.array(visitor.open("words/eyes-front").frames(5).picture(), float), {}
    for code in ("ko", "en"):
        monkeypatch.setenv("TILEWRIGHT_LANGUAGE", code)
        apart[code] = np.abs(seen - render_opaque(Player.playing("words", "eyes-front").shell.draw, 960, 720)).mean()
    assert apart["ko"] < apart["en"] / 2
    assert visitor.open("tetris/versus-hard").keys("Enter").frames(300).report["stats"]["rival_pieces"] > 3


def test_a_picture_for_a_tile_is_chosen_and_outlasts_the_page(visit, tmp_path):
    Image.new("RGB", (900, 600), "#00ff00").save(tmp_path / "cat.jpg")
    visitor = visit().open("2048/pillar").keys("Escape ArrowUp Enter ArrowDown ArrowDown Enter")
    visitor.page.set_input_files("input[type=file]", tmp_path / "cat.jpg")
    visitor.until_stored("2048/2.png")
    seen = np.array(visitor.go().open("#2048/3x3").keys("Enter ArrowLeft ArrowUp ArrowRight").frames(30).picture(), int)
    assert (seen[..., 1] - seen[..., 0] > 200).sum() > 5000
