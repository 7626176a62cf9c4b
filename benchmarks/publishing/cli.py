"""The command line of benchmarks/figures."""

import argparse
import sys
from collections.abc import Sequence

from harness import command_line, files
from harness.errors import BenchmarkError, Problems, exit_status
from harness.paths import ROOT
from harness.tools import Tools

from . import headline, picture
from .measurement import Measurement
from .sections import SECTIONS, Section

_PICTURE = "picture"
_PICTURE_FILE = "docs/report.png"
_NAMES = [*(section.name for section in SECTIONS), _PICTURE]


def main() -> int:
    options = _parser().parse_args()
    return exit_status(lambda: _list() if options.list else _regenerate(options))


def publish(
    sections: Sequence[Section], tools: Tools, afresh: bool, build_only: bool
) -> Problems:
    """Builds for all the sections, then measures each and rewrites its blocks."""
    problems = Problems()
    measurements = [Measurement(section.command, tools) for section in sections]
    # All at once, so that a run without --afresh can finish an interrupted one.
    for measurement in measurements if afresh else []:
        measurement.forget()

    built = []
    for section, measurement in zip(sections, measurements):
        with problems.noted(section.name):
            print(f"Preparing {section.name}", file=sys.stderr)
            for name in section.blocks:
                section.page.read(name)  # A missing marker fails before any timing.
            measurement.build()
            built.append((section, measurement))

    for section, measurement in [] if build_only else built:
        with problems.noted(section.name):
            print(f"Measuring {section.name}", file=sys.stderr)
            output = measurement.take()
            for name, draw in section.pictures.items():
                files.replace(section.page.path.with_name(name), draw(output))
            section.page.write(
                {
                    name: f"{render(output)}\n{measurement.caption}"
                    for name, render in section.blocks.items()
                }
            )
    return problems


def _regenerate(options: argparse.Namespace) -> bool:
    names = options.sections or _NAMES
    if unknown := [name for name in names if name not in _NAMES]:
        raise BenchmarkError(f"no section is called '{unknown[0]}'; try --list")
    tools = Tools(options.build_dir)
    chosen = [section for section in SECTIONS if section.name in names]
    try:
        problems = publish(chosen, tools, options.afresh, options.build_only)
    finally:
        # Also after an interruption, for the sections that were finished.
        if not options.build_only:
            headline.update()
    if _PICTURE in names and not options.build_only:
        with problems.noted(_PICTURE):
            files.replace(ROOT / _PICTURE_FILE, picture.draw(tools))
    # Again, since later sections have pushed the first mention off the screen.
    for problem in problems.skipped + problems.failed:
        print(f"not regenerated: {problem.splitlines()[0]}", file=sys.stderr)
    return not (problems.skipped or problems.failed)


def _list() -> bool:
    print("Rough minutes on two cores, to build with a new plugin and to measure:\n")
    rows = [(each.name, each.minutes, each.command.line) for each in SECTIONS]
    for name, (build, measure), what in [*rows, (_PICTURE, (0, 0), _PICTURE_FILE)]:
        print(f"{name:14}{build:2} +{measure:2}  {what}")
    return True


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="figures",
        description="Regenerates the measured tables and the picture in the docs. "
        "See docs/benchmarking.md.",
    )
    add = parser.add_argument
    add("sections", nargs="*", metavar="SECTION", help="default: all")
    add("--list", action="store_true", help="list the sections, and what they cost")
    add("--build-only", action="store_true", help="build, and time nothing")
    add("--afresh", action="store_true", help="ignore the results of earlier runs")
    command_line.add_building(parser)
    return parser
