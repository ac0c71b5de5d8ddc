"""Easing curves. Each takes progress from 0 to 1."""


def ease_out(t: float) -> float:
    """Turn even progress from 0 to 1 into progress that starts fast and slows down."""
    return 1 - (1 - t) ** 3


def overshoot(t: float) -> float:
    """Goes a little past 1 and settles."""
    return 1 + 2.4 * (t - 1) ** 3 + 1.4 * (t - 1) ** 2


def pulse(t: float) -> float:
    """From 0 up to 1 and back."""
    return 4 * t * (1 - t)
