"""Works out from an Aseprite export which frames the artist saw, and which of them each tag means.

The export's options change what its list of cels is: empty frames may be left out, each layer or each tag may be listed
apart, and several sprites may follow each other. Only the cels' names tell which it is.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from tilewright.core.errors import InputError, quote, suggest, warn
from tilewright.graphics.assets.aseprite import Cel, Export, Tag, read_export

Layers = list[Cel]
"""One frame, from its bottom layer up. An empty frame that the export left out has none."""

_NUMBERED = re.compile(r"(?P<label>.*?)(?P<number>[0-9]{1,9})?(?P<ending>\.[A-Za-z]\w*)?", re.DOTALL)
_IN_BRACKETS = re.compile(r" ?\((.*)\)")


@dataclass(eq=False)
class _Run:
    """Frames whose names differ only in a rising number: those of one sprite, or of one tag."""

    label: str
    is_of_a_file: bool
    """Whether the frames' names end as a sprite's file name does."""
    frames: dict[int, Layers] = field(default_factory=dict)


class _Name(NamedTuple):
    label: str
    number: int
    is_of_a_file: bool


class Timeline:
    def __init__(self, path: Path) -> None:
        self._path, export = path, read_export(path)
        self.picture, self._tags = export.picture, export.tags
        self._runs = _runs_of(export)
        self.frames = [layers for run in self._runs for _, layers in sorted(run.frames.items())]
        """In the file's order."""
        if len(self.frames) < len(export.cels):
            for layer in export.layers:
                if layer.blend_mode != "normal":
                    warn(f"{path}: the layers are split, so {quote(layer.name)} is drawn with the normal blend mode")

    def tagged(self, name: str) -> tuple[Tag, list[Layers]]:
        """A tag and its frames. Where two sprites have a tag of one name, `bat/fly` is the bat's."""
        sprites = self._sprites_of_tags()
        found = [
            (tag, sprite)
            for tag, sprite in zip(self._tags, sprites, strict=True)
            if name == tag.name or (sprite and name == f"{sprite.label}/{tag.name}")
        ]
        if not found:
            known = [tag.name for tag in self._tags]
            raise InputError(f"{self._path}: has no tag {quote(name)}; {suggest(name, known)}")
        owners = list(dict.fromkeys(sprite.label for _, sprite in found if sprite))
        if len(owners) > 1:
            choice = " or ".join(quote(f"{owner}/{name}") for owner in owners)
            raise InputError(f"{self._path}: several sprites have the tag {quote(name)}; write {choice}")
        tag, sprite = found[-1]
        siblings = [one for one, its in zip(self._tags, sprites, strict=True) if its is sprite]
        return tag, self._frames_of(tag, sprite, siblings)

    def _frames_of(self, tag: Tag, sprite: _Run | None, siblings: list[Tag]) -> list[Layers]:
        if tag.length < 1:  # all its frames were empty
            return [[]]
        run = self._run_named_for(tag)
        if run:
            return [layers for _, layers in sorted(run.frames.items())]
        if sprite is None and self._has_several_sprites() and not self._is_numbered_through():
            raise InputError(
                f"{self._path}: holds several sprites, and does not say which has the tag {quote(tag.name)}; "
                "export each alone, or with {tag} in the item filename"
            )
        run = sprite or (self._runs[0] if len(self._runs) == 1 else None)
        listed = [layers for _, layers in sorted(run.frames.items())] if run else self.frames
        if run and self._counts_frames_left_out(run, siblings):
            return [run.frames.get(number, []) for number in range(tag.first, tag.last + 1)]
        if len(siblings) == 1 and tag.length == len(listed):  # only this tag's frames were exported
            return listed
        if tag.first < 0 or tag.last >= len(listed):
            raise InputError(
                f"{self._path}: the tag {quote(tag.name)} has the frames {tag.first} to {tag.last}, and the sheet "
                f"only 0 to {len(listed) - 1}; export all frames"
            )
        return listed[tag.first : tag.last + 1]

    def _counts_frames_left_out(self, run: _Run, tags: list[Tag]) -> bool:
        """With Ignore Empty, some versions of Aseprite renumber the tags, and others leave them as they were."""
        count, last = len(run.frames), max(tag.last for tag in tags)
        if last == count - 1 or any(tag.length < 1 for tag in tags):
            return False
        has_gaps = max(run.frames) - min(run.frames) >= count
        if last < count - 1 and has_gaps:
            warn(f"{self._path}: frames are left out, so its tags are taken to count those too; turn Ignore Empty off")
        return has_gaps or (last >= count and min(run.frames) > 0)

    def _run_named_for(self, tag: Tag) -> _Run | None:
        """With Split Tags, or with {tag} in the names."""
        if len(self._runs) == 1 and not self._runs[0].label.endswith(f"#{tag.name}"):
            return None
        named = [run for run in self._runs if self._tag_in(run.label) == tag.name]
        fitting = [run for run in named if len(run.frames) == tag.length or run.label.endswith(f"#{tag.name}")]
        return fitting[0] if len(fitting) == 1 else None

    def _tag_in(self, label: str) -> str | None:
        names = [tag.name for tag in self._tags if re.search(rf"(?<![^\W_]){re.escape(tag.name)}(?![^\W_])", label)]
        return max(names, key=len, default=None)

    def _has_several_sprites(self) -> bool:
        return len(self._runs) > 1 and all(run.is_of_a_file and "#" not in run.label for run in self._runs)

    def _sprites_of_tags(self) -> list[_Run | None]:
        """For each tag, its sprite if there are several. Aseprite lists them sprite by sprite, each from frame 0 on."""
        groups = [[tag] for tag in self._tags[:1]]
        for earlier, tag in pairwise(self._tags):
            if (tag.first, -tag.last) <= (earlier.first, -earlier.last) and earlier.length > 0:
                groups.append([])
            groups[-1].append(tag)
        if len(self._runs) > 1 and len(groups) == len(self._runs):
            return [run for run, group in zip(self._runs, groups, strict=True) for _ in group]
        if not self._tags or not self._has_several_sprites() or self._is_numbered_through():
            return [None for _ in self._tags]
        return [self._sprite_named_in(tag) for tag in self._tags]

    def _sprite_named_in(self, tag: Tag) -> _Run | None:
        named = [run for run in self._runs if run.label and run.label in tag.name]
        fitting = [run for run in self._runs if tag.last <= max(run.frames)]
        if named:
            return max(named, key=lambda run: len(run.label))
        return fitting[0] if len(fitting) == 1 else None

    def _is_numbered_through(self) -> bool:
        """Whether the tags count the frames of all sprites together, as some scripts write them."""
        return max(tag.last for tag in self._tags) > max(max(run.frames) for run in self._runs)


