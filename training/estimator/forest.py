"""Boosted trees over rows of bytes, in the form that the plugin evaluates."""

import json
from dataclasses import dataclass

import numpy as np
import xgboost
from scipy import sparse

# As in lib/Estimate/Model/Forest.cpp.
LOGIT_SCALE = 2048
DEPTH = 7
LEAVES = 1 << DEPTH
NODE = np.dtype([("column", "<u2"), ("low", "u1"), ("span", "u1")])
TREE = np.dtype([("nodes", NODE, LEAVES - 1), ("leaves", "<i2", LEAVES)])

# A value that is rarer than this in the rows gets no input of its own.
MIN_ROWS = 40


@dataclass(frozen=True)
class Settings:
    trees: int
    rate: float
    min_leaf: float  # The least curvature in a leaf; the mean weight is 1.


def fit(
    rows: np.ndarray,
    is_category: np.ndarray,
    share: np.ndarray,
    weight: np.ndarray,
    settings: Settings,
    start: float = 0.5,
) -> np.ndarray:
    """`start` is the share that the first tree sets out from."""
    inputs, matrix = _inputs(rows, is_category)
    parameters = {
        "objective": "reg:logistic",
        "tree_method": "hist",
        "base_score": start,
        "max_depth": DEPTH,
        "eta": settings.rate,
        "min_child_weight": settings.min_leaf,
        "lambda": 4 * settings.min_leaf,
        "subsample": 0.5,
        "colsample_bynode": 0.25,
        # Threads would sum in an order that depends on their number.
        "nthread": 1,
        "seed": 0,
    }
    data = xgboost.DMatrix(matrix, share, weight=weight / weight.mean(), nthread=1)
    booster = xgboost.train(parameters, data, settings.trees)
    forest = np.zeros(settings.trees, TREE)
    for tree, dump in zip(forest, booster.get_dump(dump_format="json")):
        _flatten(json.loads(dump), 0, inputs, tree)
    forest[0]["leaves"] += round(np.log(start / (1 - start)) * LOGIT_SCALE)
    return forest


def odds(forest: np.ndarray, rows: np.ndarray) -> np.ndarray:
    logit = np.zeros(len(rows))
    each = np.arange(len(rows))
    for tree in forest:
        column, low, span = (tree["nodes"][name] for name in ("column", "low", "span"))
        at = np.zeros(len(rows), np.intp)
        for _ in range(DEPTH):
            at = 2 * at + 1 + (rows[each, column[at]] - low[at] <= span[at])
        logit += tree["leaves"][at - (LEAVES - 1)]
    return np.exp(logit / LOGIT_SCALE)


def raised(forest: np.ndarray, power: float) -> np.ndarray:
    """A forest whose odds are those of this one, to a power."""
    result = forest.copy()
    result["leaves"] = np.round(forest["leaves"] * power)
    return result


# A column, and the one value of it that is asked about if it is a category.
Input = tuple[int, int | None]


def _inputs(
    rows: np.ndarray, is_category: np.ndarray
) -> tuple[list[Input], sparse.csr_matrix]:
    """Most bytes are zero, and XGBoost is far quicker if those are left out."""
    inputs: list[Input] = []
    present, values = [], []
    for column, data in enumerate(np.ascontiguousarray(rows.T)):
        for value in map(int, np.unique(data)) if is_category[column] else [None]:
            where = np.flatnonzero(data if value is None else data == value)
            if value != 0 and len(where) >= MIN_ROWS:
                inputs.append((column, value))
                present.append(where)
                values.append(data[where])
    starts = np.cumsum([0, *map(len, present)])
    parts = (np.concatenate(values).astype(np.float32), np.concatenate(present), starts)
    return inputs, sparse.csc_matrix(parts, (len(rows), len(inputs))).tocsr()


def _flatten(node: dict, at: int, inputs: list[Input], tree: np.void) -> None:
    """Stores a node at its place in a complete tree."""
    if at >= LEAVES - 1:
        tree["leaves"][at - (LEAVES - 1)] = round(node["leaf"] * LOGIT_SCALE)
        return
    left = right = node
    if "leaf" not in node:
        children = {child["nodeid"]: child for child in node["children"]}
        column, value = inputs[int(node["split"].removeprefix("f"))]

        def child_for(byte: int) -> int:
            if byte == 0 or value not in (None, byte):
                return node["missing"]
            return node["yes"] if byte < node["split_condition"] else node["no"]

        # The bytes that go the other way than zero always form one range.
        others = [byte for byte in range(256) if child_for(byte) != child_for(0)]
        left = right = children[child_for(0)]
        if others:
            right = children[child_for(others[0])]
            tree["nodes"][at] = (column, others[0], others[-1] - others[0])
    _flatten(left, 2 * at + 1, inputs, tree)
    _flatten(right, 2 * at + 2, inputs, tree)
