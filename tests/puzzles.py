"""Levels of Words from a line of text, and the outside collections of them."""

from pathlib import Path

import pytest

from tilewright import Session, testing

CORPUS = Path(__file__).parents[2] / "shared" / "corpus"
needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="needs the outside collections in ../shared/corpus")


def level(text, rules="", **keys):
    return testing.level("words", text, rules=filter(None, rules.split(","))) | keys


def puzzle(text, rules="", script="", **keys):
    session = Session("words", level(text, rules, **keys))
    session.play(script)
    return session
