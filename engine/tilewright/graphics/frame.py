"""What a look is told about the moment that it is drawing."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Frame:
    """What a look may know beyond the world."""

    now: float = 0
    """Seconds. The clock stops while a real-time game is paused."""
    calm: bool = True
    """The player asked for reduced motion, or this is a still picture."""
    best: int = 0
    """The best score on this level."""
    fastest: int | None = None
    """The fewest ticks in which this level was won."""
    countdown: float = 0
    """How many beats are left until play begins."""
    muted: bool = False
    """Whether the player has turned the sound off."""
    bot: bool = False
    """A bot is playing."""
    restarted: bool = False
    """Undo can take back a restart."""
    hint: str = ""
    """The solver's advice: an action or `wait`; `?` while it thinks."""
    has_ended: bool = False
    """The ending has taken over, so the look's own buttons do nothing."""
    players_here: tuple[int, ...] = (1, 2, 3, 4)
    """The players who are people at this screen, and not the computer or a friend online."""
    in_stages: bool = False
    """The look is showing a stage of a tick, and more are to come."""
    between: float = 1
    """In real time, how far this frame is from the tick before the last (0) to the last (1)."""
    peek: bool = False
    """The player holds the key that the look gave to `peek`."""
    pan: tuple[float, float] = (0.5, 0.5)
    """While a look that `pans` is peeked at: how far across and down the map the player looks, from 0 to 1."""
    cursor: tuple[int, int] | None = None
    """In a game with actions on cells, the one that the pointer or the keys are on."""
    grabbed: tuple[int, int] | None = None
    """Where an action between cells has begun."""
    choice: int = 0
    """Which of a dialogue's choices the keys are on."""
    caps: Mapping[str, str] = field(default_factory=dict)
    """By action, what is printed on its key on the device in use, for `key_caps`."""

    def progress(self, start: float, seconds: float) -> float:
        """How far an animation has got, from 0 to 1. When calm, every animation is over at once."""
        return 1.0 if self.calm else min(1.0, max(0.0, (self.now - start) / seconds))
