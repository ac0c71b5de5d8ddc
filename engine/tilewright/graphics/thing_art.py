"""How a plug-in draws the things that it makes."""

from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.geometry import Rect
from tilewright.levels.model import Placed


class ThingArt:
    """A plug-in's `art` gives one. `BoardLook` asks it for each thing that the game's own `art` lacks."""

    def draw_thing(self, canvas: Canvas, box: Rect, thing: Placed) -> bool:
        """True if the thing is this plug-in's, and is now drawn."""
        return False
