"""The command line of benchmarks/pipelines."""

import argparse

from harness import command_line, costed, timing
from harness.costed import Costed
from harness.errors import exit_status
from harness.paths import ROOT
from harness.timing import Plan
from harness.tools import Tools

from . import advice, experiments
from .experiments import Trial


def main() -> int:
    options = _parser().parse_args()

    def work() -> bool:
        programs = costed.select(options.programs, Tools(options.build_dir))
        if options.command == "advice":
            print(advice.table(programs), end="")
            return True
        plan = command_line.plan(options)
        trial = _trial(programs, options, plan)
        if options.build_only:
            timing.prepare_all(trial.subjects, plan)
        else:
            print(trial.run(plan), end="")
        return True

    return exit_status(work)


def _trial(programs: list[Costed], options: argparse.Namespace, plan: Plan) -> Trial:
    if options.command == "accuracy":
        return experiments.cost_model(programs)
    if options.command == "tune":
        return experiments.tuning(programs)
    if options.command == "releases":
        return experiments.releases(programs, options.release)
    if options.command == "choosing":
        return experiments.choosing(programs, options.candidates, plan)
    return experiments.sequences(programs, options.r, plan)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pipelines", description="See docs/pipelines.md."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def add(name: str, text: str, programs: str = "small") -> argparse.ArgumentParser:
        own = commands.add_parser(name, help=text, description=text)
        own.add_argument(
            "programs",
            nargs="*",
            default=[programs],
            help=f"names, tags, sets or TOML files (default: {programs})",
        )
        own.add_argument("--build-only", action="store_true", help="time nothing")
        command_line.add_building(own)
        command_line.add_timing(own.add_argument, repeats=2)
        return own

    add("accuracy", "Compare costs with run times")

    add("advice", "Count the jumps that the patch of layline report saves")

    add("tune", "Time what layline tune saves, on another input")

    releases = add("releases", "Time a saved recipe on another release")
    releases.add_argument("--release", default="trixie", help="of Debian")

    long = str(ROOT / "benchmarks/corpus/long.toml")
    choosing = add("choosing", "Compare choosing with running all", long)
    choosing.add_argument("--candidates", type=command_line.at_least(4), default=100)
    choosing.set_defaults(orders=1, repeats=1)

    sequences = add("sequences", "Measure F")
    sequences.add_argument("-r", type=float, default=7, help="the exponent of run time")
    return parser
