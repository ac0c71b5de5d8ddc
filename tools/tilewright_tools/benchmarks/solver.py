"""How many levels of a collection the solver wins: `python -m tilewright_tools.benchmarks.solver FILE [SECONDS]`."""

import sys
import time
from pathlib import Path

from tilewright.core.session import Session
from tilewright_tools.importers import read_collection
from tilewright_tools.solving import solve_within


def main(collection: str, seconds: str = "10") -> None:
    levels, won, all_states, start = read_collection(Path(collection)), 0, 0, time.monotonic()
    for number, level in enumerate(levels, 1):
        begun = time.monotonic()
        result, states = solve_within(Session("words", level), float(seconds))
        won, all_states = won + (result.verdict == "solved"), all_states + states
        print(f"{number}: {result.verdict}, {states:,} states, {time.monotonic() - begun:.1f} s", flush=True)
    rate = all_states / (time.monotonic() - start)
    print(f"{won} of {len(levels)} won ({won / len(levels):.0%}), {rate:,.0f} states a second")


if __name__ == "__main__":
    main(*sys.argv[1:])
