"""The page's database, in Python's own types."""

from collections.abc import Awaitable, Sequence

from tilewright_page import database

from tilewright.backend.web.store import Entries
from tilewright.core.files.changes import Content


class PageDatabase:
    async def read(self, names: Sequence[str] | None) -> Entries:
        found = await database.read(names)
        return {name: Content(bytes(file[0]), file[1]) if file else None for name, *file in found.to_py()}

    def write(self, entries: Entries) -> Awaitable[str]:
        answer: Awaitable[str] = database.write([(name, *(content or ())) for name, content in entries.items()])
        return answer
