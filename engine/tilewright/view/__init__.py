"""What a game's look is built from. Importing it opens nothing and needs no display."""

from tilewright.view.art.nouns import Pose, shade
from tilewright.view.art.word_notes import draw_word_note, word_note
from tilewright.view.art.words import (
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
from tilewright.view.assets.sample import Sample
from tilewright.view.assets.sheet import Animation, Sheet
from tilewright.view.board_look import BoardLook
from tilewright.view.camera import Camera, View
from tilewright.view.crowd_art import draw_crowd
from tilewright.view.dialogue_box import draw_dialogue
from tilewright.view.easing import ease_out, overshoot, pulse
from tilewright.view.fog import draw_fog
from tilewright.view.look import Dial, Frame, Look, clock_time
from tilewright.view.motion import Motion, Sprite
from tilewright.view.paint.canvas import Canvas
from tilewright.view.paint.colors import Color, Palette
from tilewright.view.paint.geometry import Rect
from tilewright.view.paint.pen import Pen, ellipse
from tilewright.view.paint.pictures import Picture
from tilewright.view.paint.widgets import button, caps_width, chequer, key_caps, paragraph
from tilewright.view.particles import CHIPS, CONFETTI, DUST, GLITTER, SHATTER, Burst, Particles
from tilewright.view.sound import ENDINGS, TAKE_BACK, Sound, Tone, arpeggio
from tilewright.view.translation import tr, tr_later, trn, word_label

__all__ = [
    "CHIPS",
    "CONFETTI",
    "DUST",
    "ENDINGS",
    "GLITTER",
    "SHATTER",
    "TAKE_BACK",
    "Animation",
    "BoardLook",
    "Burst",
    "Camera",
    "Canvas",
    "Color",
    "Dial",
    "Frame",
    "Look",
    "Motion",
    "Palette",
    "Particles",
    "Pen",
    "Picture",
    "Pose",
    "Rect",
    "Sample",
    "Sheet",
    "Sound",
    "Sprite",
    "Tone",
    "View",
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
