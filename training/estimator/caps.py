"""How often each rule is right, and the cap that this earns it."""

from dataclasses import dataclass

import numpy as np

from .examples import Examples


@dataclass(frozen=True)
class Record:
    """How one rule fares on the two-way branches that it predicts."""

    programs: int
    branches: int
    hit_rate: float

    @property
    def cap(self) -> float:
        """The miss rate, with one miss and one hit added: few branches prove little."""
        return (self.branches * (1 - self.hit_rate) + 1) / (self.branches + 2)


def measure(examples: Examples) -> list[Record]:
    """A branch counts as the square root of its share of its program's work."""
    examples = examples[examples.is_two_way]
    weight = np.sqrt(examples.within_program(examples.records["total"].astype(float)))
    fail_is_rare = examples.where("Context.RareSide", "Fail")
    right = np.where(fail_is_rare, examples.share, 1 - examples.share)

    def record(fired: np.ndarray) -> Record:
        rate = np.average(right[fired], weights=weight[fired]) if fired.any() else 0
        return Record(len(set(examples.program[fired])), int(fired.sum()), float(rate))

    rule = examples.late("Context.Rule")
    return [record(rule == index + 1) for index in range(len(examples.schema.rules))]
