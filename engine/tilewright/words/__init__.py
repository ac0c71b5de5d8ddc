"""Rule words. They are data; this is how to add the few things that data can name."""

from tilewright.words.registry import Firing, Noun, Target, condition, effect, trait, trigger, verb
from tilewright.words.vocabulary import BLOCK

__all__ = ["BLOCK", "Firing", "Noun", "Target", "condition", "effect", "trait", "trigger", "verb"]
