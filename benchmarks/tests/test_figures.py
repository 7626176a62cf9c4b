"""benchmarks/figures, apart from anything that is timed."""

import contextlib
import io
import json
import shlex
import unittest
from functools import partial

from harness.errors import BenchmarkError, Problems
from harness.tests import support
from harness.tools import Tools
from publishing import cli, corpus_tables, curve, headline, printed_tables, sections
from publishing.measurement import Command, Output
from publishing.page import Page
from publishing.sections import Render, Section

END = "<!-- end of figures -->\n"
PAGE = f"Before\n<!-- figures: a -->\nold\n{END}<!-- figures: b -->\nold\n{END}After\n"

# Notes its name and whether it builds, then prints a table or fails.
SCRIPT = r"""#!/bin/sh
echo "$1$3" >>"$(dirname "$0")/calls"
[ "$1$3" != fails ] && printf '| x | y |\n|---|---|\n| %s | 1 |\n' "$1"
"""


class DocsTest(unittest.TestCase):
    def test_every_block_has_its_markers(self) -> None:
        for section in sections.SECTIONS:
            for name in section.blocks:
                self.assertRegex(section.page.read(name), r"\|---\||^Not measured")

    def test_the_readme_agrees_with_the_other_pages(self) -> None:
        self.assertEqual(sections.README.read("headline"), headline.table().strip())


class PublishTest(support.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.page = Page(self.folder / "page.md")
        self.page.path.write_text(PAGE)
        self.script = self.folder / "measure"
        self.script.write_text(SCRIPT)
        self.script.chmod(0o755)
        (self.folder / "tool").write_text("first")

    def section(self, name: str, command: Command, render: Render) -> Section:
        return Section(name, (0, 0), command, self.page, {name: render})

    def publish(
        self, chosen: list[Section], afresh: bool = False, build_only: bool = False
    ) -> Problems:
        with contextlib.redirect_stderr(io.StringIO()):
            return cli.publish(chosen, Tools(self.folder), afresh, build_only)

    def calls(self, *words: str, **modes: bool) -> list[str]:
        """Publishes a and b, from the script with one word each."""
        log = self.folder / "calls"
        log.write_text("")
        commands = [Command(f"{self.script} {word}", ("tool",)) for word in words]
        chosen = [
            self.section(name, command, printed_tables.last)
            for name, command in zip("ab", commands)
        ]
        self.publish(chosen, **modes)
        return log.read_text().split()

    def test_builds_everything_before_it_measures(self) -> None:
        builds = ["p--build-only", "q--build-only"]
        self.assertEqual(self.calls("p", "q", build_only=True), builds)
        self.assertEqual(self.page.path.read_text(), PAGE)
        self.assertEqual(self.calls("p", "q"), [*builds, "p", "q"])
        self.assertRegex(self.page.read("b"), r"\| q \| 1 \|\n\nFrom `.*measure q`, on")
        self.assertRegex(self.page.path.read_text(), r"(?s)^Before\n.*After\n$")

    def test_measures_again_only_for_a_new_tool_or_afresh(self) -> None:
        first = self.calls("p")
        self.assertEqual(self.calls("p"), [])
        self.assertEqual(self.calls("p", afresh=True), first)
        (self.folder / "tool").write_text("second")
        self.assertEqual(self.calls("p"), first)

    def test_a_failure_keeps_its_table_and_is_tried_again(self) -> None:
        self.calls("fails", "q")
        self.assertEqual(self.page.read("a"), "old")
        self.assertIn("| q | 1 |", self.page.read("b"))
        self.assertEqual(self.calls("fails", "q"), ["fails--build-only", "fails"])

    def test_a_block_without_its_end_is_left_alone(self) -> None:
        broken = PAGE.replace(END, "", 1)
        self.page.path.write_text(broken)
        self.assertEqual(self.calls("p"), [])
        with self.assertRaisesRegex(BenchmarkError, "lacks '<!-- figures: a -->'"):
            self.page.write({"b": "new", "a": "new"})
        self.assertEqual(self.page.path.read_text(), broken)

    def test_lays_out_what_compare_measured(self) -> None:
        program = shlex.quote(str(self.describe()))
        line = f"benchmarks/compare {program} -v stock,stock-again -m size"
        command = Command(line, ("tool",), output=".")
        programs = partial(corpus_tables.by_program, {"S": ("size", "stock-again")})
        variants = partial(corpus_tables.by_variant, "Build", {"S": "size"})
        self.publish(
            [self.section("a", command, programs), self.section("b", command, variants)]
        )
        self.assertIn("| collatz | 1.000 |\n| Geometric mean |", self.page.read("a"))
        self.assertIn("other link orders | 1.000 |", self.page.read("b"))

    def test_plots_speed_against_size(self) -> None:
        program = shlex.quote(str(self.describe()))
        line = f"benchmarks/compare {program} -v stock,O3 -m time,size --orders 2"
        lines = {"Levels": [("stock", "second"), ("O3", "third")]}
        pictures = {"curve.svg": partial(curve.svg, lines)}
        command = Command(f"{line} --repeats 1", ("tool",), output=".")
        self.publish([Section("a", (0, 0), command, self.page, {}, pictures)])
        picture = (self.folder / "curve.svg").read_text()
        self.assertRegex(picture, "(?s)>second<.*>third<.*>Levels<")

    def test_refuses_a_mean_that_lacks_a_program(self) -> None:
        (self.folder / "results.json").write_text(json.dumps({"skipped": ["lua"]}))
        with self.assertRaisesRegex(BenchmarkError, "skipped lua"):
            corpus_tables.by_variant("Build", {}, Output("", self.folder))

    def test_counts_verdicts(self) -> None:
        text = "csmith: 1200 passed, 0 failed, 3 skipped\n"
        table = printed_tables.verdicts(Output(text, self.folder))
        self.assertIn("| `csmith` | 1,200 | 0 | 3 |", table)
