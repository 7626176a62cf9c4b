"""The command line of benchmarks/compare."""

import argparse
import os
import sys
from collections.abc import Callable, Collection
from pathlib import Path

from . import check, corpus, report, variants
from .corpus import Program
from .errors import BenchmarkError, exit_status
from .experiment import Experiment, Problems
from .measures import MEASURES
from .subject import LINK_ORDERS
from .timing import Plan
from .toolchain import TARGETS, Target
from .tools import Tools


def main() -> int:
    options = _parser().parse_args()
    if options.jobs:
        os.environ["LAYLINE_JOBS"] = str(options.jobs)

    def work() -> bool:
        if options.list:
            _list()
            return True
        return not (_check(options) if options.check else _compare(options)).failed

    return exit_status(work)


def _compare(options: argparse.Namespace) -> Problems:
    chosen = variants.select(options.variants)
    chosen += map(variants.define, options.define)
    names = [variant.name for variant in chosen]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise BenchmarkError(f"two variants are called '{repeated[0]}'")
    experiment = Experiment(
        _pairs(options),
        chosen,
        [MEASURES[name] for name in options.measures],
        Plan(options.link_order, options.orders, options.repeats, options.cpu),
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


def _at_least(minimum: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if int(text) < minimum:
            raise argparse.ArgumentTypeError(f"must be at least {minimum}")
        return int(text)

    return number


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="compare",
        description="Compares ways to compile programs. See docs/benchmarking.md.",
    )
    _add_selection(parser.add_argument_group("what to compare").add_argument)
    _add_timing(parser.add_argument_group("how to time").add_argument)
    _add_modes(parser.add_argument_group("instead of comparing").add_argument)
    parser.add_argument(
        "--build-dir",
        type=Path,
        default=corpus.CORPUS.parent.parent / "build",
        metavar="DIR",
        help="Layline's build directory (default: build)",
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="DIR",
        help="where results go (default: results in the build directory)",
    )
    parser.add_argument(
        "-j", "--jobs", type=_at_least(1), metavar="N", help="default: one for each CPU"
    )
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
    add(
        "-d",
        "--define",
        action="append",
        default=[],
        metavar="'NAME=[VARIANT] FLAG...'",
        help="one more variant, made from stock or VARIANT by adding flags",
    )
    for short, name, known, default in (
        ("-m", "--measures", list(MEASURES), "time,jumps,size"),
        ("-t", "--targets", list(TARGETS), "x86-64"),
    ):
        text = f"{', '.join(known)} or all (default: {default})"
        add(
            short, name, type=_some_of(known), default=default, metavar="A,B", help=text
        )


def _add_timing(add: Callable[..., object]) -> None:
    for name, minimum, default, text in (
        ("--orders", 2, 8, "links of each variant"),
        ("--repeats", 1, 3, "runs of each link, of which the best counts"),
    ):
        text += " (default: %(default)s)"
        add(name, type=_at_least(minimum), default=default, metavar="N", help=text)
    add(
        "--link-order",
        choices=LINK_ORDERS,
        default="shuffled",
        help="how the links differ (default: shuffled)",
    )
    cpus = sorted(os.sched_getaffinity(0))
    add(
        "--cpu",
        type=int,
        choices=cpus,
        default=cpus[-1],
        metavar="N",
        help="the CPU to pin to (default: the last)",
    )


def _add_modes(add: Callable[..., object]) -> None:
    add("--list", action="store_true", help="list programs, variants and measures")
    add("--build-only", action="store_true", help="build all that the measures need")
    add("--check", action="store_true", help="fetch, build and run each program once")
    add("--test", action="store_true", help="with --check: run its own tests too")
    add("-O", dest="level", choices="0123", default="2", help="with --check: the level")
