"""The languages that the player has told their system of."""

import locale
import os
import sys
from contextlib import suppress
from pathlib import Path


def system_languages() -> list[str]:
    """The best liked first, as the system writes them: `ko_KR.UTF-8`, `zh-Hans-CN`."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        value = os.environ.get(name)
        if value and (name != "LANG" or sys.platform != "darwin"):
            return value.split(":")
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":  # a program started from the Finder has no LANG
        import plistlib

        with suppress(OSError, ValueError, KeyError):
            preferences = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return list(plistlib.loads(preferences.read_bytes())["AppleLanguages"])
    return [locale.getlocale()[0] or ""]
