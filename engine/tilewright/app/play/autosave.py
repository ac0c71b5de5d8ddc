"""Decides when a game in play is written to disk."""

from tilewright.app.play.playthrough import Playthrough

_SECONDS_IN_TURNS, _SECONDS_IN_REAL_TIME = 0.5, 5.0
_SECONDS_BETWEEN_RECORDINGS = 0.5


class Autosave:
    def __init__(self, playthrough: Playthrough) -> None:
        self._playthrough = playthrough
        turn_based = playthrough.session.game.clock.turn_based
        self._interval = _SECONDS_IN_TURNS if turn_based else _SECONDS_IN_REAL_TIME
        self._since_save = 0.0
        self._until_recording = 0.0

    def update(self, seconds: float) -> None:
        self._since_save += seconds
        if self._since_save >= self._interval:
            self._since_save = 0
            self._playthrough.keep(in_play=True)
        self._until_recording -= seconds
        if self._until_recording <= 0:
            self._until_recording = _SECONDS_BETWEEN_RECORDINGS
            self._playthrough.keep_recording()
