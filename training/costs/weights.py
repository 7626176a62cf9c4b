"""Fits the weights of the cost model."""

import statistics
from collections import defaultdict
from typing import Any

import numpy as np
from scipy import optimize

from harness.builds import Costs

# Typical nanoseconds for one of each term, towards which the fit is pulled. The
# terms are correlated, so the data alone would give several no weight at all.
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
    """Weights for counts by program, build and term.

    They minimise errors of the logarithm, so that every program counts alike.
    Errors between builds of one program count more, as tuning rests on those.
    """
    within, pull = 3, 0.2  # The weights of those errors, and of leaving _EXPECTED.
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

    # The time of a function's first calls is mostly page faults and dynamic linking.
    min_calls = 1000
    ticks = defaultdict(list)
    for row in profiled:
        for callee in row[0]["external"]:
            if callee["measured"] and callee["calls"] >= min_calls:
                ticks[callee["symbol"]].append(callee["ticks"] / callee["calls"])
    usual = {name: round(statistics.median(each)) for name, each in ticks.items()}
    return {
        "nanoseconds": {name: round(w, 5) for name, w in zip(names, weights.tolist())},
        "calls": dict(sorted(usual.items())),
        "otherCalls": round(statistics.median(usual.values() or [0])),
    }
