import json
import subprocess
import sys
import unittest

import numpy as np

from costing import boxes, model

from . import support


class BoxesTest(unittest.TestCase):
    def functions(self) -> boxes.Functions:
        """The second sequence is quick to compile, and ruins dense functions."""
        traits = np.random.default_rng(1).random((400, 3))
        dense = traits[:, 1] > 0.7
        run = np.column_stack([np.ones(400), np.where(dense, 3.0, 1.0)])
        return boxes.Functions(traits, run, np.tile([1.0, 0.5], (400, 1)), 10, 7)

    def test_a_box_finds_the_rule(self) -> None:
        functions = self.functions()
        default, found = boxes.train(functions, q=20, max_boxes=5, min_gain=0.01)
        self.assertEqual(len(found), 1)
        choice = boxes.choose(default, found, functions.traits)
        np.testing.assert_array_equal(choice, functions.traits[:, 1] <= 0.7)
        np.testing.assert_array_equal(choice, boxes.descend(functions))

    def test_no_box_is_smaller_than_q(self) -> None:
        functions = self.functions()
        for box in boxes.train(functions, q=350, max_boxes=5, min_gain=0)[1]:
            self.assertGreaterEqual(box.holds(functions.traits).sum(), 350)
        self.assertEqual(boxes.train(functions, 401, 5, 0), (0, []))


class ModelTest(unittest.TestCase):
    def test_the_fit_finds_known_weights(self) -> None:
        weights = np.array([0.1, 0.02, 8, 0.03, 0.3, 2, 0.1, 30])
        counts = np.random.default_rng(1).lognormal(size=(200, 4, 8)) / weights
        found = model.fit_terms(counts, counts @ weights)
        np.testing.assert_allclose(found, weights, rtol=0.02)

    def test_a_tie_is_half_right(self) -> None:
        guess, seconds = np.array([[1, 1, 3.0]]), np.array([[1, 2, 2.01]])
        self.assertEqual(model.ranked_right(guess, seconds, 0), (2.5 / 3, 3))
        self.assertEqual(model.ranked_right(guess, seconds, 0.02), (0.75, 2))


class CommandTest(support.TestCase):
    def test_training_rewrites_a_table(self) -> None:
        support.needs_built("lib/libLayline.so", "bin/layline")
        table = self.folder / "table.json"
        sequences = {"full": {}, "none": {"skip": ["all"]}}
        table.write_text(json.dumps({"version": 1, "sequences": sequences}))
        command = [sys.executable, support.TESTS.parent / "pipelines"]
        command += ["train-sequences", self.describe(), "--table", table, "-q1"]
        output = subprocess.check_output([*command, "--build-dir", support.BUILD_DIR])
        self.assertIn(b"| full | 1.000 | 1.000 | 1.000 |", output)
        self.assertIn(json.loads(table.read_text())["default"], sequences)
