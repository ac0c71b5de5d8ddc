"""What a puzzle turns on, apart from its layout: a row of rooms, what stands in and between them, and the rules."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

import msgspec

from tilewright.core.dice import Dice
from tilewright.core.values import texts_in
from tilewright.plugins.words.language.vocabulary import Vocabulary

T = TypeVar("T")

HERO, WALL = "lele", "hedge"
_GOALS = ("flag", "flag", "flag", "pig")
_BARRIERS = {
    "stop": ("wall", "door"),
    "kill": ("skull", "saw", "nail"),
    "sink": ("water",),
    "hot": ("lava",),
    "": ("grass", "spot", "belt", "slime"),
}
"""By what they do."""
_TOOLS = ("rock", "box", "key", "wawa", "slime")
_HELPFUL = ("push", "push", "you", "win", "weak", "sink", "move")


class Place(NamedTuple):
    """A thing, and where it starts."""

    noun: str
    room: int
    role: str
    """`hero`, `goal`, `tool`, `far`; or `gate`, in the way out of that room."""


class Idea(NamedTuple):
    rules: tuple[str, ...]
    things: tuple[Place, ...]
    keys: tuple[str, ...] = ()
    """The idea's rules that have the needed words."""
    turn: int = 0
    """Quarter turns, from a row of rooms that leads to the right."""

    @property
    def rooms(self) -> int:
        return 1 + max((one.room + 1 for one in self.things if one.role == "gate"), default=0)

    def simpler(self) -> Iterator["Idea"]:
        for rule in self.rules:
            if rule not in self.keys and rule != f"{WALL} is stop":
                yield self._replace(rules=tuple(other for other in self.rules if other != rule))
        for thing in self.things:
            if thing.role not in ("hero", "gate"):
                yield self._replace(things=tuple(other for other in self.things if other != thing))


