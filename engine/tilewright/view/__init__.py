"""What a game's look is built from. Importing it opens nothing and needs no display."""

from tilewright.view.easing import ease_out, overshoot, pulse
from tilewright.view.look import Frame, Look, clock_time
from tilewright.view.paint.canvas import Canvas
from tilewright.view.paint.colors import Color, Palette
from tilewright.view.paint.geometry import Rect
from tilewright.view.paint.pen import Pen, ellipse
from tilewright.view.paint.pictures import Picture
from tilewright.view.paint.widgets import button, caps_width, chequer, key_caps, paragraph
from tilewright.view.sound import Sound, Tone, arpeggio

__all__ = [
    "Canvas",
    "Color",
    "Frame",
    "Look",
    "Palette",
    "Pen",
    "Picture",
    "Rect",
    "Sound",
    "Tone",
    "arpeggio",
    "button",
    "caps_width",
    "chequer",
    "clock_time",
    "ease_out",
    "ellipse",
    "key_caps",
    "overshoot",
    "paragraph",
    "pulse",
]
