"""What happens to bodies and projectiles."""

from tilewright.core.events import Event


class Shot(Event):
    """A thing was hit by a bullet. Words with a `shot` reaction hear it."""

    thing: int
    """The thing that was hit."""
    by: int | None = None
    """The thing that fired, if that is known."""


class Jumped(Event):
    """A body has jumped, or has been flung upward."""

    thing: int
    """The body's thing."""
    from_air: bool
    """Whether this was a further jump, made in the air."""


class Landed(Event):
    """A falling body has come to the ground."""

    thing: int
    """The body's thing."""
    speed: float
    """How fast it was falling, in cells a second."""


class Fired(Event):
    """A thing has sent off a projectile."""

    thing: int
    """The thing that fired."""


class Struck(Event):
    """A projectile of this kind ended here, in a thing or, with None, in terrain."""

    kind: str
    """What struck: a kind of projectile, or `head`."""
    thing: int | None
    """The thing that was struck, or None for terrain."""
    x: float
    """Where the blow landed, in cells across."""
    y: float
    """Where the blow landed, in cells down."""
    dx: float
    """The blow's direction across."""
    dy: float
    """The blow's direction down."""
