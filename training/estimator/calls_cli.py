"""The command line of training/train-calls."""

import argparse

import numpy as np

from harness import markdown
from harness.errors import exit_status
from harness.paths import ROOT

from . import calls, forest, programs
from .calls import Calls

GROWTHS = (0.05, 0.1, 0.2, 0.4)


def main() -> int:
    options = programs.parser(
        "Trains the model of a call's heat. See docs/inlining.md.",
        ROOT / "lib/Estimate/Frequency/calls.bin",
    ).parse_args()
    return exit_status(lambda: _train(options))


def _train(options: argparse.Namespace) -> bool:
    found = programs.collect(options, programs.with_workloads(options), calls.collect)
    data = list(found.values())
    print(f"{sum(len(each.heat) for each in data)} calls from {len(data)} programs")
    if options.validate:
        print(_validate(data, programs.folds(found)))
    else:
        content = calls.file(calls.fit(data), data[0].signature)
        programs.write_model(options.output, content)
    return True


def _validate(data: list[Calls], folds: np.ndarray) -> str:
    models = [
        calls.fit([each for each, fold in zip(data, folds) if fold != left_out])
        for left_out in range(programs.FOLDS)
    ]
    rankings = {
        "The callee's size alone": [np.ones(len(each.heat)) for each in data],
        "Runs for each run of the caller": [each.runs for each in data],
        "The model": [
            forest.odds(models[fold], each.features) for each, fold in zip(data, folds)
        ],
        "True counts": [each.heat for each in data],
    }
    rows = [
        [name, *(f"{calls.removed(data, guesses, growth):.0%}" for growth in GROWTHS)]
        for name, guesses in rankings.items()
    ]
    return markdown.table([["Ranked by", *(f"{g:.0%}" for g in GROWTHS)], *rows])
