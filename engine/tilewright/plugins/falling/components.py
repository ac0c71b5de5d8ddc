"""The component of a falling piece."""

from tilewright.core.state import Component


class Falling(Component):
    """The thing is part of the falling piece."""

    stored_as = "falling"
