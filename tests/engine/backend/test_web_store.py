"""The browser's store, over a database in memory that answers late, as a real one does."""

import asyncio
import json
from pathlib import Path

import pytest

from designer import Designer
from player import Player
from puzzles import level
from tilewright import InputError, Session
from tilewright.app import routes, start
from tilewright.app.shell import Shell
from tilewright.backend.web.local_storage import copy_earlier_files
from tilewright.backend.web.store import BrowserStore
from tilewright.core.files.atomic import remove, write_atomically
from tilewright.core.files.changes import Content
from tilewright.session.setup import Setup

EARLIER = json.loads((Path(__file__).parents[2] / "released" / "2f93c3a" / "browser.json").read_text("utf-8"))


class Database:
    def __init__(self):
        self.files, self.room = {}, 10**9

    async def read(self, names):
        found = {name: self.files.get(name) for name in (self.files if names is None else names)}
        await asyncio.sleep(0)
        return found

    def write(self, entries):
        after = {name: file for name, file in (self.files | entries).items() if file}
        grows = size(after) > size(self.files)
        if grows and size(after) > self.room:
            return asyncio.sleep(0, "full")
        self.files = after
        return asyncio.sleep(0, "")

    def fill_up(self):
        self.room = size(self.files)


def size(files):
    return sum(len(file.data) for file in files.values())


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Tab:
    def __init__(self, folder, database):
        self.folder, self.database, self.heard, self.decoded = folder, database, [], []
        self.store = BrowserStore(folder, database, self._prepare)

    async def _prepare(self, pictures):
        self.decoded += pictures

    def put(self, **files):
        def work():
            for name, data in files.items():
                write_atomically(self.folder / name, data) if data else remove(self.folder / name)

        self.store.change(work, lambda _: self.heard.append("stored"), lambda error: self.heard.append(str(error)))

    def open(self, address):
        shell = Shell(self.store)
        self.store.on_change = shell.files_changed
        routes.go_to(shell, address)
        return Designer(shell=shell)

    async def agrees(self):
        await self.store.settled()
        return contents(self.folder) == {name: file.data for name, file in self.database.files.items()}


@pytest.fixture
def tab(home):
    return Tab(home, Database())


def in_a_page(test):
    def run(tab):
        asyncio.run(test(tab))

    return run


@in_a_page
async def test_a_change_is_called_stored_only_once_the_database_has_it(tab):
    tab.put(a=b"1", b=b"2")
    assert tab.heard == []
    assert (await tab.agrees(), tab.heard, contents(tab.folder)) == (True, ["stored"], {"a": b"1", "b": b"2"})


@in_a_page
async def test_a_change_that_does_not_fit_leaves_every_file_as_it_was_and_the_next_one_works(tab):
    tab.put(a=b"old", b=b"old")
    tab.database.fill_up()
    tab.put(a=b"new", b=None, c=b"far too large")
    assert (await tab.agrees(), contents(tab.folder)) == (True, {"a": b"old", "b": b"old"})
    tab.put(a=b"new")
    assert await tab.agrees()
    assert [said.partition(".")[0] for said in tab.heard] == ["stored", "This browser's storage is full", "stored"]


@in_a_page
async def test_a_deleted_file_frees_its_room_and_stays_gone(tab):
    tab.put(a=b"12345")
    tab.database.fill_up()
    tab.put(a=None)
    tab.put(b=b"12345")
    assert (await tab.agrees(), list(tab.database.files)) == (True, ["b"])


@in_a_page
async def test_a_refusal_does_not_take_back_a_later_write_of_the_same_file(tab):
    tab.database.room = 5
    tab.put(a=b"far too large")
    await asyncio.sleep(0)
    await asyncio.sleep(0)
    tab.put(a=b"fits")
    assert (await tab.agrees(), contents(tab.folder)) == (True, {"a": b"fits"})


@in_a_page
async def test_work_that_fails_half_way_changes_nothing(tab):
    def work():
        write_atomically(tab.folder / "a", b"new")
        raise InputError("the second file is faulty")

    tab.put(a=b"old")
    with pytest.raises(InputError):
        tab.store.change(work, print, print)
    assert (await tab.agrees(), contents(tab.folder)) == (True, {"a": b"old"})


