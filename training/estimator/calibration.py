"""Makes the trees as sure as they prove to be on programs that they never saw."""

from dataclasses import replace

import numpy as np
from scipy import optimize, special

from . import forest, model
from .examples import Examples

# The powers of the odds, for two-way branches and for cases.
Powers = tuple[float, float]


def measure(examples: Examples, models: list[model.Model], folds: np.ndarray) -> Powers:
    """The powers that best predict each execution, by the model that left it out.

    They are above 1, since hot branches are more biased than the warm ones that
    the trees are fitted to.
    """
    logit = np.zeros(len(examples))
    two_way = examples.is_two_way
    for number, trained in zip(np.unique(folds), models):
        left_out = folds[examples.program] == number
        for trees, kind in (trained.branches, two_way), (trained.cases, ~two_way):
            rows = model.rows_of(examples[left_out & kind])
            logit[left_out & kind] = np.log(forest.odds(trees, rows))
    is_branch = examples.where("Context.Kind", "Branch")
    return (
        best_power(examples[is_branch], logit[is_branch]),
        best_power(examples[~two_way], logit[~two_way]),
    )


def best_power(examples: Examples, logit: np.ndarray) -> float:
    """The examples are all two-way branches, or all cases."""
    weight = examples.within_program(examples.records["total"].astype(float))
    share, two_way = examples.share, examples.is_two_way.all()
    switch = np.cumsum(examples.records["part"] == 0) - 1
    if not two_way:
        weight = examples.within_program(examples.records["taken"].astype(float))

    def surprise(power: float) -> float:
        guess = special.expit(power * logit)
        if two_way:
            return -weight @ (share * np.log(guess) + (1 - share) * np.log1p(-guess))
        return -weight @ np.log(guess / np.bincount(switch, guess)[switch])

    return optimize.minimize_scalar(surprise, bounds=(0.5, 2), method="bounded").x


def apply(trained: model.Model, powers: Powers) -> model.Model:
    return replace(
        trained,
        branches=forest.raised(trained.branches, powers[0]),
        cases=forest.raised(trained.cases, powers[1]),
    )
