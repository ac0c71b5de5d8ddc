"""Boards of 2048 on which no new tile appears."""

from functools import partial

from tilewright import testing

level = partial(testing.level, "2048", spawn=0)
session = partial(testing.session, "2048", spawn=0)
