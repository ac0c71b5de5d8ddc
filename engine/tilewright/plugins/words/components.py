"""The components of word blocks, and of the things that rules speak of."""

from tilewright.core.components import Tags
from tilewright.core.state import Naming


class Word(Naming):
    """A word block; or a letter block, which spells words with its neighbours."""

    stored_as = "word"
    text: str
    """The word or letter on the block."""
    letter: bool = False
    """Whether the block is a single letter, which spells a word together with others."""

    @property
    def name(self) -> str:
        """The name by which levels and reports know the block, such as `word:rock`."""
        return f"letter:{self.text}" if self.letter else f"word:{self.text}"


class Properties(Tags):
    """What the rules in force say of a thing. A thing that no rule applies to has no such component."""

    stored_as = "properties"
    verbs: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Each verb that the thing is the subject of, by its name in the registry, with the nouns after the verb."""
    repeats: tuple[str, ...] = ()
    """A property once for each further rule that gives it, in a dialect that counts them."""
