"""The screens on which the player chooses a game, a level or a replay."""
