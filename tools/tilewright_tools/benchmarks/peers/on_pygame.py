"""pygame-ce: state in numpy, and one `fblits` of a sprite with a colour key, in software."""

import os
from itertools import repeat

import pygame

from tilewright_tools.benchmarks.probe import WINDOW, Figures, time_frames
from tilewright_tools.benchmarks.sprites import FRAMES, SIDE, bounce, columns


def sprites(count: int) -> Figures:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    screen, state = pygame.display.set_mode(WINDOW), columns(count)
    ball = pygame.Surface((SIDE, SIDE)).convert()
    ball.set_colorkey("black", pygame.RLEACCEL)
    pygame.draw.circle(ball, "gold", (SIDE / 2, SIDE / 2), SIDE / 2)

    def finish() -> None:
        screen.fill("black")
        screen.fblits(zip(repeat(ball), zip(state[0].tolist(), state[1].tolist(), strict=True)))
        pygame.display.flip()

    return time_frames(lambda: bounce(*state), finish, FRAMES)
