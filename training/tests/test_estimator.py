"""The trainer's trees, in the form that the plugin reads, and its caps."""

import unittest

import numpy as np

from estimator import calibration, caps, forest
from estimator.examples import Examples, Schema


class ForestTest(unittest.TestCase):
    def test_learns_amounts_and_categories(self):
        rows = np.random.default_rng(1).integers(0, 6, (4000, 3), np.uint8)
        share = np.select([rows[:, 0] == 3, rows[:, 1] >= 2], [0.9, 0.4], 0.1)
        trees = forest.fit(
            rows,
            np.array([True, False, False]),
            share,
            np.ones(len(rows)),
            forest.Settings(trees=500, rate=0.3, min_leaf=1),
            start=0.1,
        )
        odds = forest.odds(trees, rows)
        np.testing.assert_allclose(odds / (1 + odds), share, atol=0.02)


class CalibrationTest(unittest.TestCase):
    def test_finds_the_power_that_the_counts_follow(self):
        schema = Schema(
            [{"name": "Context.Kind", "type": "BranchKind"}],
            {"BranchKind": {"Branch": 1, "Select": 2, "Switch": 3}},
            [],
            signature=0,
        )
        logit = np.random.default_rng(1).normal(size=300)
        truth = 1 / (1 + np.exp(-1.4 * logit))
        of_three = truth / np.repeat(truth.reshape(-1, 3).sum(axis=1), 3)
        for kind, parts, share in (1, 1, truth), (3, 3, of_three):
            records = np.zeros(300, schema.record)
            records["late"] = kind
            records["part"] = np.arange(300) % parts
            records["total"], records["taken"] = 10**6, 10**6 * share
            examples = Examples(schema, records, np.zeros(300, int))
            self.assertAlmostEqual(calibration.best_power(examples, logit), 1.4, 2)


class CapsTest(unittest.TestCase):
    def test_a_cap_is_no_surer_than_the_rule_has_shown(self):
        types = {"Kind": "BranchKind", "Rule": "RuleId", "RareSide": "Side"}
        schema = Schema(
            [{"name": f"Context.{name}", "type": of} for name, of in types.items()],
            {"BranchKind": {"Branch": 1, "Select": 2}, "Side": {"Pass": 0, "Fail": 1}},
            ["common", "seldom", "never"],
            signature=0,
        )
        records = np.zeros(1000, schema.record)
        records["total"] = 100
        records["late"][:998], records["taken"][:998] = (1, 1, 0), 10
        records["late"][998:], records["taken"][998:] = (1, 2, 1), 100
        found = caps.measure(Examples(schema, records, np.zeros(1000, int)))
        np.testing.assert_allclose([each.hit_rate for each in found], [0.9, 1, 0])
        np.testing.assert_allclose([each.cap for each in found], [0.1008, 0.25, 0.5])
