"""Writes the manual's word reference: `python -m tilewright_tools.word_reference > docs/word-reference.md`."""

from typing import Any

from tilewright.words.pack import Definition, standard_pack


def _reaction(entry: dict[str, Any]) -> str:
    steps = ", ".join(" ".join(map(str, step.values())) for step in entry["do"])
    other = f" {entry['other'].upper()}" if "other" in entry else ""
    return f"on `{entry['on']}`{other}: {steps} (priority {entry['priority']})"


def _made_of(definition: Definition) -> str:
    names = [*definition.traits, definition.verb, definition.condition]
    return "; ".join([*(f"`{name}`" for name in names if name), *map(_reaction, definition.reactions)])


def page() -> str:
    words = standard_pack().definitions
    rows = [
        f"| {', '.join([word, *(other for other in words if words[other].same_as == word)]).upper()} "
        f"| {definition.kind} | {definition.about} | {_made_of(definition)} |"
        for word, definition in words.items()
        if definition.about
    ]
    nouns = [word.upper() for word, definition in words.items() if definition.kind == "noun" and not definition.about]
    lines = [
        "# Word reference",
        "",
        "Made from [the standard pack](../engine/tilewright/words/standard.json) by",
        "`python -m tilewright_tools.word_reference`.",
        "",
        "| word | kind | meaning | made of |",
        "|---|---|---|---|",
        *rows,
        "",
        f"Nouns: {', '.join(nouns)}.",
    ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    print(page(), end="")
