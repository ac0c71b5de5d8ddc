"""The shipped games. Each uses the public API alone, and registers as anyone's game would."""

from importlib.resources import files
from pathlib import Path

LEVELS = Path(str(files("tilewright_levels")))
TRANSLATIONS = Path(__file__).with_name("translations")
