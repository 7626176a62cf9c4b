"""The command, from a description to its three files."""

import json
import subprocess
from xml.etree import ElementTree

from harness.paths import ROOT
from harness.tests import support


class CompareTest(support.TestCase):
    def compare(self, *words: str, **changes: str) -> subprocess.CompletedProcess[str]:
        command = [
            str(ROOT / "benchmarks/compare"),
            str(self.describe(**changes)),
            f"--build-dir={support.BUILD_DIR}",
            f"--output={self.folder}/out",
            *words,
        ]
        return subprocess.run(command, capture_output=True, text=True)

    def results(self) -> dict:
        return json.loads((self.folder / "out/results.json").read_text())

    def tables(self, *words: str) -> dict[str, dict]:
        done = self.compare(*words)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(done.stdout, (self.folder / "out/results.md").read_text())
        return {table["metric"]: table for table in self.results()["tables"]}

    def test_writes_a_table_json_and_a_plot(self) -> None:
        tables = self.tables(
            "--variants=stock,stock-again",
            "--define=_slow=-O0",
            "--measures=time,size,compile-time,share",
            "--orders=3",
        )
        self.assertEqual(list(tables), ["time", "size", "compile-time", "llvm-share"])
        self.assertEqual(len(tables["time"]["samples"]["collatz"]["_slow"]), 3)
        self.assertEqual(tables["size"]["columns"]["stock-again"]["mean"]["value"], 1)
        self.assertNotEqual(tables["size"]["columns"]["_slow"]["mean"]["value"], 1)
        self.assertLess(tables["llvm-share"]["columns"]["stock"]["mean"]["value"], 1)
        plot = ElementTree.parse(self.folder / "out/results.svg").getroot()
        self.assertLessEqual({"collatz", "_slow"}, set(plot.itertext()))

    def test_layline_and_the_probe(self) -> None:
        support.needs_built(
            "lib/libLayline.so", "lib/libLaylineJumps.so", "bin/layline-probe"
        )
        tables = self.tables("-vstock,random,true-weights", "-mjumps,misses,share")
        jumps = tables["jumps"]["samples"]["collatz"]
        self.assertLess(jumps["true-weights"], jumps["random"])
        misses = tables["misses"]["samples"]["collatz"]
        self.assertEqual(misses["perfect"], min(misses.values()))
        self.assertEqual(list(tables["placement-share"]["columns"]), ["random"])

    def test_a_failing_variant_is_named_and_the_rest_measured(self) -> None:
        done = self.compare("-vstock,O3", "-dbroken=-fno-such-flag", "-msize")
        self.assertEqual(done.returncode, 1)
        self.assertIn("collatz (x86-64, broken)", self.results()["failed"][0])
        self.assertEqual(list(self.results()["tables"][0]["columns"]), ["O3"])

    def test_bad_input_writes_nothing(self) -> None:
        for words, cause in (
            (["-vfastest"], "no variant or group is called 'fastest'"),
            (["-dstock=-O1"], "two variants are called 'stock'"),
            (["-dnameless"], "not of the form"),
            (["-tsparc"], "none of these supports sparc"),
            (["--build-dir=/nowhere", "-msize"], "no /nowhere/lib/libLayline.so"),
            (["-vstock", "-mtime"], "the 'workload' script failed with status 3"),
        ):
            with self.subTest(cause):
                done = self.compare(*words, workload="exit 3")
                self.assertEqual(done.returncode, 1)
                self.assertIn(cause, done.stderr)
                self.assertEqual(list(self.folder.glob("out/*")), [])
