"""Effects, and the tunes."""

from tilewright.view import Sound, Tone

JUMP = (Tone(62, 0.13, glide=10, wave="square", volume=0.16),)
SECOND_JUMP = (Tone(69, 0.13, glide=12, wave="square", volume=0.16),)
LAND = (Tone(45, 0.07, glide=-6, wave="noise", volume=0.2),)
SHOOT = (Tone(88, 0.09, glide=-16, wave="square", volume=0.13),)
FIRE = (Tone(58, 0.3, glide=-8, wave="noise", volume=0.3),)
PING = (Tone(76, 0.04, wave="noise", volume=0.12),)
KNOCK = (Tone(52, 0.1, glide=-5, wave="triangle", volume=0.5), Tone(70, 0.04, wave="noise", volume=0.2))
DEATH = (Tone(66, 0.25, glide=-20, wave="noise", volume=0.35), Tone(64, 0.35, glide=-18, wave="square", volume=0.2))
WARNING = tuple(Tone(79, 0.08, at, wave="square", volume=0.18) for at in (0, 0.14))
THUD = (Tone(40, 0.3, glide=-10, volume=0.8), Tone(48, 0.2, glide=-10, wave="noise", volume=0.35))
OINK = tuple(Tone(50, 0.11, at, glide=7, wave="square", volume=0.25) for at in (0, 0.15))
SQUEAL = (Tone(74, 0.16, glide=12, wave="square", volume=0.22), Tone(86, 0.35, 0.15, -14, "square", 0.22))


def _tune(eighth: float, melody: str, roots: str, third: dict[int, int]) -> Sound:
    """A melody in eighths, `.` for a rest and `-` to hold, over an oom-pah on one root a bar."""
    steps = melody.replace("|", " ").split()
    tones = [Tone(60, eighth, (len(steps) - 1) * eighth, volume=0)]  # so that it ends on the bar line
    for at, step in enumerate(steps):
        if step.isdecimal():
            held = next((ahead for ahead, later in enumerate(steps[at + 1 :]) if later != "-"), len(steps) - at - 1)
            tones.append(Tone(int(step), eighth * (held + 1), at * eighth, wave="triangle", volume=0.17))
    for bar, root in enumerate(map(int, roots.split())):
        for beat in range(4):
            start = (8 * bar + 2 * beat) * eighth
            tones.append(Tone(root - 5 * (beat % 2), eighth * 1.8, start, volume=0.24))
            tones += [Tone(root + 12 + up, eighth * 0.7, start + eighth, volume=0.05) for up in (third.get(root, 4), 7)]
            tones.append(Tone(96, 0.03, start + eighth, wave="noise", volume=0.035))
    return tuple(tones)


TROT = _tune(
    0.24,
    "76 . 79 76 74 - 72 . | 69 72 76 - 74 - . . | 77 . 81 77 76 - 72 74 | 71 74 79 - - - . . |"
    "76 . 79 76 84 - 83 81 | 76 - 72 69 72 - . 76 | 77 76 74 . 79 . 71 74 | 72 - - - . . . . |"
    "81 - 77 . 81 84 81 . | 79 - 76 . 72 74 76 . | 77 - 74 . 69 71 72 74 | 79 . 78 . 79 - . . |"
    "81 - 77 . 81 84 86 . | 84 - 79 . 76 - 81 79 | 77 . 74 . 71 . 67 71 | 72 - 67 . 72 . . .",
    "48 45 53 43 48 45 43 48 53 48 50 43 53 48 43 48",
    {45: 3, 50: 3},
)
SHOWDOWN = _tune(
    0.19,
    "69 . 69 72 69 . 75 76 | . 76 74 72 74 - 69 . | 65 . 65 69 65 . 71 72 | 71 - 68 - 64 66 68 71 |"
    "81 . 81 79 76 . 75 76 | . 72 74 76 79 - 76 . | 77 76 74 72 74 . 77 . | 76 . 68 . 71 . 76 .",
    "45 45 41 40 45 45 50 40",
    {45: 3, 50: 3},
)
