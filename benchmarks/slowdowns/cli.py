"""The command line of benchmarks/time-kernels."""

import argparse
import itertools
import sys
from pathlib import Path

from tqdm import tqdm

from harness import command_line, files, process, timing, variants
from harness.errors import BenchmarkError, Problems, exit_status
from harness.tools import Tools
from harness.variants import Profile, Variant

from . import build, kernels, measure, placement, report
from .kernels import Kernel
from .measure import Case
from .results import BASELINE, CONTROL, Results

# For each kernel and level, the libraries of each variant.
Built = dict[tuple[Kernel, str], dict[str, list[Path]]]


def main(arguments: list[str] | None = None) -> int:
    options = _parse(arguments)
    return exit_status(lambda: _list() if options.list else _compare(options))


def _list() -> bool:
    for kernel in kernels.load():
        print(f"{kernel.theme:12}{kernel.name}")
    return True


def _compare(options: argparse.Namespace) -> bool:
    chosen = _variants(options.define)
    problems = Problems()
    built = _build(options, chosen, problems)
    driver = build.driver()
    if not options.build_only:
        file = options.output or options.build_dir / "results/kernels.json"
        file.parent.mkdir(parents=True, exist_ok=True)
        results = Results([variant.name for variant in chosen[1:]])
        _time(options, driver, built, results, problems)
        print(report.text(results), end="")
        setup = _setup(options, chosen, problems)
        files.replace_json(file, report.document(results, setup))
        print(f"\nWrote {file}", file=sys.stderr)
    # Again, since the table has pushed the first mention off the screen.
    for failure in problems.failed:
        print(f"failed: {failure.splitlines()[0]}", file=sys.stderr)
    return not problems.failed


def _variants(definitions: list[str]) -> list[Variant]:
    standard = [BASELINE, CONTROL, variants.VARIANTS["layline"]]
    chosen = variants.with_defined(standard, definitions)
    for variant in chosen:
        if variant.compiler != "clang" or variant.profile is not Profile.NONE:
            raise BenchmarkError(f"'{variant.name}' must be clang without a profile")
    return chosen


def _build(
    options: argparse.Namespace, chosen: list[Variant], problems: Problems
) -> Built:
    pairs = list(itertools.product(kernels.select(options.kernels), options.levels))
    tools = Tools(options.build_dir)
    tools.plugin  # Fails now if it is missing, and not once for every kernel.
    built: Built = {}

    def make(pair: tuple[Kernel, str]) -> None:
        kernel, level = pair
        with problems.noted(f"{kernel.name}, {level}"):
            built[pair] = {
                each.name: build.libraries(kernel, level, each, tools, options.copies)
                for each in chosen
            }
        bar.update()

    with tqdm(desc="Building", total=len(pairs), leave=False, disable=None) as bar:
        process.in_parallel(make, pairs)
    return {pair: built[pair] for pair in pairs if pair in built}


def _time(
    options: argparse.Namespace,
    driver: Path,
    built: Built,
    results: Results,
    problems: Problems,
) -> None:
    with timing.pinned(options.cpu):
        for kernel, level in tqdm(built, "Timing", leave=False, disable=None):
            libraries = built[kernel, level]
            with problems.noted(f"{kernel.name}, {level}"):
                sizes = measure.nanoseconds(driver, libraries, options.repeats)
                for size, times in sizes.items():
                    results.times[Case(kernel.name, size, level)] = times
    if not results.times:
        raise BenchmarkError("nothing could be measured")


def _setup(
    options: argparse.Namespace, chosen: list[Variant], problems: Problems
) -> dict[str, object]:
    return {
        **command_line.provenance(),
        "plan": {name: getattr(options, name) for name in ("copies", "repeats", "cpu")},
        "variants": {variant.name: list(variant.flags) for variant in chosen},
        "failed": problems.failed,
    }


def _parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = _parser()
    options = parser.parse_args(arguments)
    options.levels = list(dict.fromkeys(options.levels or build.LEVELS))
    if options.copies % len(placement.OFFSETS):
        parser.error(f"--copies must be a multiple of {len(placement.OFFSETS)}")
    return options


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="time-kernels",
        description="Times everyday kernels against stock clang. See docs/kernels.md.",
    )
    add = parser.add_argument
    add("kernels", nargs="*", help="names or themes (default: all)")
    command_line.add_define(add)
    add(
        "-l",
        "--level",
        dest="levels",
        action="append",
        choices=build.LEVELS,
        help="default: both",
    )
    for name, default, text in (
        ("--copies", 8, "placements of each variant's code"),
        ("--repeats", 10, "samples of each copy, of which the best counts"),
    ):
        text += " (default: %(default)s)"
        number = command_line.at_least(1)
        add(name, type=number, default=default, metavar="N", help=text)
    command_line.add_cpu(add)
    add("--list", action="store_true", help="list the themes and kernels")
    add("--build-only", action="store_true", help="build, and time nothing")
    add(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help="the JSON (default: results/kernels.json in the build directory)",
    )
    command_line.add_building(parser)
    return parser
