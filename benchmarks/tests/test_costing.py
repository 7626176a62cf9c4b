"""How the cost model's predictions are scored."""

import unittest

import numpy as np

from costing import accuracy


class AccuracyTest(unittest.TestCase):
    def test_a_tie_is_half_right(self) -> None:
        guess, seconds = np.array([[1, 1, 3.0]]), np.array([[1, 2, 2.01]])
        self.assertEqual(accuracy.ranked_right(guess, seconds, 0), (2.5 / 3, 3))
        self.assertEqual(accuracy.ranked_right(guess, seconds, 0.02), (0.75, 2))
