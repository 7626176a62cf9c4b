"""Profiling a package on its own tests."""

import json
import subprocess

import numpy as np

from estimator import examples, programs, suites
from harness import process
from harness.errors import BenchmarkError
from harness.tests import support
from harness.tools import PLUGIN, PROBE, PROBE_PLUGIN, Tools

MAKEFILE = """
collatz: steps.o test-main.o
\t$(CC) $^ -o $@
steps.o: CFLAGS = -DODD_FACTOR=3
check: collatz
\t./collatz 10 && ./collatz 10 && false
"""


class SuiteTest(support.TestCase):
    def setUp(self):
        super().setUp()
        support.needs_built(PLUGIN, PROBE, PROBE_PLUGIN)
        if subprocess.run([*suites.SANDBOX, "true"]).returncode:
            self.skipTest("this machine allows no user namespaces")
        self.tools = Tools(support.BUILD_DIR)
        self.sources = self.folder / "collatz"
        (self.sources / "main.c").rename(self.sources / "test-main.c")
        (self.sources / "Makefile").write_text(MAKEFILE)

    def profile(self, target):
        out = self.folder / "out"
        out.mkdir()
        flags = programs.compile_flags(self.tools)
        suites.run(suites.Suite("collatz", target), self.sources, flags, out)
        return list(out.glob("*.bc"))

    def test_adds_up_runs_and_leaves_out_the_tests_own_code(self):
        (bitcode,) = self.profile("check")
        unit = [bitcode, f"--counts={bitcode.with_suffix('.counts')}"]
        # Each run makes 12 calls, which take 92 steps.
        misses = process.run([self.tools.probe, "misses", *unit]).output
        self.assertEqual(json.loads(misses)["executed"], 2 * (12 + 92))

        schema = examples.Schema.of(self.tools.probe)
        output = process.run([self.tools.probe, "examples", *unit]).output
        self.assertTrue(np.frombuffer(output, schema.record)["early"].any())

    def test_tests_that_run_nothing_are_an_error(self):
        with self.assertRaisesRegex(BenchmarkError, "ran none of its code"):
            self.profile("collatz")
