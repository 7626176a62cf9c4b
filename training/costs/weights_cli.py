"""The command line of training/train-costs."""

import argparse
from pathlib import Path

import numpy as np

from harness import builds, command_line, timing
from harness.costed import Costed
from harness.paths import ROOT

from . import command, weights


def main() -> int:
    parser = argparse.ArgumentParser(
        description="Fits the weights of the cost model. See docs/cost.md."
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default=ROOT / "lib/Tuning/Cost/weights.json",
        help="the weights to write (default: those that are built in)",
    )
    command_line.add_timing(parser.add_argument, repeats=2)
    return command.run(parser, _train)


def _train(programs: list[Costed], options: argparse.Namespace) -> object:
    costs = builds.costs(programs, profiled=True)
    plan = command_line.plan(options)
    seconds = timing.mean_run_times(builds.subjects(programs), plan)
    return weights.fit(costs, np.array(seconds))
