"""Each board in "Add a word" turns out as that page says."""

import json
import re
from pathlib import Path

import pytest

from tilewright import Session
from tilewright.testing import level, picture

PAGE = (Path(__file__).parents[5] / "docs" / "add-a-word.md").read_text("utf-8")
LESSONS = [
    (section, *row)
    for section in PAGE.split("\n## ")
    for row in re.findall(r"^\|([^|]*)\| `(.*)` \| `(.*)` \| `(.*)` \|$", section, re.M)
]


@pytest.mark.parametrize(("section", "rules", "before", "script", "after"), LESSONS, ids=[one[1] for one in LESSONS])
def test_a_lesson(section, rules, before, script, after):
    pack = json.loads(re.search("```json(.*?)```", section, re.S)[1]) | {"format": 2}
    game, sentences = "pig" if "platformer" in section else "words", filter(str.strip, rules.split(","))
    session = Session(game, level(game, before, rules=["lele is you", "wall is stop", *sentences]), words=[pack])
    session.play(script)
    assert picture(session) == after
