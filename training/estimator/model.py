"""Fits the whole model, and writes its file."""

import struct
from dataclasses import dataclass

import numpy as np

from . import caps, forest
from .examples import STAGES, Examples, Schema

# As in lib/Estimate/Model/Model.cpp.
FORMAT_VERSION = 3
EARLY_COLUMN = 256
CAP_SCALE = 65535


@dataclass(frozen=True)
class Settings:
    # An example counts as its executions to this power. At 1, a few hot loops
    # would be all the data; at 0, start-up code would be.
    heat: float = 0.5
    # The share of examples whose early evidence is hidden, as it is under llc.
    bare: float = 0.15
    # Lighter examples are sampled, to save time.
    max_rows: int = 160_000
    branches: forest.Settings = forest.Settings(trees=240, rate=0.1, min_leaf=6)
    cases: forest.Settings = forest.Settings(trees=80, rate=0.12, min_leaf=6)
    # Features that the model is not shown, to measure what they are worth.
    without: tuple[str, ...] = ()


@dataclass(frozen=True)
class Model:
    branches: np.ndarray
    cases: np.ndarray
    caps: np.ndarray  # For each rule, the most probability that the rare side keeps.

    def file(self, schema: Schema) -> bytes:
        scaled = np.ceil(self.caps * CAP_SCALE).astype("<u2")
        parts = (self.branches, self.cases, scaled)
        sizes = map(len, parts)
        header = struct.pack("<IQ3I", FORMAT_VERSION, schema.signature, *sizes)
        return header + b"".join(part.tobytes() for part in parts)


def fit(examples: Examples, settings: Settings) -> Model:
    random = np.random.default_rng(0)
    weight = _weights(examples, settings)

    rows = rows_of(examples)
    bare = random.random(len(rows)) < settings.bare
    rows[bare, EARLY_COLUMN:] = 0
    rows[:, _columns(examples.schema, settings.without)] = 0
    categories = examples.schema.of_type(*examples.schema.enums)
    is_category = _columns(examples.schema, categories)

    def grow(which: np.ndarray, shape: forest.Settings) -> np.ndarray:
        floor = weight[which].sum() / settings.max_rows
        kept = which & (random.random(len(rows)) * floor < weight)
        raised = np.maximum(weight[kept], floor)
        return forest.fit(rows[kept], is_category, examples.share[kept], raised, shape)

    return Model(
        grow(examples.is_two_way, settings.branches),
        grow(~examples.is_two_way, settings.cases),
        np.array([each.cap for each in caps.measure(examples.of_workloads)]),
    )


def _weights(examples: Examples, settings: Settings) -> np.ndarray:
    weight = examples.records["total"] ** settings.heat
    # Few selects become jumps.
    weight[examples.where("Context.Kind", "Select")] /= 4
    # A larger program has more to teach, but not in proportion.
    sizes = np.bincount(examples.program)[examples.program]
    # Nor should a wide switch count in proportion to its cases.
    branch = np.cumsum(examples.records["part"] == 0)
    parts = np.bincount(branch)[branch]
    return examples.within_program(weight) * np.sqrt(sizes / parts)


def rows_of(examples: Examples) -> np.ndarray:
    rows = np.zeros((len(examples), 2 * EARLY_COLUMN), np.uint8)
    for start, stage in zip((0, EARLY_COLUMN), STAGES):
        values = examples.records[stage]
        rows[:, start : start + values.shape[1]] = values
    return rows


def _columns(schema: Schema, names: tuple[str, ...]) -> np.ndarray:
    """A mask of the named features' columns; "early" names a whole stage."""
    stage = np.zeros(EARLY_COLUMN, bool)
    for index, feature in enumerate(schema.features):
        stage[index] = feature["name"] in names
    return np.concatenate([stage, stage | ("early" in names)])
