import json

from maps import layer, tmx
from tilewright_tools.checker import check_paths

MANY = """{
  "game": "words",
  "titel": "Oops",
  "seed": "one",
  "settings": {"push_limt": 1},
  "words": {"odd": {"kind": "property", "traits": ["soild"]}},
  "rules": ["wall is stpo"],
  "legend": {"r": "rokc"},
  "map": ["r.q", "z.."],
  "solutions": ["jump"]
}"""


def test_every_problem_is_reported_in_one_run_with_its_line_or_cell_and_a_fix(tmp_path):
    path = tmp_path / "a.json"
    path.write_text(MANY)
    (verdict,) = check_paths([path])
    expected = [
        ("line 3", 'did you mean "title"?'),
        ("line 4", "seed: expected int"),
        ("row 1, column 3", '"q" is not in the legend; add it'),
        ("row 2, column 1", '"z" is not in the legend'),
        ("line 5", 'did you mean "push_limit"?'),
        ("line 6", 'did you mean "solid"?'),
        ("line 7", 'did you mean "stop"?'),
        ("row 1, column 1", 'did you mean "rock"?'),
        ("line 10", 'unknown action "jump"'),
    ]
    for problem, (place, advice) in zip(verdict.problems, expected, strict=True):
        assert problem.startswith(f"{path}: {place}: ")
        assert advice in problem


def test_a_maps_property_that_looks_like_a_misspelt_setting_is_mentioned_and_is_no_fault(tmp_path):
    path = tmx(tmp_path, layer("1,0,2"), rules="lele is you\nflag is win", solutions="right*2", pushlimit=1, author="x")
    (verdict,) = check_paths([tmp_path])
    note = f'{path}: line 3: note: the property "pushlimit" is left alone; did you mean "push_limit"?'
    assert (verdict.ok, verdict.solutions, verdict.notes) == (True, 1, [note])


def test_every_missing_file_of_a_map_is_named(tmp_path):
    body = '<tileset firstgid="9" source="a.tsx"/><imagelayer><image source="b.png"/></imagelayer>' + layer("9,0,1")
    (verdict,) = check_paths([tmx(tmp_path, body)])
    assert sorted(problem.split('" is missing')[0][-5:] for problem in verdict.problems) == ["a.tsx", "b.png"]


def notes_and_problems(tmp_path, level):
    (tmp_path / "level.json").write_text(json.dumps(level))
    (verdict,) = check_paths([tmp_path / "level.json"])
    return verdict.notes, verdict.problems


def test_a_thing_in_capitals_gets_a_note_since_a_block_may_be_meant(tmp_path):
    level = {"game": "words", "legend": {"R": "ROCK", "r": "rock", "I": "WORD:IS"}, "map": ["RrI"]}
    (note,), problems = notes_and_problems(tmp_path, level)
    assert ('for the block, write "word:rock"' in note, problems) == (True, [])


def test_a_sign_with_no_text_gets_a_note_with_its_place(tmp_path):
    level = {"game": "pig", "map": [[{"name": "sign", "text": "Hello"}, "sign"]]}
    (note,), problems = notes_and_problems(tmp_path, level)
    assert ("column 2" in note, "it has no text" in note, problems) == (True, True, [])


def test_the_solver_is_not_recommended_for_a_game_that_it_refuses(tmp_path):
    level = {"game": "pig", "rules": ["lele is you"], "map": [["lele"], ["ground"]], "solutions": ["right"]}
    _, (problem,) = notes_and_problems(tmp_path, level)
    assert ("solve`" in problem, "tilewright edit" in problem) == (False, True)