class Inventor:
    """Knows the standard words that make obstacles and tools. Of a needed word, it reads only the definition."""

    def __init__(self, vocabulary: Vocabulary, dice: Dice) -> None:
        self._vocabulary, self._words, self._dice = vocabulary, vocabulary.words, dice
        self._named = {
            word: sorted({text for text in map(str.lower, _names_in(pack.definitions[word])) if text in self._words})
            for word, pack in vocabulary.pack_of.items()
        }

    def start(self) -> Idea:
        goal = self._dice.choice(_GOALS)
        rules = f"{HERO} is you", f"{goal} is win", f"{WALL} is stop"
        return Idea(
            rules, (Place(HERO, 0, "hero"), Place(goal, 0, "goal")), turn=self._dice.choice((0, 0, 0, 1, 2, 2, 3))
        )

    def extended(self, idea: Idea, need: str, *, same_room: bool = False) -> Idea:
        """With a sentence that has the needed word, and as a rule one more room, for it to get the hero out of."""
        dice, given = self._dice, [self._words[word].word for word in need.split()]
        partners = [other for word in given for other in self._partners(word)]
        nouns = [word for word in dict.fromkeys([*given, *partners]) if self._is_thing(word)]
        if not idea.keys or (not same_room and dice.chance(0.6)):
            idea = self._with_room(idea, nouns)
        elif not same_room and dice.chance(0.7):
            idea = self._without(idea, dice.choice([rule for rule in idea.rules if rule not in idea.keys]))
        cast = self._cast(idea, nouns)
        if any(self._words[word].kind in ("verb", "noun") for word in given) and dice.chance(0.3):
            idea = idea._replace(things=tuple(one for one in idea.things if one.role != "goal"))  # it may make one
        key = " ".join(given) if len(given) > 1 else self._sentence(given[0], cast)
        said = [rule for rule in idea.rules if need in rule.split() and rule not in (*idea.keys, f"{WALL} is stop")]
        key = dice.choice(said) if said and dice.chance(0.7) else key
        rules = [
            self._sentence(word, cast)
            for word in partners
            if self._words[word].kind == "property" and word not in ("you", "win") and dice.chance(0.8)
        ]
        rules += [self._sentence(dice.choice(_HELPFUL), cast) for _ in range(dice.choice((0, 0, 1, 1, 2)))]
        return idea._replace(rules=tuple(dict.fromkeys((*idea.rules, key, *rules))), keys=(*idea.keys, key))

    def _with_room(self, idea: Idea, nouns: Sequence[str]) -> Idea:
        dice, room, used = self._dice, idea.rooms - 1, {one.noun for one in idea.things}
        effect = dice.choice(("stop", "stop", "kill", "kill", "sink", "hot", ""))

        def noun(usual: Sequence[str]) -> str:
            wanted = [one for one in nouns if one not in used] if dice.chance(0.4) else []
            chosen = dice.choice(wanted or [one for one in usual if one not in used] or usual)
            used.add(chosen)
            return chosen

        gate, tool, far = noun(_BARRIERS[effect]), noun(_TOOLS), noun(_TOOLS)
        rules = list(idea.rules)
        if effect:
            rules.append(f"{gate} is {effect}")
        if effect == "hot":
            rules.append(f"{HERO} is melt")
        things = [one._replace(room=room + 1) if one.role == "goal" else one for one in idea.things]
        things.append(Place(gate, room, "gate"))
        if dice.chance(0.12):
            things += [Place(tool, room, "tool"), Place(tool, room + 1, "far")]
        elif dice.chance(0.75):
            things.append(Place(tool, room, "tool"))
            if dice.chance(0.7):
                rules.append(f"{tool} is push")
        if dice.chance(0.15) and things[-1].role != "far":
            things.append(Place(dice.choice((far, far, tool, gate)), room + 1, "far"))
        idea = idea._replace(rules=tuple(rules), things=tuple(things))
        return self._without(idea, idea.rules[1]) if not idea.keys and dice.chance(0.1) else idea

    def _without(self, idea: Idea, rule: str) -> Idea:
        return idea if rule.startswith(WALL) else idea._replace(rules=tuple(one for one in idea.rules if one != rule))

    def _cast(self, idea: Idea, nouns: Sequence[str]) -> list[str]:
        """The nouns that a sentence may be about; those of the newest room most often."""
        newest = [one.noun for one in idea.things if one.role in ("gate", "tool") and one.room == idea.rooms - 2]
        return [*(one.noun for one in idea.things), *newest, *nouns]

    def _sentence(self, word: str, cast: Sequence[str]) -> str:
        dice, meaning = self._dice, self._words[word]
        subject = dice.choice(cast)
        other = dice.choice([noun for noun in cast if noun != subject] or cast)
        useful = dice.choice([*_HELPFUL, "not stop", "not kill", other, other, other])
        if "noun" not in meaning.takes:
            other = dice.choice(("push", "stop", "kill", "you", "win"))
        forms = {
            "property": [f"{subject} is {word}"],
            "verb": [f"{subject} {word} {other}"],
            "condition": [f"{subject} {word} {other} is {useful}"],
            "prefix": [f"{word} {subject} is {useful}"],
            "not": [f"{subject} is {word} {dice.choice(('stop', 'kill', 'sink', 'hot'))}"],
            "and": [f"{subject} {word} {other} is {dice.choice(_HELPFUL)}"],
            "noun": [f"{word} is {useful}", f"{subject} is {word}"],
        }
        return dice.choice(forms[meaning.kind])

    def _partners(self, word: str) -> list[str]:
        """The words that its definition names, and those whose definitions name it."""
        back = [
            other
            for other, named in self._named.items()
            if word in named and word not in ("you", "win", "push", "stop")
        ]
        return [self._words[other].word for other in dict.fromkeys([*self._named[word], *back]) if other != word]

    def _is_thing(self, word: str) -> bool:
        return self._words[word].is_a_thing and self._vocabulary.is_ordinary(word) and word not in (HERO, WALL)


def _names_in(definition: msgspec.Struct) -> Iterator[str]:
    """The other words that a definition names."""

    def within(part: object) -> Iterator[str]:
        if isinstance(part, dict):
            for key, value in part.items():
                if key.lower() in ("other", "noun", "if", "always", "covers"):
                    yield from (word for text in texts_in(value) for word in text.split())
                else:
                    yield from within(value)
        elif isinstance(part, list):
            for one in part:
                yield from within(one)

    return within(msgspec.to_builtins(definition))
