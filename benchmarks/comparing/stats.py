"""Ratios of paired samples, with confidence intervals and tests.

All of it works on logarithms, where a ratio is a difference and a geometric
mean is a mean.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy
from scipy import stats

SIGNIFICANCE = 0.05


@dataclass(frozen=True)
class Estimate:
    """A value. Those from several samples have a 95% interval and a p-value."""

    value: float
    interval: tuple[float, float] | None = None
    p: float | None = None

    @property
    def significant(self) -> bool:
        return self.p is not None and self.p < SIGNIFICANCE


def ratio(
    numerators: Sequence[Sequence[float]], denominators: Sequence[Sequence[float]]
) -> Estimate:
    """The geometric mean of ratios, by Student's paired t-test against 1.

    Each row is a program and each column a link order. The programs are taken
    as given, so the interval says nothing of programs outside the table.
    """
    logs = numpy.log(numpy.divide(numerators, denominators)).mean(axis=0)
    value = float(numpy.exp(logs.mean()))
    if numpy.ptp(logs) == 0:
        return Estimate(value)
    test = stats.ttest_1samp(logs, 0)
    low, high = numpy.exp(test.confidence_interval(1 - SIGNIFICANCE))
    return Estimate(value, (float(low), float(high)), float(test.pvalue))


def holm(estimates: dict[str, Estimate]) -> dict[str, Estimate]:
    """Raises p-values so that even one false finding among them all is unlikely."""
    tested = sorted((e.p, name) for name, e in estimates.items() if e.p is not None)
    adjusted = dict(estimates)
    highest = 0.0
    for rank, (p, name) in enumerate(tested):
        highest = max(highest, min(1.0, p * (len(tested) - rank)))
        adjusted[name] = replace(estimates[name], p=highest)
    return adjusted
