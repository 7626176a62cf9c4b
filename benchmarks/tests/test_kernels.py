"""The benchmark of kernels, apart from how long anything takes."""

import contextlib
import io
import json
import re
import unittest
from collections import Counter
from pathlib import Path

from harness import process, toolchain
from harness.errors import BenchmarkError
from harness.tests import support
from harness.tools import Tools
from slowdowns import build, cli, kernels, report
from slowdowns.measure import Case
from slowdowns.results import BASELINE, CONTROL, Results


class KernelsTest(unittest.TestCase):
    def test_there_are_enough_and_each_name_means_one_thing(self) -> None:
        known = kernels.load()
        names = [each.name for each in known] + list({each.theme for each in known})
        self.assertGreaterEqual(len(known), 60)
        self.assertEqual(len(names), len(set(names)))

    def test_selects_by_name_or_theme(self) -> None:
        chosen = kernels.select(["quicksort", "sorting"])
        self.assertEqual(chosen[0].name, "quicksort")
        sorts = [each for each in kernels.load() if each.theme == "sorting"]
        self.assertCountEqual(chosen, sorts)
        with self.assertRaisesRegex(BenchmarkError, "no kernel or theme"):
            kernels.select(["bogus"])


class PlacementTest(support.TestCase):
    def addresses(self, library: Path) -> dict[str, int]:
        table = process.run([toolchain.llvm_tool("llvm-nm"), library]).text
        return {name: int(at, 16) for at, name in re.findall(r"(\w+) T (\w+)", table)}

    def test_every_function_takes_every_offset_by_itself(self) -> None:
        (kernel,) = kernels.select(["call_loop_straddle"])
        tools = Tools(support.BUILD_DIR)
        stock, control = (
            list(map(self.addresses, build.libraries(kernel, "O2", each, tools, 8)))
            for each in (BASELINE, CONTROL)
        )
        self.assertNotEqual(stock, control)
        for copies in stock, control:
            for function in "mark", "sweep", "kernelRun":
                offsets = Counter(copy[function] % 64 for copy in copies)
                self.assertEqual(offsets, {0: 2, 16: 2, 32: 2, 48: 2})
            apart = [copy["mark"] - copy["sweep"] for copy in copies]
            self.assertGreater(len({distance % 64 for distance in apart}), 1)
            self.assertEqual({distance > 0 for distance in apart}, {False, True})


class CommandTest(support.TestCase):
    def test_measures_what_agrees_and_names_what_does_not(self) -> None:
        support.needs_built("lib/libLayline.so")
        file = self.folder / "kernels.json"
        arguments = [
            *("absolute_differences", "list_sum", "vector_push_back"),
            *("-l", "O2", "--copies", "4", "--repeats", "1"),
            *("--build-dir", str(support.BUILD_DIR), "-o", str(file)),
            # Only the first kernel calls abs().
            *("-d", "wrong=-Dabs=ffs"),
        ]
        with (
            contextlib.redirect_stdout(io.StringIO()) as output,
            contextlib.redirect_stderr(io.StringIO()),
        ):
            self.assertEqual(cli.main(arguments), 1)
        self.assertIn("| vector_push_back, long, O2 ", output.getvalue())
        document = json.loads(file.read_text())
        self.assertEqual(document["version"], 1)
        (failure,) = document["failed"]
        self.assertIn("absolute_differences, O2: wrong has a wrong checksum", failure)
        self.assertEqual(len(document["cases"]), 4)
        self.assertEqual(len(document["cases"][0]["nanoseconds"]["layline"]), 4)


class SummaryTest(unittest.TestCase):
    def setUp(self) -> None:
        self.results = Results(["stock-again", "new"])
        for kernel, size, times in (
            ("level", "short", [4.0, 1.0]),
            ("slow", "short", [3.0, 3.0]),
            ("slow", "long", [2.0, 8.0]),
            ("slower", "long", [2.4, 2.4]),
            ("fast", "long", [1.0, 1.0]),
        ):
            row = {"stock": [1.0, 4.0], "stock-again": [2.0, 2.0], "new": times}
            self.results.times[Case(kernel, size, "O2")] = row

    def test_counts_kernels_and_not_cases(self) -> None:
        summary = self.results.summary("new")
        self.assertAlmostEqual(summary.mean, (1 * 1.5 * 2 * 1.2 * 0.5) ** (1 / 5))
        self.assertAlmostEqual(summary.worst, 2)
        self.assertEqual(summary.worst_case, Case("slow", "long", "O2"))
        self.assertEqual(summary.over, {1.10: ["slow", "slower"], 1.25: ["slow"]})

    def test_table_has_the_worst_first(self) -> None:
        text = re.sub(" +", " ", report.text(self.results))
        first = text.splitlines()[2]
        self.assertEqual(first, "| slow, long, O2 | 2.0 | 1.000 | 2.000 |")
        self.assertIn("| new | 1.125 | 2 of 4 | 1 of 4 | slow, long, O2: 2.000 |", text)
