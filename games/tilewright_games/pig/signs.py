"""Hints that stand in the world."""

from tilewright import Component, Placed, Tally, advise

LONGEST_TEXT = 200


class Sign(Tally):
    """A sign has no name, so nothing touches it. `{jump}` in its text shows the key for that action."""

    stored_as = "pig.sign"
    text: str
    heading: bool = False
    button: str = ""
    """In a start menu, what a click on it chooses."""


def sign(placed: Placed) -> list[Component]:
    text = str(placed.properties.get("text", ""))
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"its text is longer than the limit of {LONGEST_TEXT} characters")
    if not text.strip():
        advise('it has no text, so nothing shows; give it a property "text"')
    return [
        Sign(
            text,
            heading=placed.properties.get("heading", False) is True,
            button=str(placed.properties.get("button", "")),
        )
    ]
