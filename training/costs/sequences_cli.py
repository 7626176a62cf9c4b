"""The command line of training/train-sequences."""

import argparse
import json
from pathlib import Path

import numpy as np
from tqdm import tqdm

from harness.costed import Costed
from harness.paths import ROOT

from . import boxes, command, sequences


def main() -> int:
    parser = argparse.ArgumentParser(
        description="Trains the choice of a sequence. See docs/pipelines.md."
    )
    add = parser.add_argument
    add(
        "--table",
        dest="output",
        type=Path,
        default=ROOT / "lib/Tuning/Sequence/sequences.json",
        metavar="FILE",
        help="read and rewritten (default: the one that is built in)",
    )
    add("-q", type=int, default=2000, help="fewest functions in a box")
    add("--boxes", type=int, default=2, help="most boxes")
    add("--min-gain", type=float, default=0.01, help="of F, by a box")
    add("-r", type=float, default=7, help="the exponent of run time")
    return command.run(parser, _train)


def _train(programs: list[Costed], options: argparse.Namespace) -> object:
    table = json.loads(options.output.read_text())
    measured = [
        sequences.measure(each, table, options.r)
        for each in tqdm(programs, "Measuring", disable=None)
    ]
    parts = [each for _, each in measured]

    def train(on: list[boxes.Functions]) -> tuple[int, list[boxes.Box]]:
        pooled = sequences.without_gains(sequences.pool(on))
        return boxes.train(pooled, options.q, options.boxes, options.min_gain)

    default, found = train(parts)
    folds = min(4, len(parts))
    held_out = [
        train([p for i, p in enumerate(parts) if i % folds != fold] or parts)
        for fold in range(folds)
    ]
    functions = sequences.pool(parts)
    count = len(functions.run)
    choices = {name: np.full(count, i) for i, name in enumerate(table["sequences"])}
    choices["The boxes"] = boxes.choose(default, found, functions.traits)
    choices["Boxes trained on other programs"] = np.concatenate(
        [boxes.choose(*held_out[i % folds], p.traits) for i, p in enumerate(parts)]
    )
    base = functions.value(np.zeros(count, dtype=int))
    print(f"{count} functions\n\n| Sequence | Run | Compile | F |\n|---|--:|--:|--:|")
    for name, choice in choices.items():
        run, compile = (each.sum() for each in functions.costs(choice))
        print(
            f"| {name} | {run / len(programs):.3f} "
            f"| {(compile + functions.fixed_compile) / len(programs):.3f} "
            f"| {np.exp(functions.value(choice) - base):.3f} |"
        )
    return sequences.with_boxes(table, measured[0][0], default, found)
