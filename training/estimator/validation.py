"""Measures the estimator on programs that it was not trained on."""

import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from harness import process

from . import caps, model
from .examples import Examples


@dataclass(frozen=True)
class Quality:
    """Means over programs, of shares of the executions that were left to guess."""

    missed: float  # Branches that go against the prediction.
    branch_error: float  # The Brier score, which rewards calibration too.
    case_hits: float  # Switches and indirect branches that take the likeliest edge.


def fit_folds(
    examples: Examples, settings: model.Settings, folds: np.ndarray
) -> list[model.Model]:
    """For each fold of the workloads' programs, a model trained on all the rest."""

    def fit(number: int) -> model.Model:
        left_out = np.isin(examples.program, np.flatnonzero(folds == number))
        return model.fit(examples[~left_out], settings)

    return process.in_parallel(fit, np.unique(folds))


def without_caps(trained: model.Model) -> model.Model:
    return replace(trained, caps=np.ones_like(trained.caps))


def held_out(
    examples: Examples, models: list[model.Model], folds: np.ndarray, probe: Path
) -> np.ndarray:
    """The probability of each example, by the plugin's code and its fold's model."""
    result = np.empty(len(examples))
    fold = folds[examples.program]
    with tempfile.TemporaryDirectory() as folder:
        model_file, examples_file = Path(folder, "model"), Path(folder, "examples")
        for number, trained in zip(np.unique(fold), models):
            model_file.write_bytes(trained.file(examples.schema))
            examples.records[fold == number].tofile(examples_file)
            output = process.run([probe, "predict", model_file, examples_file]).output
            result[fold == number] = np.frombuffer(output, "<f8")
    return result


def quality(examples: Examples, probability: np.ndarray) -> Quality:
    is_branch = examples.where("Context.Kind", "Branch")
    branches, guess = examples[is_branch], probability[is_branch]
    share = branches.share

    cases, odds = examples[~examples.is_two_way], probability[~examples.is_two_way]
    switch = np.cumsum(cases.records["part"] == 0)
    order = np.lexsort((-odds, switch))
    likeliest = cases[order[np.flatnonzero(cases.records["part"] == 0)]]
    return Quality(
        _mean(branches, np.where(guess > 0.5, 1 - share, share)),
        _mean(branches, share * (1 - guess) ** 2 + (1 - share) * guess**2),
        _mean(likeliest, likeliest.share),
    )


def rule_table(examples: Examples) -> str:
    lines = ["| Rule | Programs | Branches | Hit rate | Cap |", "|---|--:|--:|--:|--:|"]
    for name, each in zip(examples.schema.rules, caps.measure(examples)):
        lines.append(
            f"| `{name}` | {each.programs} | {each.branches} | {each.hit_rate:.1%} "
            f"| {each.cap:.1%} |"
        )
    return "\n".join(lines)


def _mean(examples: Examples, values: np.ndarray) -> float:
    """By executions within a program, then over programs."""
    weight = examples.within_program(examples.records["total"].astype(float))
    return float(np.average(values, weights=weight))
