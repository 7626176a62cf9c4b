"""The trainer's trees and word scores, in the form that the plugin reads."""

import unittest

import numpy as np

from estimator import forest, words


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
        )
        np.testing.assert_allclose(forest.probability(trees, rows), share, atol=0.02)


class WordTableTest(unittest.TestCase):
    def test_score_is_in_eighths_of_a_logit_and_ignores_unknown_words(self):
        table = words.WordTable(np.array([5, 9]), np.array([2048, -300]))
        seen = np.array([[5, 0], [9, 7], [5, 9], [11, 0]])
        self.assertEqual(table.score(seen).tolist(), [136, 127, 134, 128])
