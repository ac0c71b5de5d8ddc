"""The story format: the scenes before and after a game's levels, and its start menu."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec

from tilewright.core.errors import InputError, quote, suggest
from tilewright.core.files.documents import read_document

STORY_SUFFIX = ".story.json"
LONGEST_LINE = 280


class Line(msgspec.Struct, kw_only=True, frozen=True):
    who: str = ""
    """A key of the cast, which is the name of a thing; nothing for the narrator."""
    says: Annotated[str, msgspec.Meta(min_length=1, max_length=LONGEST_LINE)]


class Scenes(msgspec.Struct, kw_only=True):
    before: list[Line] = []
    after: list[Line] = []


class Story(msgspec.Struct, kw_only=True):
    format: int = 1
    menu: str = ""
    """A level file beside this one, played as the start menu."""
    choices: dict[str, Literal["start", "quit"]] = {}
    """By the sentence that chooses it there."""
    cast: dict[str, str] = {}
    """What each speaker is called on screen."""
    scenes: dict[str, Scenes] = {}
    """By level."""


def read_story(path: Path) -> Story:
    story = read_document(path, Story)
    for level, scenes in story.scenes.items():
        for line in (*scenes.before, *scenes.after):
            if line.who and line.who not in story.cast:
                problem = f"{quote(line.who)} is not in the cast; {suggest(line.who, story.cast)}"
                raise InputError(f"{path}: scenes of {quote(level)}: {problem}")
    if story.menu and "start" not in story.choices.values():
        raise InputError(f'{path}: choices: the menu has no way on; give one sentence the meaning "start"')
    return story
