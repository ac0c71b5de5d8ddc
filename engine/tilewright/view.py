"""What a game's look is built from. Importing it opens nothing and needs no display."""

from tilewright.graphics.assets.sample import Sample
from tilewright.graphics.assets.sheet import Animation, Sheet
from tilewright.graphics.camera import Camera, View
from tilewright.graphics.dialogue_box import draw_dialogue
from tilewright.graphics.easing import ease_out, overshoot, pulse
from tilewright.graphics.fog import draw_fog
from tilewright.graphics.frame import Frame
from tilewright.graphics.languages.translation import tr, tr_later, trn, word_label
from tilewright.graphics.look import Dial, Highlight, Look, clock_time
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import Color, Palette
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.paint.pen import Pen, ellipse
from tilewright.graphics.paint.pictures import Picture
from tilewright.graphics.particles import CHIPS, CONFETTI, DUST, GLITTER, SHATTER, Burst, Particles
from tilewright.graphics.sound import ENDINGS, TAKE_BACK, Sound, Tone, arpeggio
from tilewright.graphics.thing_art import ThingArt
from tilewright.graphics.ui.controls import Button, Slider, Stepper, Toggle
from tilewright.graphics.ui.displays import Art, Bar, Text
from tilewright.graphics.ui.drawing import button, caps_width, chequer, key_caps, paragraph
from tilewright.graphics.ui.layout import Column, Modal, Panel, Row, Tooltip
from tilewright.graphics.ui.scrolling import Log, ScrollList
from tilewright.graphics.ui.widget import Control, Surface, Widget
from tilewright.plugins.board_look.look import BoardLook
from tilewright.plugins.board_look.motion import Motion, Sprite
from tilewright.plugins.crowds.art import draw_crowd
from tilewright.plugins.words.art.nouns import Pose, shade
from tilewright.plugins.words.art.word_notes import draw_word_note, word_note
from tilewright.plugins.words.art.words import (
    appearance,
    draw_block,
    draw_noun,
    draw_sentence,
    draw_sparkles,
    noun_kind,
    readable,
    rules_sound,
    sentence_width,
    word_color,
)

__all__ = [
    "CHIPS",
    "CONFETTI",
    "DUST",
    "ENDINGS",
    "GLITTER",
    "SHATTER",
    "TAKE_BACK",
    "Animation",
    "Art",
    "Bar",
    "BoardLook",
    "Burst",
    "Button",
    "Camera",
    "Canvas",
    "Color",
    "Column",
    "Control",
    "Dial",
    "Frame",
    "Highlight",
    "Log",
    "Look",
    "Modal",
    "Motion",
    "Palette",
    "Panel",
    "Particles",
    "Pen",
    "Picture",
    "Pose",
    "Rect",
    "Row",
    "Sample",
    "ScrollList",
    "Sheet",
    "Slider",
    "Sound",
    "Sprite",
    "Stepper",
    "Surface",
    "Text",
    "ThingArt",
    "Toggle",
    "Tone",
    "Tooltip",
    "View",
    "Widget",
    "appearance",
    "arpeggio",
    "button",
    "caps_width",
    "chequer",
    "clock_time",
    "draw_block",
    "draw_crowd",
    "draw_dialogue",
    "draw_fog",
    "draw_noun",
    "draw_sentence",
    "draw_sparkles",
    "draw_word_note",
    "ease_out",
    "ellipse",
    "key_caps",
    "noun_kind",
    "overshoot",
    "paragraph",
    "pulse",
    "readable",
    "rules_sound",
    "sentence_width",
    "shade",
    "tr",
    "tr_later",
    "trn",
    "word_color",
    "word_label",
    "word_note",
]