def _runs_of(export: Export) -> list[_Run]:
    names = [_parsed(cel.filename) for cel in export.cels]
    plain = _without_layers([name.label for name in names], [layer.name for layer in export.layers])
    runs: list[_Run] = []
    split: dict[str, _Run] = {}
    for cel, name, label in zip(export.cels, names, plain, strict=True):
        if label != name.label:  # one more layer of a sprite's frame
            if label not in split:
                split[label] = _Run(label, name.is_of_a_file)
                runs.append(split[label])
            run = split[label]
        elif runs and runs[-1].label == label and name.number > max(runs[-1].frames):
            run = runs[-1]
        else:
            run = _Run(label, name.is_of_a_file and not any(one.label == label for one in runs[-1:]))
            runs.append(run)
        run.frames.setdefault(name.number, []).append(cel)
    return runs


def _parsed(filename: str) -> _Name:
    match = _NUMBERED.fullmatch(filename)
    assert match
    return _Name(match["label"].strip(" _-:"), int(match["number"] or 0), match["ending"] in (".ase", ".aseprite"))


def _without_layers(labels: list[str], layers: list[str]) -> list[str]:
    """The labels with their layers' names taken out, wherever that makes several labels into one."""

    def plain(label: str) -> str:
        match = _IN_BRACKETS.search(label)
        if match and (not layers or match[1] in layers):
            return label.replace(match[0], "", 1)
        for layer in sorted(layers, key=len, reverse=True):
            match = re.search(rf"(?<![^\W_]){re.escape(layer)}(?![^\W_])", label)
            if match:
                return label[: match.start()] + label[match.end() :]
        return label

    plains = {label: plain(label) for label in dict.fromkeys(labels)}
    shared = Counter(plains.values())
    return [plains[label] if shared[plains[label]] > 1 else label for label in labels]
