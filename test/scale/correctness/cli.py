"""The command line of test/scale/verify."""

import argparse
import dataclasses
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from harness import command_line, corpus, process
from harness.errors import BenchmarkError, exit_status
from harness.toolchain import llvm_tool
from harness.tools import Tools

from . import (
    aliasing,
    csmith,
    determinism,
    gcc_tests,
    huge,
    llvm_tests,
    loops,
    packages,
    suites,
    unwinding,
)
from .case import Case, unprepared
from .runner import Runner, Verdict, summary
from .settings import Settings


@dataclass(frozen=True)
class Check:
    cases: Callable[[Settings], Iterator[Case]]
    quick_limit: int | None  # None keeps it out of --quick.
    parallel: bool = True


CHECKS = {
    "llvm-tests": Check(llvm_tests.cases, 60),
    "gcc-tests": Check(gcc_tests.cases, 12),
    "csmith": Check(csmith.cases, 18),
    "aliasing": Check(aliasing.cases, 72),
    "loops": Check(loops.cases, 54),
    "unwinding": Check(unwinding.cases, 72),
    # The harness compiles each program's units in parallel.
    "suites": Check(suites.cases, 1, parallel=False),
    "determinism": Check(determinism.cases, 4),
    "packages": Check(packages.cases, None),
    # A measurement, which other work would disturb.
    "huge": Check(huge.cases, None, parallel=False),
}
_QUICK_PROGRAM = "bzip2"


def main() -> int:
    options = _parse(sys.argv[1:])

    def work() -> bool:
        counts = _verify(options)
        print(summary(counts))
        return not counts[Verdict.FAILED]

    return exit_status(work)


def _verify(options: argparse.Namespace) -> Counter[Verdict]:
    settings = Settings(
        Tools(options.build_dir),
        options.layline,
        corpus.select(options.programs.split(",")),
        options.seed,
        options.limit,
        options.repeats,
    )
    # A mistyped option is one error, not one for each case.
    llc = [str(llvm_tool("llc")), *settings.layline.llc_flags, "-filetype=null"]
    process.run(llc, what="loading the plugin with its options")

    runner = Runner(settings, options.afresh)
    total: Counter[Verdict] = Counter()
    for name in options.checks:
        check = CHECKS[name]
        limit = options.limit or (check.quick_limit if options.quick else None)
        cases = _list(check, dataclasses.replace(settings, limit=limit))
        counts = runner.run(name, cases, process.jobs() if check.parallel else 1)
        print(f"{name}: {summary(counts)}", flush=True)
        total += counts
    return total


def _list(check: Check, settings: Settings) -> list[Case]:
    cases = []
    try:
        for case in check.cases(settings):
            cases.append(case)
    except BenchmarkError as error:
        cases.append(unprepared("set-up", error))
    return cases


def _parse(words: list[str]) -> argparse.Namespace:
    parser = _parser()
    # argparse would take these for a cluster of short options.
    layline = tuple(w for w in words if w.startswith(("-layline-", "--layline-")))
    options = parser.parse_intermixed_args([w for w in words if w not in layline])
    options.layline = layline
    known = [name for name in CHECKS if CHECKS[name].quick_limit or not options.quick]
    for name in options.checks:
        if name not in known:
            parser.error(f"'{name}' is not one of {', '.join(known)}")
    options.checks = list(dict.fromkeys(options.checks or known))
    if options.programs is None:
        options.programs = _QUICK_PROGRAM if options.quick else "evaluation"
    return options


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="verify",
        description="Checks that Layline changes no behaviour. See docs/testing.md.",
        epilog="Any -layline-OPTION[=VALUE] goes to the plugin in every check.",
    )
    add = parser.add_argument
    add("checks", nargs="*", help=f"any of {', '.join(CHECKS)} (default: all)")
    add("--quick", action="store_true", help="the slice that CI runs")
    add("--afresh", action="store_true", help="ignore the results of earlier runs")
    for name, least, default, text in (
        ("--seed", 0, 1, "of samples, generated code and random layouts (default: 1)"),
        ("--limit", 1, None, "the cases to take from each source of them"),
        ("--repeats", 1, 3, "runs of each huge function; the best counts (default: 3)"),
    ):
        number = command_line.at_least(least)
        add(name, type=number, default=default, metavar="N", help=text)
    add(
        "--programs",
        metavar="A,B",
        help="names, tags, sets or TOML files (default: evaluation)",
    )
    command_line.add_building(parser)
    return parser
