"""Samples by program and column, and the figures that follow from them."""

import enum
import statistics
from dataclasses import dataclass, field

from . import stats
from .stats import Estimate


class Kind(enum.Enum):
    SPEED_UP = "speed-up"  # The baseline over each column.
    RATIO = "ratio"  # Each column over the baseline.
    SHARE = "share"  # Fractions, with no baseline.

    def text(self, estimate: Estimate | None) -> str:
        """A cell of a Markdown table."""
        if estimate is None:
            return "n/a"
        if self is Kind.SHARE:
            return f"{estimate.value:.1%}"
        if self is Kind.RATIO:
            return f"{estimate.value:.3f}"
        text = f"{estimate.value - 1:+.1%}"
        if estimate.significant:
            text = f"**{text}**"
        if estimate.interval:
            low, high = (100 * (bound - 1) for bound in estimate.interval)
            text += f" [{low:+.1f}, {high:+.1f}]"
        return text


@dataclass(frozen=True)
class Metric:
    name: str
    title: str
    kind: Kind
    unit: str = ""


@dataclass
class Table:
    """One metric on one target. Its columns are variants or estimators."""

    metric: Metric
    target: str
    baseline: str
    samples: dict[str, dict[str, list[float]]] = field(default_factory=dict)

    @property
    def title(self) -> str:
        against = "" if self.metric.kind is Kind.SHARE else f" against {self.baseline}"
        return f"{self.metric.title}{against}, {self.target}"

    @property
    def mean_title(self) -> str:
        return "Mean" if self.metric.kind is Kind.SHARE else "Geometric mean"

    @property
    def columns(self) -> list[str]:
        """All but the baseline of a comparison."""
        names = dict.fromkeys(name for row in self.samples.values() for name in row)
        if self.metric.kind is not Kind.SHARE:
            del names[self.baseline]
        return list(names)

    def cells(self, column: str) -> dict[str, Estimate]:
        programs = [name for name, row in self.samples.items() if column in row]
        return stats.holm({name: self._estimate(column, [name]) for name in programs})

    def mean(self, column: str) -> Estimate | None:
        """None if a program is missing: such a mean would mislead beside the others."""
        if any(column not in row for row in self.samples.values()):
            return None
        return self._estimate(column, list(self.samples))

    def _estimate(self, column: str, programs: list[str]) -> Estimate:
        own = [self.samples[name][column] for name in programs]
        if self.metric.kind is Kind.SHARE:
            return Estimate(statistics.fmean(map(statistics.fmean, own)))
        base = [self.samples[name][self.baseline] for name in programs]
        if self.metric.kind is Kind.SPEED_UP:
            return stats.ratio(base, own)
        return stats.ratio(own, base)
