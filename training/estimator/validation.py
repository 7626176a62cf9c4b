"""Measures the estimator on programs that it was not trained on."""

from dataclasses import dataclass

import numpy as np

from harness import process

from . import model
from .examples import Examples


@dataclass(frozen=True)
class Quality:
    """Means over programs, of shares of the executions that were left to guess."""

    missed: float  # Branches that go against the prediction.
    branch_error: float  # The Brier score, which rewards calibration too.
    case_hits: float  # Switches and indirect branches that take the likeliest edge.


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
    """Applies the rules' caps to two-way branches, as the plugin does."""
    caps = np.array([1] + [rule["cap"] for rule in examples.schema.rules])
    cap = np.where(examples.is_two_way, caps[examples.late("Context.Rule")], 1)
    fail_is_rare = examples.where("Context.RareSide", "Fail")
    return np.where(
        fail_is_rare,
        np.maximum(probability, 1 - cap),
        np.minimum(probability, cap),
    )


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
    """A branch counts as the square root of its share of its program's work."""
    examples = examples[examples.is_two_way]
    weight = np.sqrt(examples.within_program(examples.records["total"].astype(float)))
    fail_is_rare = examples.where("Context.RareSide", "Fail")
    right = np.where(fail_is_rare, examples.share, 1 - examples.share)
    lines = ["| Rule | Programs | Branches | Hit rate |", "|---|--:|--:|--:|"]
    for number, rule in enumerate(examples.schema.rules, 1):
        fired = examples.late("Context.Rule") == number
        rate = np.average(right[fired], weights=weight[fired]) if any(fired) else np.nan
        programs = len(set(examples.program[fired]))
        lines.append(f"| `{rule['name']}` | {programs} | {sum(fired)} | {rate:.1%} |")
    return "\n".join(lines)


def _mean(examples: Examples, values: np.ndarray) -> float:
    """By executions within a program, then over programs."""
    weight = examples.within_program(examples.records["total"].astype(float))
    return float(np.average(values, weights=weight))
