"""A weight for each word, by logistic regression."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from .examples import Examples

# As in lib/Estimate/Model/Model.cpp and include/layline/Estimate/Features/Features.h.
LOGIT_SCALE = 2048
PLACE_SHIFT = 30

# A word of fewer programs is one author's, and says nothing about another's.
MIN_PROGRAMS = 3
REGULARISATION = 0.15


@dataclass(frozen=True)
class WordTable:
    keys: np.ndarray  # Sorted.
    logits: np.ndarray

    def score(self, words: np.ndarray) -> np.ndarray:
        """The WordScore feature, exactly as the plugin computes it."""
        total = _occurrences(self.keys, words) @ self.logits
        return np.clip(128 + np.trunc(total / (LOGIT_SCALE // 8)), 0, 255)


def fit(examples: Examples, stage: str, weight: np.ndarray) -> WordTable:
    """Places come in opposite pairs, which share one weight with opposite signs."""
    words = examples.records[stage]["words"]
    unsigned = words & ~np.uint32(1 << PLACE_SHIFT)
    rows, slots = np.nonzero(words)
    seen = np.unique(
        unsigned[rows, slots].astype(np.int64) << 16 | examples.program[rows]
    )
    stems, programs = np.unique(seen >> 16, return_counts=True)
    stems = stems[programs >= MIN_PROGRAMS].astype(np.uint32)
    opposites = stems | np.uint32(1 << PLACE_SHIFT)

    matrix = _occurrences(stems, words) - _occurrences(opposites, words)
    used = matrix.getnnz(axis=1) > 0
    matrix, share, weight = matrix[used], examples.share[used], weight[used]
    model = LogisticRegression(C=REGULARISATION, solver="liblinear", random_state=0)
    model.fit(
        sparse.vstack([matrix, matrix]),
        np.repeat([1, 0], len(share)),
        np.concatenate([share * weight, (1 - share) * weight]) / weight.mean(),
    )

    logits = np.round(model.coef_[0] * LOGIT_SCALE).astype(np.int64)
    keys = np.concatenate([stems, opposites])
    order = np.argsort(keys)
    return WordTable(keys[order], np.concatenate([logits, -logits])[order])


def _occurrences(keys: np.ndarray, words: np.ndarray) -> sparse.csr_matrix:
    """Which of the sorted keys each row of words holds."""
    rows, slots = np.nonzero(words)
    present = words[rows, slots]
    columns = np.minimum(np.searchsorted(keys, present), len(keys) - 1)
    known = keys[columns] == present
    ones = np.ones(known.sum())
    shape = (len(words), len(keys))
    return sparse.csr_matrix((ones, (rows[known], columns[known])), shape)
