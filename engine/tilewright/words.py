"""Rule words. They are data; this is how to add the few things that data can name."""

from tilewright.plugins.words.language.meaning import BLOCK, LETTER
from tilewright.plugins.words.language.registry import Firing, Noun, Target, condition, effect, trait, trigger, verb

__all__ = ["BLOCK", "LETTER", "Firing", "Noun", "Target", "condition", "effect", "trait", "trigger", "verb"]
