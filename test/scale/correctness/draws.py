"""Spreads generated programs over the targets and the levels of optimisation."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TypeVar

from harness.toolchain import SUPPORTED_TARGETS, Target

Item = TypeVar("Item")

_LEVELS = ("-O1", "-O2", "-O3")


class Dice(random.Random):
    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def weighted(self, weights: Mapping[Item, int]) -> Item:
        return self.choices(list(weights), list(weights.values()))[0]


@dataclass(frozen=True)
class Draw:
    """All that decides one generated program, and how it is built."""

    seed: int
    number: int
    target: Target
    level: str

    @property
    def name(self) -> str:
        return f"{self.number}-{self.target.name}{self.level}"

    def dice(self) -> Dice:
        return Dice(f"{self.seed} {self.number}")


def draws(seed: int, count: int) -> Iterator[Draw]:
    """Any eighteen in a row cover each pair of a target and a level."""
    for number in range(count):
        lap, place = divmod(number, len(SUPPORTED_TARGETS))
        level = _LEVELS[(lap + place) % len(_LEVELS)]
        yield Draw(seed, number, SUPPORTED_TARGETS[place], level)
