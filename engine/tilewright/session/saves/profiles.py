"""Turns a profile into its stored form and back, and joins the changes that two games have made to one."""

from typing import Any, TypeVar

import msgspec

from tilewright.core.errors import OutdatedError, quote
from tilewright.core.state import Component
from tilewright.core.storable import check_storable
from tilewright.session.game import Game
from tilewright.session.saves.profile_format import StoredProfile
from tilewright.session.saves.upgrades import NeedsUpgradeError, Upgrader

C = TypeVar("C", bound=Component)


def stored_profile(game: Game, profile: Component) -> StoredProfile:
    """Raises `WorldError` for a value that could not be loaded again."""
    check_storable([profile])
    fields = msgspec.json.decode(msgspec.json.encode(profile, order="sorted"))
    return StoredProfile(name=profile.stored_as, fields=fields, upgrades=len(game.upgrades))


def restored_profile(game: Game, stored: StoredProfile, source: str) -> Component | None:
    """By way of the upgrades that the game has gained since. None if one of them drops the profile."""
    if stored.upgrades > len(game.upgrades):
        raise OutdatedError(f"{source}: was saved by a later version of {game.name}; update the game")
    try:
        profile = Upgrader({}, game.upgrades, stored.upgrades).component(stored.name, stored.fields)
    except NeedsUpgradeError as error:
        raise OutdatedError(f"{source}: {error}") from error.__cause__
    if profile is not None and game.profile is not None and type(profile) is not game.profile:
        raise OutdatedError(f"{source}: holds a {quote(stored.name)}, which is not the profile of {game.name}")
    return profile if game.profile else None


def with_changes(stored: C, before: C, after: C) -> C:
    """`stored`, with all that one game has changed from `before` to `after`. Another window may have changed it too."""
    records = getattr(stored, "highest_counts", ())
    fields = {}
    for name in stored.__struct_fields__:
        theirs, old, new = getattr(stored, name), getattr(before, name), getattr(after, name)
        if new != old:
            fields[name] = new if theirs == old else _joined(theirs, old, new, is_record=name in records)
    return msgspec.structs.replace(stored, **fields)


def best_of(ours: C, theirs: C) -> C:
    """For two profiles whose common past is not known: the larger of each number, and every member of each set."""
    blank, fields = type(ours)(), {}
    for name in ours.__struct_fields__:
        own, default, other = getattr(ours, name), getattr(blank, name), getattr(theirs, name)
        if own == default:
            fields[name] = other
        elif other != default and isinstance(own, int | float | frozenset | tuple):
            fields[name] = _joined(other, default, own, is_record=True)
    return msgspec.structs.replace(ours, **fields)


def _joined(theirs: Any, old: Any, new: Any, *, is_record: bool) -> Any:
    """One field that two games have each changed from `old`."""
    values = (theirs, old, new)
    if all(type(value) in (int, float) for value in values):
        return max(theirs, new) if is_record else theirs + new - old
    if all(isinstance(value, frozenset) for value in values):
        return (theirs - (old - new)) | (new - old)
    if all(isinstance(value, tuple) for value in values):
        if len(theirs) == len(old) == len(new):
            return tuple(
                one if now == was else _joined(one, was, now, is_record=is_record)
                for one, was, now in zip(theirs, old, new, strict=True)
            )
        kept = [member for member in theirs if member in new or member not in old]
        return (*kept, *(member for member in new if member not in old and member not in kept))
    return new
