"""The times of all cases, and the figures that follow from them."""

import statistics
from dataclasses import dataclass, field

from harness.variants import VARIANTS

from .measure import Case, Times

BASELINE = VARIANTS["stock"]
CONTROL = VARIANTS["stock-again"]
LIMITS = (1.10, 1.25)


@dataclass(frozen=True)
class Summary:
    mean: float
    worst: float
    worst_case: Case
    over: dict[float, list[str]]  # For each limit, the kernels with a case over it.


@dataclass
class Results:
    variants: list[str]  # All but the baseline.
    times: dict[Case, Times] = field(default_factory=dict)

    @property
    def kernels(self) -> set[str]:
        return {case.kernel for case in self.times}

    def ratio(self, case: Case, variant: str) -> float:
        own, stock = (self.times[case][name] for name in (variant, BASELINE.name))
        return statistics.geometric_mean(own) / statistics.geometric_mean(stock)

    def worst_first(self, variants: list[str]) -> list[Case]:
        """All cases, by the highest ratio that one of the variants has."""

        def highest(case: Case) -> float:
            return max(self.ratio(case, variant) for variant in variants)

        return sorted(self.times, key=highest, reverse=True)

    def summary(self, variant: str) -> Summary:
        cases = self.worst_first([variant])
        ratios = {case: self.ratio(case, variant) for case in cases}

        def over(limit: float) -> list[str]:
            return list(dict.fromkeys(c.kernel for c in cases if ratios[c] > limit))

        return Summary(
            statistics.geometric_mean(ratios.values()),
            ratios[cases[0]],
            cases[0],
            {limit: over(limit) for limit in LIMITS},
        )
