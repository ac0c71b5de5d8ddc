"""What the rules in force bring about."""

from tilewright.core.events import Event


class Became(Event):
    """A thing has turned into another kind of thing."""

    thing: int
    """The thing."""
    was: str
    """Its name before."""


class RulesChanged(Event):
    """The blocks spell other sentences than before."""
