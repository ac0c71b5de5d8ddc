"""The component of a number tile."""

from tilewright.core.state import Naming


class Tile(Naming):
    """A number tile."""

    stored_as = "tile"
    value: int
    """The number on the tile."""

    @property
    def name(self) -> str:
        """The name by which levels and reports know the tile, such as `tile:8`."""
        return f"tile:{self.value}"
