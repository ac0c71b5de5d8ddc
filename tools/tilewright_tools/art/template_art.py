"""Writes the templates' pictures and sounds: `python -m tilewright_tools.art.template_art`."""

import json
from itertools import accumulate
from pathlib import Path

import numpy as np
import soundfile

from tilewright.graphics.paint.pictures import write_png
from tilewright.graphics.paint.rasteriser import Bitmap
from tilewright.graphics.sound import SAMPLE_RATE, Sound, Tone, arpeggio, synthesise
from tilewright_tools.art import tactics_sprites
from tilewright_tools.art import template_sprites as sprites
from tilewright_tools.art.pixels import SIDE, sheet
from tilewright_tools.scaffold import TEMPLATES

COLUMNS = 10

_BEAT = 0.42
_CHORDS = (45, 52, 57, 60), (41, 48, 57, 60), (38, 50, 53, 57), (40, 47, 56, 59)
_MELODY = 76, 0, 72, 71, 69, 0, 0, 72, 74, 0, 77, 74, 71, 0, 68, 0
_MILLISECONDS = {"hero": 500, "slime": 300, "flag": 250, "hero.climb": 200}


def music() -> Sound:
    """Twice through four bars, the second time under a melody."""
    bars = [(bar * 8 * _BEAT / 2, chord) for bar, chord in enumerate(_CHORDS * 2)]
    broken = [
        Tone(chord[note], _BEAT * (4 - step / 2), at + step * _BEAT / 2, wave="triangle", volume=0.13)
        for at, chord in bars
        for step, note in enumerate((0, 1, 2, 3, 2, 1, 3, 2))
    ]
    tune = [Tone(pitch, 2 * _BEAT, (16 + beat) * _BEAT, volume=0.2) for beat, pitch in enumerate(_MELODY) if pitch]
    return (*broken, *tune)


def write_sound(sound: Sound, path: Path) -> None:
    soundfile.write(path, np.frombuffer(synthesise(sound), "<i2"), SAMPLE_RATE)


def write_tagged(tags: dict[str, list[Bitmap]], folder: Path) -> None:
    """In the form of Aseprite's export."""
    write_png(sheet([frame for frames in tags.values() for frame in frames], COLUMNS), folder / "sheet.png")
    names = [name for name, frames in tags.items() for _ in frames]
    boxes = [{"x": at % COLUMNS * SIDE, "y": at // COLUMNS * SIDE, "w": SIDE, "h": SIDE} for at in range(len(names))]
    frames = [{"frame": box, "duration": _MILLISECONDS.get(name, 120)} for box, name in zip(boxes, names, strict=True)]
    ends = zip(tags, accumulate(map(len, tags.values())), strict=True)
    spans = [{"name": name, "from": names.index(name), "to": end - 1} for name, end in ends]
    lists = [",\n  ".join(map(json.dumps, rows)) for rows in (frames, spans)]
    text = '{{"frames": [\n  {}],\n "meta": {{"image": "sheet.png", "frameTags": [\n  {}]}}}}\n'.format(*lists)
    (folder / "sheet.json").write_text(text, "utf-8")


def main() -> None:
    for name, frames in (("mines", sprites.mines()), ("duel", sprites.duel()), ("dungeon", sprites.dungeon())):
        write_png(sheet(frames, COLUMNS), TEMPLATES / name / "art" / "sheet.png")
    write_tagged(sprites.platformer(), TEMPLATES / "platformer" / "art")
    write_png(tactics_sprites.spaced(tactics_sprites.ground()), TEMPLATES / "tactics" / "art" / "ground.png")
    write_png(sheet(tactics_sprites.units(), COLUMNS), TEMPLATES / "tactics" / "art" / "units.png")
    folder = TEMPLATES / "dungeon" / "art"
    write_png(sprites.dungeon()[12].repeat(8, 0).repeat(8, 1), folder / "icon.png")
    write_sound((Tone(58, 0.14, glide=-16, wave="noise", volume=0.5), Tone(40, 0.12, glide=-6)), folder / "hit.wav")
    write_sound(arpeggio(81, 88, step=0.045), folder / "take.wav")
    write_sound(music(), folder / "music.ogg")


if __name__ == "__main__":
    main()
