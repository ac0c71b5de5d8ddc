"""Writes the manual's word reference: `python -m tilewright_tools.word_reference > docs/word-reference.md`."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from tilewright.plugins.words.language.meaning import USUAL_PRIORITY
from tilewright.plugins.words.language.pack import Definition, extra_pack, standard_pack

_PACKS = (
    ("Standard words", "standard.json", standard_pack),
    ("More words", "extra.json", extra_pack),
)


def _reaction(entry: dict[str, Any]) -> str:
    steps = ", ".join(" ".join(map(str, step.values())) for step in entry["do"])
    other = f" {entry['other'].upper()}" if "other" in entry else ""
    where = f" {entry['where']}" if "where" in entry else ""
    return f"on `{entry['on']}`{other}{where}: {steps} (priority {entry.get('priority', USUAL_PRIORITY)})"


def _made_of(definition: Definition) -> str:
    names = [*definition.traits, definition.verb, definition.condition]
    keys = msgspec.to_builtins(definition).keys() - {
        "kind",
        "color",
        "about",
        "traits",
        "verb",
        "condition",
        "reactions",
    }
    return "; ".join(
        [*(f"`{name}`" for name in (*names, *sorted(keys)) if name), *map(_reaction, definition.reactions)]
    )


def _section(title: str, file: str, words: Mapping[str, Definition]) -> Iterator[str]:
    yield from ("", f"## {title}", "", f"From [{file}](../engine/tilewright/plugins/words/language/{file}).", "")
    yield from ("| word | kind | meaning | made of |", "|---|---|---|---|")
    for word, definition in words.items():
        if definition.about:
            spellings = ", ".join([word, *(other for other in words if words[other].same_as == word)]).upper()
            yield f"| {spellings} | {definition.kind} | {definition.about} | {_made_of(definition)} |"
    nouns = [word.upper() for word, one in words.items() if one.kind == "noun" and not one.about]
    if nouns:
        yield from ("", f"Nouns: {', '.join(nouns)}.")


def page() -> str:
    lines = [
        "# Word reference",
        "",
        "Both packs are always loaded. `python -m tilewright_tools.word_reference` makes this page.",
    ]
    return (
        "\n".join(
            [*lines, *(line for title, file, pack in _PACKS for line in _section(title, file, pack().definitions))]
        )
        + "\n"
    )


if __name__ == "__main__":
    print(page(), end="")
