"""The command line of benchmarks/compare."""

import argparse
import sys
from collections.abc import Callable, Collection
from pathlib import Path

from harness import command_line, corpus, variants
from harness.corpus import Program
from harness.errors import BenchmarkError, Problems, exit_status
from harness.toolchain import TARGETS, Target
from harness.tools import Tools

from . import check, report
from .experiment import Experiment
from .measures import MEASURES


def main() -> int:
    options = _parser().parse_args()

    def work() -> bool:
        if options.list:
            _list()
            return True
        return not (_check(options) if options.check else _compare(options)).failed

    return exit_status(work)


def _compare(options: argparse.Namespace) -> Problems:
    experiment = Experiment(
        _pairs(options),
        variants.with_defined(variants.select(options.variants), options.define),
        [MEASURES[name] for name in options.measures],
        command_line.plan(options),
        Tools(options.build_dir),
    )
    experiment.require_tools()
    if options.build_only:
        experiment.build()
        return experiment.problems
    folder = options.output or options.build_dir / "results"
    folder.mkdir(parents=True, exist_ok=True)
    tables = experiment.measure(experiment.build())
    if not tables:
        raise BenchmarkError("nothing could be measured")
    print(report.write(experiment, tables, folder), end="")
    print(f"\nWrote results.md, .json and .svg in {folder}", file=sys.stderr)
    return experiment.problems


def _check(options: argparse.Namespace) -> Problems:
    problems = Problems()
    for program, target in _pairs(options):
        what = f"{program.name} ({target.name})"
        with problems.noted(what):
            line = check.check(program, target, options.level, options.test)
            print(f"{what}: {line}", flush=True)
    return problems


def _pairs(options: argparse.Namespace) -> list[tuple[Program, Target]]:
    programs = corpus.select(options.programs)
    pairs = [
        (program, TARGETS[target])
        for target in options.targets
        for program in programs
        if target in program.targets
    ]
    if not pairs:
        raise BenchmarkError(f"none of these supports {', '.join(options.targets)}")
    return pairs


def _list() -> None:
    for name in corpus.SETS:
        print(f"Programs in {name}:")
        for program in corpus.load_set(name):
            targets = ",".join(program.targets)
            print(f"  {program.name:20}{targets:20}{' '.join(program.tags)}".rstrip())
    for name, group in variants.GROUPS.items():
        print(f"Variants in {name}:")
        for variant in group:
            print(f"  {variant.name:20}{variant.summary}")
    print("Measures:")
    for name, measure in MEASURES.items():
        print(f"  {name:20}{measure.summary}")


def _some_of(known: Collection[str]) -> Callable[[str], list[str]]:
    def parse(text: str) -> list[str]:
        words = list(known) if text == "all" else text.split(",")
        for word in words:
            if word not in known:
                message = f"'{word}' is not one of {', '.join(known)}, all"
                raise argparse.ArgumentTypeError(message)
        return list(dict.fromkeys(words))

    return parse


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="compare",
        description="Compares ways to compile programs. See docs/benchmarking.md.",
    )
    _add_selection(parser.add_argument_group("what to compare").add_argument)
    command_line.add_timing(
        parser.add_argument_group("how to time").add_argument, repeats=3
    )
    _add_modes(parser.add_argument_group("instead of comparing").add_argument)
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="DIR",
        help="where results go (default: results in the build directory)",
    )
    command_line.add_building(parser)
    return parser


def _add_selection(add: Callable[..., object]) -> None:
    add(
        "programs",
        nargs="*",
        default=["evaluation"],
        help="names, tags, sets or TOML files (default: evaluation)",
    )
    add(
        "-v",
        "--variants",
        type=lambda text: text.split(","),
        default="main",
        metavar="A,B",
        help="variants, groups or all; the first is the baseline (default: main)",
    )
    command_line.add_define(add)
    for short, name, known, default in (
        ("-m", "--measures", list(MEASURES), "time,jumps,size"),
        ("-t", "--targets", list(TARGETS), "x86-64"),
    ):
        text = f"{', '.join(known)} or all (default: {default})"
        add(
            short, name, type=_some_of(known), default=default, metavar="A,B", help=text
        )


def _add_modes(add: Callable[..., object]) -> None:
    add("--list", action="store_true", help="list programs, variants and measures")
    add("--build-only", action="store_true", help="build all that the measures need")
    add("--check", action="store_true", help="fetch, build and run each program once")
    add("--test", action="store_true", help="with --check: run its own tests too")
    add("-O", dest="level", choices="0123", default="2", help="with --check: the level")
