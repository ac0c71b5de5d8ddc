"""The seats that this player holds, kept so that a reloaded tab or a restarted program can take one again."""

from pathlib import Path

import msgspec

from tilewright.core.files.stored import encoded, read_stored
from tilewright.online.protocol import Secret
from tilewright.session.progress.player_folder import PlayerFolder

_MOST_KEPT = 8


class _SeatsFile(msgspec.Struct, kw_only=True):
    format: int = 1
    kind: str = "seats"
    seats: list[tuple[str, Secret]] = []
    """Each room's address and the seat's token, the latest first."""


def tokens_for(folder: PlayerFolder, address: str) -> list[str]:
    return [token for room, token in _read(folder)[:_MOST_KEPT] if room == address]


def keep_token(folder: PlayerFolder, address: str, token: str) -> None:
    seats = list(dict.fromkeys([(address, token), *_read(folder)]))
    folder.write(_path(folder), encoded(_SeatsFile(seats=seats[:_MOST_KEPT])))


def _read(folder: PlayerFolder) -> list[tuple[str, str]]:
    file = folder.read(_path(folder), lambda path: read_stored(path, _SeatsFile, "seats"))
    return file.seats if file else []


def _path(folder: PlayerFolder) -> Path:
    return folder.data / "online" / "seats.json"
