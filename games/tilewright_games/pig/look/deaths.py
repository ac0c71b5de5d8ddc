"""Says why the player died."""

from collections.abc import Sequence

from tilewright import World
from tilewright.events import Destroyed, Struck
from tilewright.view import tr, word_label
from tilewright_games.pig.boss import FIREBALL, Champion
from tilewright_games.pig.outcome import Died
from tilewright_games.pig.perches import Burnt

_HARMLESS = ("win", "end", "float", "bouncy", "shoot")


def cause_of_death(world: World, before: Sequence[str], now: Sequence[str]) -> str:
    """For this tick, given the rules before it and after it; nothing if nobody died."""
    if not world.seen(Died):
        return ""
    gone = next((one for one in world.seen(Destroyed) if "controlled" in one.properties.traits), None)
    if gone is None:
        broken = [rule for rule in before if rule not in now and rule.endswith(" you")]
        return tr("{rule} was broken.", rule=_shown(broken[0])) if broken else tr("Nobody is YOU any more.")
    who = word_label(gone.name)
    if world.seen(Burnt) or any(blow.kind == FIREBALL and blow.thing == gone.thing for blow in world.seen(Struck)):
        return tr("{who} was hit by a fireball.", who=who)
    if gone.by is not None and world.find(gone.by, Champion):
        return tr("{who} was flattened by the pig.", who=who)
    if gone.by is None and gone.place.y >= world.height - 1:
        return tr("{who} fell off the world.", who=who)
    names = {one.thing: one.name for one in world.seen(Destroyed)}
    culprit = gone.name if gone.by is None else world.name(gone.by) or names.get(gone.by, gone.name)
    last_words = {rule: rule.split()[-1] for rule in (*now, *before)}
    harmful = [rule for rule, word in last_words.items() if word not in _HARMLESS and world.word(word).reactions]
    rule = next((rule for noun in (culprit, gone.name) for rule in harmful if noun in rule.split()[:-1]), "")
    if culprit == gone.name:
        return tr("{who} is gone: {rule}.", who=who, rule=_shown(rule)) if rule else tr("Nobody is YOU any more.")
    touch = tr("{who} touched {what}.", who=who, what=word_label(culprit.rpartition(":")[2]))
    return f"{touch} ({_shown(rule)})" if rule else touch


def _shown(rule: str) -> str:
    return " ".join(map(word_label, rule.split()))
