"""Measures how well the cost model predicts run times."""

import itertools
import statistics

import numpy as np

from harness.builds import Costs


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
    """The rows that score each predictor against run times by program and build."""
    gaps = (0.0, 0.02, 0.05)
    rows = [["Predictor", "All pairs", "2% apart", "5% apart"]]
    for basis, costs in ("profiled", profiled), ("estimated", estimated):
        for title, read in (
            ("Cost", lambda cost: cost["cost"]),
            ("Instructions", lambda cost: cost["terms"]["instructions"]),
        ):
            guess = np.array([list(map(read, row)) for row in costs])
            cells = [f"{ranked_right(guess, seconds, gap)[0]:.0%}" for gap in gaps]
            rows.append([f"{title}, {basis}", *cells])
    pairs = [ranked_right(seconds, seconds, gap)[1] for gap in gaps]
    return [*rows, ["Chance", *(f"50% of {count}" for count in pairs)]]
