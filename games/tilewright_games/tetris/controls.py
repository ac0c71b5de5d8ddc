"""Tetris's keys, and the handling that a player can set."""

from tilewright.view import Dial

KEYS = {
    "soft": ("down", "s", "pad:down"),
    "hard": ("space", "pad:up"),
    "rocket": ("v", "pad:y"),
    "cw": ("up", "x", "w", "pad:a"),
    "ccw": ("z", "lctrl", "pad:b"),
    "hold": ("c", "lshift", "pad:leftshoulder", "pad:rightshoulder"),
    "flip": ("f", "pad:righttrigger"),
}
_SEATS = {
    "soft": ("s", "down", "down"),
    "hard": ("space", "enter", "up"),
    "cw": ("w", "up", "a"),
    "ccw": ("q", "period", "b"),
    "hold": ("lshift", "rshift", "leftshoulder"),
    "flip": ("e", "slash", "y"),
}
"""The first player's key, the second's, and the button on each one's pad."""
SHARED_KEYS = {
    **{action: (key, f"pad:{button}") for action, (key, _, button) in _SEATS.items()},
    **{f"2:{action}": (key, f"pad2:{button}") for action, (_, key, button) in _SEATS.items()},
    **dict.fromkeys(("rocket", "2:rocket", "undo", "bot"), ()),
}


def _in_milliseconds(most: int) -> dict[int, str]:
    return {ticks: f"{ticks * 1000 / 60:.0f} ms" for ticks in range(1, most + 1)}


HANDLING = {
    "repeat_delay": Dial("Delay", _in_milliseconds(30)),
    "repeat_every": Dial("Repeat", {0: "Instant", **_in_milliseconds(15)}),
    "soft_factor": Dial("Soft drop", {**{times: f"{times}x" for times in (5, 10, 15, 20, 30, 40, 60)}, 0: "Instant"}),
}
