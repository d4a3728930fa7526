"""Every decision behind a probe is a named choice, so that one piece of code serves three drivers.

A seeded `random.Random` makes the choices for rates, Hypothesis makes them for search, and shrinking
replays a recipe with some of them struck out. The first option is always the plainest.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

T = TypeVar("T")

# Given how many options there are, the index of one.
Draw = Callable[[int], int]


def plainest(_: int) -> int:
    return 0


class Choices:
    """Follows `recipe` where it has an entry, draws otherwise, and adds each draw to it."""

    __slots__ = ("draw", "recipe")

    def __init__(self, recipe: Mapping[str, int], draw: Draw = plainest) -> None:
        self.recipe = dict(recipe)
        self.draw = draw

    def pick(self, name: str, options: Sequence[T]) -> T:
        count = len(options)
        if count == 1:
            return options[0]
        index = self.recipe.get(name)
        if index is None:
            index = self.recipe[name] = self.draw(count)
        return options[index % count]
