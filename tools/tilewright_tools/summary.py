"""A session as text for a terminal."""

from typing import Any

from tilewright.core.errors import printable
from tilewright.session.report import as_call
from tilewright.session.session import Session

_WIDEST = 160


def summary(session: Session) -> str:
    report = session.report()
    lines = [
        f"{session.level.title}: {report['status']}",
        *_board(session, report["things"]),
        *report["rules"],
        figures(session),
        f"hash {report['hash']}",
    ]
    return "\n".join(map(printable, lines))


def figures(session: Session) -> str:
    facts = {"tick": session.tick, "score": session.score, **session.game.stats(session.world)}
    return ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in facts.items())


def _board(session: Session, things: list[dict[str, Any]]) -> list[str]:
    labels = {(round(thing["x"]), round(thing["y"])): thing["name"].rpartition(":")[2] for thing in things}
    room = max(map(len, labels.values()), default=1) + 1
    columns, rows = range(session.world.width), range(session.world.height)
    if room * len(columns) > _WIDEST or len(rows) > _WIDEST:
        return [f"{len(things)} things on {len(columns)} x {len(rows)} cells; --json lists them"]
    return ["".join(labels.get((x, y), ".").rjust(room) for x in columns) for y in rows]


def component_lines(session: Session) -> str:
    """For `--dump`: the board and each thing, with a line for each of its components."""
    report, lines = session.report(components=True), []
    holders = [("board", report["board"])]
    holders += [(f"{one['name']} at {one['x']:g},{one['y']:g}", one["components"]) for one in report["things"]]
    for heading, components in holders:
        if components:
            lines += [heading, *(f"  {as_call(kind, fields)}" for kind, fields in components.items())]
    return "\n".join(map(printable, lines))
