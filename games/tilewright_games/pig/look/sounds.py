"""Sound effects."""

from tilewright.view import Tone, arpeggio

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
TRUFFLE = arpeggio(79, 83, 86, 91, step=0.06)
