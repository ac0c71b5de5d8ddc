from tilewright import Component, Game
from tilewright.components import GridPos, Thing


class Hero(Component):
    hp: int
    gold: int = 0
    armour: int = 5


def start(world):
    world.spawn(GridPos(2, 2), Thing("hero"), Hero(10))


def earn(world):
    for thing, hero in world.each(Hero):
        world.put(thing, Hero(hero.hp, hero.gold + 1, hero.armour))


GAME = Game(name="hero", actions=("right",), size=lambda level, settings: (5, 3), start=[start], systems=[earn])
