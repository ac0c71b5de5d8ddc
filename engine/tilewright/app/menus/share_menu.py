"""The card that copies a level's code."""

from functools import partial

from tilewright.app.app_screen import AppScreen
from tilewright.app.menus.menu import Menu
from tilewright.app.sharing.bundles import level_code
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.ui.controls import Button, Toggle
from tilewright.session.setup import Setup


def open_share(under: AppScreen, setup: Setup) -> None:
    shell, menu, with_solution = under.shell, Menu(under.shell, under.palette, tr("Share")), False

    def copy(solutions: bool) -> None:
        nonlocal with_solution
        code, with_solution = level_code(setup, solutions=solutions), solutions
        link = shell.host.link_to(code)
        shell.host.clipboard.write(link)
        menu.text = [
            tr("The code is copied, with the level's words and pictures. A friend pastes it under Open code.")
            if link == code
            else tr("The link is copied, with the level's words and pictures. A friend only has to open it."),
            tr("{start}… ({count} characters)", start=code[:24], count=f"{len(link):,}"),
        ]

    menu.items = [Button(tr("Done"), menu.close), Button(tr("Copy it again"), lambda: copy(with_solution))]
    if setup.level.solutions:
        menu.items.append(Toggle(tr("With its solution"), lambda: with_solution, copy))
    shell.attempt(partial(copy, False))
    if menu.text:
        shell.open(menu)
