"""The trainers of the cost model's weights and of the boxes."""

import json
import subprocess
import unittest

import numpy as np

from costs import boxes, weights
from harness.paths import ROOT
from harness.tests import support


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


class WeightsTest(unittest.TestCase):
    def test_the_fit_finds_known_weights(self) -> None:
        true = np.array([0.1, 0.02, 8, 0.03, 0.3, 2, 0.1, 30])
        counts = np.random.default_rng(1).lognormal(size=(200, 4, 8)) / true
        found = weights.fit_terms(counts, counts @ true)
        np.testing.assert_allclose(found, true, rtol=0.02)


class CommandTest(support.TestCase):
    def test_training_rewrites_a_table(self) -> None:
        support.needs_built("lib/libLayline.so", "bin/layline")
        table = self.folder / "table.json"
        sequences = {"full": {}, "none": {"skip": ["all"]}}
        table.write_text(json.dumps({"version": 1, "sequences": sequences}))
        command = [ROOT / "training/train-sequences"]
        command += [self.describe(), "--table", table, "-q1"]
        output = subprocess.check_output([*command, "--build-dir", support.BUILD_DIR])
        self.assertIn(b"| full | 1.000 | 1.000 | 1.000 |", output)
        self.assertIn(json.loads(table.read_text())["default"], sequences)
