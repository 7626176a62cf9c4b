"""Measures the estimator on programs that it was not trained on."""

from dataclasses import dataclass

import numpy as np

from harness import process

from . import model
from .examples import BRANCH, Examples


@dataclass(frozen=True)
class Quality:
    """Means over programs, of shares of the executions that were left to guess."""

    missed: float  # Branches that go against the prediction.
    branch_error: float  # The Brier score, which rewards calibration too.
    case_hits: float  # Switches and indirect branches that go the likeliest way.


def held_out(
    examples: Examples, settings: model.Settings, fold: np.ndarray
) -> np.ndarray:
    """The model's probability for each example, when trained on the other folds."""
    result = np.empty(len(examples))

    def predict(number: int) -> None:
        held = fold == number
        result[held] = model.fit(examples[~held], settings).probability(examples[held])

    process.in_parallel(predict, np.unique(fold))
    return result


def within_rules(examples: Examples, probability: np.ndarray) -> np.ndarray:
    """Applies the rules' ceilings to two-way choices, as the plugin does."""
    ceilings = np.array([1] + [rule["ceiling"] for rule in examples.schema.rules])
    ceiling = np.where(examples.is_two_way, ceilings[examples.late("Rule")], 1)
    no_is_rare = examples.late("Rule", 1) == 1
    return np.where(
        no_is_rare,
        np.maximum(probability, 1 - ceiling),
        np.minimum(probability, ceiling),
    )


def quality(examples: Examples, probability: np.ndarray) -> Quality:
    is_branch = examples.late("Choice") == BRANCH
    branches, guess = examples[is_branch], probability[is_branch]
    share = branches.share

    cases, odds = examples[~examples.is_two_way], probability[~examples.is_two_way]
    choice = np.cumsum(cases.records["way"] == 0)
    order = np.lexsort((-odds, choice))
    likeliest = cases[order[np.flatnonzero(cases.records["way"] == 0)]]
    return Quality(
        _mean(branches, np.where(guess > 0.5, 1 - share, share)),
        _mean(branches, share * (1 - guess) ** 2 + (1 - share) * guess**2),
        _mean(likeliest, likeliest.share),
    )


def rule_table(examples: Examples) -> str:
    """A branch counts as the square root of its share of its program's work."""
    examples = examples[examples.is_two_way]
    weight = np.sqrt(examples.within_program(examples.records["total"].astype(float)))
    right = np.where(examples.late("Rule", 1), examples.share, 1 - examples.share)
    lines = ["| Rule | Programs | Branches | Hit rate |", "|---|--:|--:|--:|"]
    for number, rule in enumerate(examples.schema.rules, 1):
        fired = examples.late("Rule") == number
        rate = np.average(right[fired], weights=weight[fired]) if any(fired) else np.nan
        programs = len(set(examples.program[fired]))
        lines.append(f"| `{rule['name']}` | {programs} | {sum(fired)} | {rate:.1%} |")
    return "\n".join(lines)


def _mean(examples: Examples, values: np.ndarray) -> float:
    """By executions within a program, then over programs."""
    weight = examples.within_program(examples.records["total"].astype(float))
    return float(np.average(values, weights=weight))
