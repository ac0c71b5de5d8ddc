"""Systems that know no game."""

from tilewright.systems.input import read_input
from tilewright.systems.merge import MergeSettings, merge, score_merges
from tilewright.systems.slide import slide

__all__ = ["MergeSettings", "merge", "read_input", "score_merges", "slide"]
