"""Intervals, tests and means."""

import math
import unittest

import numpy

from comparing import stats
from comparing.stats import Estimate
from comparing.tables import Kind, Metric, Table


class RatioTest(unittest.TestCase):
    def test_interval_is_students(self) -> None:
        estimate = stats.ratio([numpy.exp([0.1, 0.2, 0.3]).tolist()], [[1, 1, 1]])
        margin = 4.302653 * 0.1 / math.sqrt(3)
        self.assertAlmostEqual(estimate.value, math.exp(0.2))
        numpy.testing.assert_allclose(
            numpy.log(estimate.interval or ()), [0.2 - margin, 0.2 + margin], atol=1e-6
        )
        self.assertFalse(estimate.significant)

    def test_pairing_cancels_drift(self) -> None:
        estimate = stats.ratio([[1.02, 2.05, 3.06, 4.09]], [[1, 2, 3, 4]])
        self.assertTrue(estimate.significant)

    def test_exact_counts_have_a_geometric_mean_and_no_interval(self) -> None:
        self.assertEqual(stats.ratio([[4], [1]], [[1], [4]]), Estimate(1))

    def test_one_in_twenty_equal_pairs_looks_different(self) -> None:
        noise = numpy.random.default_rng(1).lognormal(0, 0.03, (400, 2, 3, 8))
        found = sum(stats.ratio(a, b).significant for a, b in noise)
        self.assertIn(found, range(10, 31))

    def test_holm_scales_by_rank_and_keeps_the_order(self) -> None:
        given = {"a": 0.04, "b": 0.01, "c": 0.03, "d": None}
        adjusted = stats.holm({name: Estimate(1, p=p) for name, p in given.items()})
        self.assertEqual([e.p for e in adjusted.values()], [0.06, 0.03, 0.06, None])


class TableTest(unittest.TestCase):
    def table(self, kind: Kind) -> Table:
        samples = {
            "a": {"stock": [0.4], "new": [0.2], "partial": [0.1]},
            "b": {"stock": [0.8], "new": [0.1]},
        }
        return Table(Metric("metric", "Metric", kind), "x86-64", "stock", samples)

    def test_each_kind_has_its_own_mean(self) -> None:
        for kind, value in (Kind.SPEED_UP, 4), (Kind.RATIO, 0.25), (Kind.SHARE, 0.15):
            mean = self.table(kind).mean("new")
            self.assertAlmostEqual(mean.value if mean else 0, value)

    def test_a_column_with_a_gap_has_no_mean(self) -> None:
        table = self.table(Kind.RATIO)
        self.assertEqual(list(table.cells("partial")), ["a"])
        self.assertIsNone(table.mean("partial"))