@in_a_page
async def test_another_tabs_changes_arrive_with_their_pictures_decoded_and_stay_in_the_folder(tab):
    tab.put(gone=b"1")
    await tab.store.settled()
    tab.database.files = {"p/cat.png": Content(b"cat", 5), "../outside": Content(b"x", 5)}
    tab.store.follow(["gone", "p/cat.png", "../outside"])
    await tab.store.settled()
    assert (contents(tab.folder), tab.decoded) == ({"p/cat.png": b"cat"}, [b"cat"])
    assert ((tab.folder / "p" / "cat.png").stat().st_mtime, (tab.folder.parent / "outside").exists()) == (5, False)


@in_a_page
async def test_a_save_that_is_refused_is_not_shown_as_saved_and_the_editor_stays_open(tab):
    player = tab.open("words/~mine").keys("n")
    await tab.store.settled()
    tab.database.fill_up()
    player.keys("space escape").click("Save and leave")
    assert (await tab.agrees(), player.stack[-1], player.shell.has_unstored_work()) == (True, "Editor", True)
    assert player.reads("Nothing was changed. This browser's storage is full.")
    tab.database.room += 1000
    player.keys("s")
    assert (await tab.agrees(), player.shell.has_unstored_work()) == (True, False)
    assert Session("words", tab.folder / "levels/words/my-level.json").report()["things"][0]["name"] == "lele"


@in_a_page
async def test_a_refused_autosave_keeps_the_last_one_and_is_made_again_when_there_is_room(tab):
    tab.open("words/too-hot").keys("right").shell.quit()
    await tab.store.settled()
    tab.database.fill_up()
    player = tab.open("words/too-hot").keys("up down").frames(31)
    assert (await tab.agrees(), player.shell.has_unstored_work()) == (True, True)
    assert [Session.load(path).tick for path in tab.folder.glob("saves/*/*")] == [1]
    tab.database.room += 10**6
    player.frames(31)
    assert (await tab.agrees(), player.shell.has_unstored_work()) == (True, False)
    assert [Session.load(path).tick for path in tab.folder.glob("saves/*/*")] == [3]


@in_a_page
async def test_a_game_that_cannot_be_put_aside_is_not_replaced_by_the_next(tab):
    player = tab.open("words/too-hot").keys("right up down").frames(31)
    tab.database.write, write = lambda entries: asyncio.sleep(0, "full"), tab.database.write
    player.keys("r")
    await tab.store.settled()
    tab.database.write = write
    player.keys("up").frames(31)
    assert await tab.agrees()
    assert sorted(Session.load(path).tick for path in tab.folder.glob("saves/*/*")) == [1, 3]


@in_a_page
async def test_a_deleted_level_takes_its_progress_and_the_pictures_that_only_it_names(tab):
    def words(*pictures):
        return {name: {"kind": "noun", "picture": f"files/{name}/p.png"} for name in pictures}

    folder = tab.folder / "levels" / "words"
    for name, pictures in {"a": ("0a0a0a0a", "0b0b0b0b"), "b": ("0b0b0b0b",)}.items():
        tab.put(**{f"levels/words/files/{one}/p.png": b"?" for one in pictures})
        tab.put(
            **{f"levels/words/{name}.json": json.dumps(level("lele .", "lele is you", words=words(*pictures))).encode()}
        )
        tab.open(f"words/~mine/{name}").keys("right").shell.quit()
    tab.open("words/~mine").keys("delete").click("Delete")
    assert (await tab.agrees(), sorted(contents(folder))) == (True, ["b.json", "files/0b0b0b0b/p.png"])
    assert [path.name[0] for path in tab.folder.glob("saves/*/*")] == ["b"]


def test_of_the_last_releases_store_only_this_exports_games_are_copied_and_each_only_once(home):
    copy_earlier_files(EARLIER["local_storage"], home, ["words"])
    assert not [name for name in contents(home) if "2048" in name]
    player = Player(start.player(Setup.of("words", "too-hot")))
    assert (player.session.hash, player.shell.options.mute) == (EARLIER["hashes"]["words/too-hot"], True)
    assert Session("words", "caves/gem").status == "playing"
    remove(home / "collections")
    copy_earlier_files(EARLIER["local_storage"], home, ["words", "2048"])
    assert not (home / "collections").exists()
    assert Player.playing("2048", "3x3").session.hash == EARLIER["hashes"]["2048/3x3"]
    assert len(list(home.glob("replays/*"))) == 2
