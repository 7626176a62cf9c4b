"""The command line of training/train-sequences."""

import argparse
import json
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from tqdm import tqdm

from harness import markdown
from harness.costed import Costed
from harness.paths import ROOT

from . import boxes, command, sequences
from .boxes import Functions, Trained

_FOLDS = 4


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
    traits, parts = zip(*measured)

    def train(on: Sequence[Functions]) -> Trained:
        pooled = sequences.without_gains(sequences.pool(on))
        return boxes.train(pooled, options.q, options.boxes, options.min_gain)

    default, found = train(parts)
    choices = {
        name: np.full(sum(len(each.run) for each in parts), index)
        for index, name in enumerate(table["sequences"])
    }
    choices["The boxes"] = np.concatenate(
        [boxes.choose(default, found, each.traits) for each in parts]
    )
    choices["Boxes trained on other programs"] = _held_out(parts, train)
    print(_comparison(parts, choices), end="")
    return sequences.with_boxes(table, traits[0], default, found)


def _held_out(
    parts: Sequence[Functions], train: Callable[[Sequence[Functions]], Trained]
) -> np.ndarray:
    """The sequence of each function, by boxes that have not seen its program."""
    folds = min(_FOLDS, len(parts))
    trained = [
        train([p for i, p in enumerate(parts) if i % folds != fold] or parts)
        for fold in range(folds)
    ]
    return np.concatenate(
        [boxes.choose(*trained[i % folds], p.traits) for i, p in enumerate(parts)]
    )


def _comparison(parts: Sequence[Functions], choices: dict[str, np.ndarray]) -> str:
    """Each way to choose, against giving every function the first sequence."""
    functions = sequences.pool(parts)
    base = functions.value(np.zeros(len(functions.run), dtype=int))
    rows = [["Sequence", "Run", "Compile", "F"]]
    for name, choice in choices.items():
        run, compile = (each.sum() for each in functions.costs(choice))
        figures = (
            run / len(parts),
            (compile + functions.fixed_compile) / len(parts),
            np.exp(functions.value(choice) - base),
        )
        rows.append([name, *(f"{each:.3f}" for each in figures)])
    return f"{len(functions.run)} functions\n\n{markdown.table(rows)}"
