"""Matches a language as a system names it (`zh-Hant-TW`, `sr_RS.UTF-8@latin`) with the names of catalogues."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_NAME = re.compile(
    r"(?P<language>[a-z]{2,3})(?:[-_](?P<script>[a-z]{4}))?(?:[-_](?P<region>[a-z]{2}|[0-9]{3}))?"
    r"(?:[-_](?P<variant>[a-z0-9]{5,8}))?(?:[-_][-\w]*)?(?:\.[^@]*)?(?:@(?P<modifier>\w+))?"
)
_SCRIPTS = {"latin": "latn", "cyrillic": "cyrl"}
_CHINESE_REGIONS = {"hans": ("cn", "sg"), "hant": ("tw", "hk", "mo")}
_SPANISH_ELSEWHERE = ("", "es", "gq", "ic", "ea", "ph")
"""Spanish in any other region is that of Latin America, 419."""


class Locale(NamedTuple):
    language: str
    script: str = ""
    """Or a variant, such as `valencia`."""
    region: str = ""


def locale_named(name: str) -> Locale | None:
    match = _NAME.fullmatch(name.strip().lower())
    if match is None:
        return None
    script = match["script"] or match["modifier"] or match["variant"] or ""
    return Locale(match["language"], _SCRIPTS.get(script, script), match["region"] or "")


def matching(wanted: str, names: Iterable[str]) -> list[str]:
    """The catalogues that someone who asks for that language can read, the closest first."""
    locale = locale_named(wanted)
    order = _fallbacks(locale) if locale else []
    known = {name: found for name in names if (found := locale_named(name)) in order}
    return sorted(known, key=lambda name: (order.index(known[name]), name))


def _fallbacks(wanted: Locale) -> list[Locale | None]:
    """In gettext's order: the script counts for more than the region."""
    language, script, region = wanted
    regions = [region] if region else []
    if language == "es" and region not in _SPANISH_ELSEWHERE:
        regions.append("419")
    related: list[str] = []
    if language == "zh":
        script = script or ("hant" if region in _CHINESE_REGIONS["hant"] else "hans")
        related = list(_CHINESE_REGIONS.get(script, ()))
        regions = [one for one in regions if one in related]
    order = [Locale(language, script, one) for one in (*regions, "")]
    order += [Locale(language, "", one) for one in (*regions, *related, "")]
    return [wanted, *order]
