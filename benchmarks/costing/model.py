"""Fits the weights of the cost model, and measures how well it predicts."""

import itertools
import statistics
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import optimize, stats

from .command import Costed

LEVELS = ("-O0", "-O1", "-O2", "-O3")

# By program and level.
Costs = list[list[dict[str, Any]]]


def costs(programs: Sequence[Costed], profiled: bool) -> Costs:
    return [[each.cost([level], profiled) for level in LEVELS] for each in programs]


# Nanoseconds that a processor of today needs for one of each term. Terms rise
# and fall together, so the data alone would give several no weight at all.
_EXPECTED = {
    "instructions": 0.05,
    "cycles": 0.03,
    "branches": 5,
    "memory": 0.02,
    "external": 0.4,
    "cache": 1,
    "jumps": 0.15,
    "data": 20,
}


def fit_terms(counts: np.ndarray, nanoseconds: np.ndarray) -> np.ndarray:
    """Weights for counts by program, level and term.

    They minimise errors of the logarithm, so that every program counts alike.
    Errors between builds of one program count more, as tuning rests on those.
    """
    within, pull = 3, 0.2
    expected = np.array(list(_EXPECTED.values()))

    def errors(shifts: np.ndarray) -> np.ndarray:
        logs = np.log(counts @ (expected * np.exp(shifts)) / nanoseconds)
        relative = logs - logs.mean(axis=1, keepdims=True)
        return np.concatenate([logs.ravel(), within * relative.ravel(), pull * shifts])

    start = np.zeros(len(expected))
    best = optimize.least_squares(errors, start, loss="soft_l1", f_scale=0.3)
    return np.asarray(expected * np.exp(best.x))


def fit(profiled: Costs, seconds: np.ndarray) -> dict[str, Any]:
    """The content of weights.json."""
    names = list(_EXPECTED)
    counts = np.array([[[c["terms"][n] for n in names] for c in r] for r in profiled])
    weights = fit_terms(counts, seconds * 1e9)

    # A few calls measure page faults and dynamic linking, and little else.
    min_calls = 1000
    ticks = defaultdict(list)
    for row in profiled:
        for callee in row[LEVELS.index("-O2")]["external"]:
            if callee["measured"] and callee["calls"] >= min_calls:
                ticks[callee["symbol"]].append(callee["ticks"] / callee["calls"])
    usual = {name: round(statistics.median(each)) for name, each in ticks.items()}
    return {
        "nanoseconds": {name: round(w, 5) for name, w in zip(names, weights.tolist())},
        "calls": dict(sorted(usual.items())),
        "otherCalls": round(statistics.median(usual.values() or [0])),
    }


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


def accuracy(profiled: Costs, estimated: Costs, seconds: np.ndarray) -> str:
    lines = [
        "| Predictor | Pearson | Without -O0 | Pairs right | Without -O0 "
        "| And 2% apart |",
        "|---|--:|--:|--:|--:|--:|",
    ]
    views = ((0, 0.0), (1, 0.0), (1, 0.02))
    for basis, table in ("profiled", profiled), ("estimated", estimated):
        for title, read in (
            ("Cost", lambda cost: cost["nanoseconds"]),
            ("Instructions", lambda cost: cost["terms"]["instructions"]),
        ):
            guess = np.array([list(map(read, row)) for row in table])
            cells = [
                f"{stats.pearsonr(guess[:, i:].ravel(), seconds[:, i:].ravel())[0]:.3f}"
                for i in (0, 1)
            ] + [
                f"{ranked_right(guess[:, i:], seconds[:, i:], apart)[0]:.0%}"
                for i, apart in views
            ]
            lines.append(f"| {title}, {basis} | {' | '.join(cells)} |")
    pairs = [ranked_right(seconds[:, i:], seconds[:, i:], gap)[1] for i, gap in views]
    lines.append(f"| Chance | 0 | 0 | {' | '.join(f'50% of {n}' for n in pairs)} |")
    return "\n".join(lines)
