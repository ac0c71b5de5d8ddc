"""Notes how a world stood at each `beat` of a tick, so that a look can show the tick stage by stage."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from tilewright.core.events import Event
from tilewright.core.state import Component, own_copy
from tilewright.core.tables import Entry

Values = dict[Entry, Component | None]
Find = Callable[[int, type[Component]], Component | None]

MOST_STAGES = 200
"""In one tick. All that happens after so many is shown as the last."""


class Stage(NamedTuple):
    values: Values
    """At the stage's end, every component that differs between the stages of its tick."""
    events: Sequence[Event]


class StageLog:
    """A world has one only while it is on screen. Without one, a beat costs nothing."""

    def __init__(self) -> None:
        self.stages: list[Stage] = []
        """The stages of the last tick. There are none if it had no beat."""
        self._beats: list[tuple[Values, int]] = []
        """For each beat, what had changed by then, and how many events there were."""

    def begin_tick(self) -> None:
        if self.stages or self._beats:
            self.stages, self._beats = [], []

    def beat(self, journal: Mapping[Entry, Component | None], find: Find, events: Sequence[Event]) -> None:
        if len(self._beats) < MOST_STAGES - 1:
            self._beats.append((_values_now(journal, find), len(events)))

    def end_tick(self, journal: Mapping[Entry, Component | None], find: Find, events: Sequence[Event]) -> None:
        """A beat with no change and no event since the one before makes no stage. The tick's end always makes one."""
        beats, self._beats = [*self._beats, (_values_now(journal, find), len(events))], []
        # What the journal has lost came and went again, so it was not there to begin with.
        untouched: Values = {entry: None for values, _ in beats for entry in values}
        untouched |= {entry: own_copy(old) for entry, old in journal.items()}
        shown, told = untouched, 0
        for number, (changed, event_count) in enumerate(beats, 1):
            values = untouched | changed
            if values != shown or event_count > told or (number == len(beats) and self.stages):
                self.stages.append(Stage(values, events[told:event_count]))
            shown, told = values, event_count

    @property
    def has_beats(self) -> bool:
        return bool(self._beats)


def _values_now(journal: Mapping[Entry, Component | None], find: Find) -> Values:
    return {entry: own_copy(find(*entry)) for entry in journal}
