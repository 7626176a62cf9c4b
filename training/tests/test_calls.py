"""The examples of calls, and the measure that validates their model."""

import unittest

import numpy as np

from estimator import calls


def function(symbol, size, executed, *counts):
    made = [{"count": n, "runs": 1, "size": 10, "features": [1, 2]} for n in counts]
    return {"symbol": symbol, "size": size, "executed": executed, "calls": made}


def unit(*functions):
    return {"signature": 7, "types": ["Rate", "TypeKind"], "functions": functions}


class CallsTest(unittest.TestCase):
    def test_heat_is_relative_to_the_average_instruction_that_is_linked(self):
        program = calls.of_units(
            [
                unit(function("shared", 50, 600, 30), function("", 25, 0, 0)),
                unit(function("shared", 50, 0, 0), function("", 25, 400, 5)),
            ]
        )
        self.assertEqual(program.program_size, 100)
        self.assertEqual(sorted(program.heat), [0, 0.5, 3])
        self.assertEqual(list(program.is_category), [False, True])

    def test_the_calls_guessed_hottest_are_removed_first(self):
        program = calls.of_units([unit(function("f", 100, 100, 6, 3, 1))])
        right, wrong = np.array([3, 2, 1]), np.array([1, 2, 3])
        self.assertAlmostEqual(calls.removed([program], [right], 0.25), 0.9)
        self.assertAlmostEqual(calls.removed([program], [wrong], 0.25), 0.4)
