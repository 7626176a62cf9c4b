"""Measures how well the cost model predicts run times."""

import itertools
import statistics

import numpy as np
from scipy import stats

from harness.levels import Costs


def ranked_right(
    predicted: np.ndarray, seconds: np.ndarray, apart: float
) -> tuple[float, int]:
    """Of the pairs of builds of one program whose times differ by more than
    `apart`: the share that `predicted` orders rightly, and their number."""
    marks = [
        (1 + np.sign(guess[a] - guess[b]) * np.sign(times[a] - times[b])) / 2
        for guess, times in zip(predicted, seconds)
        for a, b in itertools.combinations(range(len(times)), 2)
        if abs(np.log(times[a] / times[b])) > apart
    ]
    return statistics.fmean(marks or [np.nan]), len(marks)


def table(profiled: Costs, estimated: Costs, seconds: np.ndarray) -> list[list[str]]:
    """The rows that score each predictor against run times by program and level."""
    correlations = ["Pearson", "Without -O0"]
    rankings = ["Pairs right", "Without -O0", "And 2% apart"]
    rows = [["Predictor", *correlations, *rankings]]
    # For each ranking, the first level that counts and how far apart a pair must be.
    views = ((0, 0.0), (1, 0.0), (1, 0.02))
    for basis, costs in ("profiled", profiled), ("estimated", estimated):
        for title, read in (
            ("Cost", lambda cost: cost["nanoseconds"]),
            ("Instructions", lambda cost: cost["terms"]["instructions"]),
        ):
            guess = np.array([list(map(read, row)) for row in costs])
            cells = [
                f"{stats.pearsonr(guess[:, i:].ravel(), seconds[:, i:].ravel())[0]:.3f}"
                for i in (0, 1)
            ] + [
                f"{ranked_right(guess[:, i:], seconds[:, i:], apart)[0]:.0%}"
                for i, apart in views
            ]
            rows.append([f"{title}, {basis}", *cells])
    pairs = [ranked_right(seconds[:, i:], seconds[:, i:], gap)[1] for i, gap in views]
    return [*rows, ["Chance", "0", "0", *(f"50% of {count}" for count in pairs)]]
