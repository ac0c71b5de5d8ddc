"""Rule words. They are data; this is how to add the few things that data can name."""

from tilewright.words.registry import Firing, Noun, Target, condition, effect, trait, trigger, verb

__all__ = ["Firing", "Noun", "Target", "condition", "effect", "trait", "trigger", "verb"]
