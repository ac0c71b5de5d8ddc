"""What happens to number tiles."""

from tilewright.core.events import Event


class Merged(Event):
    """`thing` took in `absorbed`, which is gone, and is now worth `value`."""

    thing: int
    """The tile that stays."""
    absorbed: int
    """The tile that went into it, and is gone."""
    value: int
    """The number that the merge made."""
