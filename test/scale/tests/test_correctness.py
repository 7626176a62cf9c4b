"""The parts of test/scale/verify that decide what is run, and who is to blame."""

import unittest

from correctness import aliasing, differential, gcc_tests, loops, unwinding
from correctness.case import NotApplicable, Workspace
from correctness.differential import Generated
from correctness.draws import draws
from correctness.settings import Layline
from harness.errors import BenchmarkError
from harness.tests import support
from harness.toolchain import SUPPORTED_TARGETS

_RIGHT = {"first": "1", "second": "2", "end": "reached"}


class DrawTest(unittest.TestCase):
    def test_any_eighteen_cover_each_target_and_level(self) -> None:
        ways = [(draw.target, draw.level) for draw in draws(1, 40)]
        for start in range(len(ways) - 18):
            self.assertEqual(len(set(ways[start:][:18])), 3 * len(SUPPORTED_TARGETS))

    def test_seed_and_number_decide_the_program(self) -> None:
        (first, second), (reseeded,) = draws(1, 2), draws(2, 1)
        for generate in (aliasing.generate, loops.generate, unwinding.generate):
            self.assertEqual(generate(first), generate(first))
            self.assertNotEqual(generate(first), generate(second))
            self.assertNotEqual(generate(first), generate(reseeded))


class JudgeTest(unittest.TestCase):
    def judge(self, **results: differential.Results) -> None:
        differential.judge({"reference": _RIGHT, "stock": _RIGHT} | results)

    def test_wrong_result_fails(self) -> None:
        with self.assertRaisesRegex(BenchmarkError, "ours gives 3 for second, not 2"):
            self.judge(ours=_RIGHT | {"second": "3"})

    def test_crash_fails(self) -> None:
        with self.assertRaisesRegex(BenchmarkError, "ours gives nothing for second"):
            self.judge(ours={"first": "1"})

    def test_trial_that_stock_gets_wrong_is_excused(self) -> None:
        with self.assertRaises(NotApplicable):
            self.judge(stock=_RIGHT | {"first": "3"}, ours=_RIGHT | {"first": "4"})

    def test_stock_excuses_no_other_trial(self) -> None:
        wrong = _RIGHT | {"first": "3"}
        with self.assertRaisesRegex(BenchmarkError, "for second"):
            self.judge(stock=wrong, ours=wrong | {"second": "4"})

    def test_reference_must_end(self) -> None:
        with self.assertRaisesRegex(BenchmarkError, "does not end"):
            self.judge(reference={}, stock={}, ours={})


class DifferentialTest(support.TestCase):
    def check(self, driver: str, *body: str) -> None:
        """In `body`, IS_LAYLINE says whether this is Layline's build."""
        support.needs_built("lib/libLayline.so")
        test = """-DIS_LAYLINE=(QUOTE(BUILD)[0] == 'l')"""
        builds = {"layline": Layline(support.BUILD_DIR / "lib/libLayline.so", ())}
        program = Generated(driver, "c++", [body], [test])
        differential.check(program, next(draws(1, 1)), builds, Workspace(self.folder))

    def test_aliasing_driver_sees_one_store(self) -> None:
        self.check("aliasing", "*A = 1;", "return 0;")
        with self.assertRaisesRegex(BenchmarkError, "^layline gives"):
            self.check("aliasing", "*A = IS_LAYLINE;", "return 0;")

    def test_unwinding_driver_sees_a_wrong_table(self) -> None:
        self.check("unwinding", "return step(0, X) + 1;")
        spoil = 'if (IS_LAYLINE) asm volatile(".cfi_undefined rip");'
        with self.assertRaisesRegex(BenchmarkError, "^layline .* broken backtrace"):
            self.check("unwinding", spoil, "return step(0, X) + 1;")


class GccDirectiveTest(support.TestCase):
    def arguments(self, text: str) -> list[str]:
        file = self.folder / "test.c"
        file.write_text(text)
        return gcc_tests.arguments(file)[1:]

    def test_each_way_to_quote(self) -> None:
        for option in ('"-fwrapv"', "-fwrapv", '{ "-fwrapv" }'):
            text = f"/* {{ dg-options {option} }} */"
            self.assertEqual(self.arguments(text), ["-fwrapv"])

    def test_levels_and_gcc_passes_are_dropped(self) -> None:
        text = '// { dg-additional-options "-Os -fipa-pta -std=c99" }'
        self.assertEqual(self.arguments(text), ["-std=c99"])

    def test_options_for_some_targets_are_dropped(self) -> None:
        self.assertEqual(self.arguments('{ dg-options "-DA" { target a-*-* } }'), [])

    def test_additional_sources_are_beside_the_test(self) -> None:
        text = '// { dg-additional-sources "other.cc" }'
        self.assertEqual(self.arguments(text), [str(self.folder / "other.cc")])
