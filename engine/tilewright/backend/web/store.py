"""The player's folder in a browser: files in memory, which mirror a database that all tabs of one export share."""

import asyncio
import os
from collections import Counter
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Protocol

from tilewright.core.errors import InputError
from tilewright.core.files.changes import Content, content_of, files_at, set_content
from tilewright.core.files.root import lies_in
from tilewright.graphics.languages.translation import tr
from tilewright.levels.sharing.entries import PICTURES
from tilewright.session.progress.store import Refused, Store

Entries = Mapping[str, Content | None]
"""By their paths from the player's folder. None is a file that is not there."""
Step = Callable[[], object]


class Database(Protocol):
    async def read(self, names: Sequence[str] | None) -> Entries:
        """These, or with None all, as they are after every write so far. Nothing, if it cannot be read."""

    def write(self, entries: Entries) -> Awaitable[str]:
        """The write begins at once, and takes all entries or none. The answer is "", "full" or "blocked"."""


class BrowserStore(Store):
    """`prepare` decodes pictures, which must be done before anything may read them."""

    can_be_browsed = False

    def __init__(self, folder: Path, database: Database, prepare: Callable[[Sequence[bytes]], Awaitable[None]]) -> None:
        self._folder, self._database, self._prepare = folder, database, prepare
        self.run: Callable[[Step], object] = lambda step: step()
        """Does what follows from the database's answer. The window puts its own care for faults around that."""
        self.on_change: Callable[[Collection[Path]], object] = lambda paths: None
        """Told of files that have changed in memory to match the database."""
        self.has_written = False
        self._writes = Counter[str]()
        self._tasks: set[asyncio.Future[None]] = set()
        self._reading = asyncio.Lock()

    async def load(self) -> None:
        await self._mirror(None)

    def follow(self, names: Sequence[str] | None) -> None:
        """Another tab has changed these files; with None, any."""

        async def follow() -> None:
            self.run(partial(self.on_change, await self._mirror(names)))

        self._start(follow())

    async def settled(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    def _keep(self, paths: set[Path], stored: Step, refused: Refused) -> None:
        entries = {self._name(path): content_of(path) for path in paths if lies_in(path, [self._folder])}
        if not entries:
            stored()
            return
        self._writes.update(entries.keys())
        self.has_written = True
        self._start(self._await_answer(self._database.write(entries), list(entries), stored, refused))

    async def _await_answer(self, answer: Awaitable[str], names: list[str], stored: Step, refused: Refused) -> None:
        problem = await answer
        if not problem:
            self.run(stored)
            return
        restored = await self._mirror(names)
        if problem == "full":
            reason = tr("This browser's storage is full. Delete a level, a replay or a collection to make room.")
        else:
            reason = tr("This browser's storage is blocked.")
        self.run(partial(refused, InputError(reason)))
        self.run(partial(self.on_change, restored))

    async def _mirror(self, names: Sequence[str] | None) -> list[Path]:
        """Makes these files what the database holds, in one step. A file that is written meanwhile stays."""
        async with self._reading:
            writes = self._writes.copy()
            entries = dict(await self._database.read(names))
            if names is None and entries:
                entries = dict.fromkeys(map(self._name, files_at(self._folder))) | entries
            await self._prepare([one.data for name, one in entries.items() if one and name.lower().endswith(PICTURES)])
        current = {self._folder / name: one for name, one in entries.items() if self._writes[name] == writes[name]}
        paths = [path for path in current if lies_in(path, [self._folder])]
        for path in sorted(paths, key=lambda path: current[path] is not None):
            with suppress(OSError):  # a name that no file can have
                set_content(path, current[path])
                if current[path] is None:
                    os.removedirs(path.parent)  # as far as they are empty
        return paths

    def _name(self, path: Path) -> str:
        return path.relative_to(self._folder).as_posix()

    def _start(self, work: Awaitable[None]) -> None:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
