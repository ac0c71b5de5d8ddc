"""Follows the manual's recipes, and keeps their pictures: `python -m tilewright_tools.art.recipe_pictures docs`."""

import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tilewright.graphics.paint.pictures import read_image, write_png
from tilewright_tools.scaffold import TEMPLATES


def follow(page: Path, pictures: Path) -> None:
    text = page.read_text("utf-8")
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(TEMPLATES / "dungeon" / "art", Path(folder, "art"))
        for name, content in re.findall(r'```\w+ title="(.*?)"\n(.*?)```', text, re.DOTALL):
            Path(folder, name).write_text(content, "utf-8")
        for command in map(shlex.split, re.findall("```sh\n(.*)\n```", text)):
            subprocess.run([sys.executable, "-m", *command], cwd=folder, check=True, stdout=subprocess.DEVNULL)
            write_png(read_image(Path(folder, command[-1]), 640), pictures / command[-1])


if __name__ == "__main__":
    follow(Path(sys.argv[1], "recipes.md"), Path(sys.argv[1], "pictures", "recipes"))
