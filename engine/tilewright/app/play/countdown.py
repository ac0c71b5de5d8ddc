"""Three beats before a game's first tick."""

import math

from tilewright.graphics.sound import Sound, Tone

_BEATS, _BEAT_SECONDS = 3, 0.5
_BEAT, _GO = (Tone(69, 0.12, wave="triangle"),), (Tone(81, 0.3, wave="triangle"),)


class Countdown:
    def __init__(self) -> None:
        self.left: float = _BEATS

    def advance(self, seconds: float) -> Sound:
        """Returns what is heard."""
        before = math.ceil(self.left) if self.left < _BEATS else _BEATS + 1
        self.left = max(0, self.left - seconds / _BEAT_SECONDS)
        if math.ceil(self.left) == before:
            return ()
        return _BEAT if self.left else _GO
