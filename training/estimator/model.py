"""Fits the whole model, applies it, and writes its file."""

import struct
from dataclasses import dataclass

import numpy as np

from . import forest, words
from .examples import STAGES, Examples, Schema

# As in lib/Estimate/Model/Model.cpp.
FORMAT_VERSION = 1
EARLY_COLUMN = 256

WORD_FOLDS = 4


@dataclass(frozen=True)
class Settings:
    # An example counts as its executions to this power. At 1, a few hot loops
    # would be all the data; at 0, start-up code would be.
    heat: float = 0.5
    # The share of examples whose early evidence is hidden, as it is under llc.
    bare: float = 0.15
    # Lighter examples are sampled, to save time.
    max_rows: int = 120_000
    branches: forest.Settings = forest.Settings(trees=240, rate=0.08, min_leaf=6)
    cases: forest.Settings = forest.Settings(trees=60, rate=0.15, min_leaf=10)
    # Features that the model is not shown, to measure what they are worth.
    without: tuple[str, ...] = ()


@dataclass(frozen=True)
class Model:
    branches: np.ndarray
    cases: np.ndarray
    tables: list[words.WordTable]  # One for each stage.

    def probability(self, examples: Examples) -> np.ndarray:
        rows = _rows(examples, _word_scores(self.tables, examples))
        result = np.empty(len(rows))
        two_way = examples.is_two_way
        result[two_way] = forest.probability(self.branches, rows[two_way])
        result[~two_way] = forest.probability(self.cases, rows[~two_way])
        return result

    def file(self, schema: Schema) -> bytes:
        sizes = [len(self.branches), len(self.cases)]
        sizes += [len(table.keys) for table in self.tables]
        parts = [struct.pack("<IQ4I", FORMAT_VERSION, schema.signature, *sizes)]
        parts += [self.branches.tobytes(), self.cases.tobytes()]
        for table in self.tables:
            parts += [struct.pack("<Ih", *row) for row in zip(table.keys, table.logits)]
        return b"".join(parts)


def fit(examples: Examples, settings: Settings) -> Model:
    random = np.random.default_rng(0)
    weight = _weights(examples, settings)

    # The trees must see words as weak as they are in a program never met.
    scores = np.empty((len(examples), len(STAGES)))
    for fold in range(WORD_FOLDS):
        held = np.unique(examples.program, return_inverse=True)[1] % WORD_FOLDS == fold
        tables = _fit_words(examples[~held], weight[~held])
        scores[held] = _word_scores(tables, examples[held])

    rows = _rows(examples, scores)
    bare = random.random(len(rows)) < settings.bare
    rows[bare, EARLY_COLUMN:] = 0
    rows[bare, examples.schema.column("Context.EarlyWordScore")] = 128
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
        _fit_words(examples, weight),
    )


def _weights(examples: Examples, settings: Settings) -> np.ndarray:
    weight = examples.records["total"] ** settings.heat
    # Few selects become jumps.
    weight[examples.where("Context.Kind", "Select")] /= 4
    # A larger program has more to teach, but not in proportion.
    sizes = np.bincount(examples.program)[examples.program]
    return examples.within_program(weight) * np.sqrt(sizes)


def _fit_words(examples: Examples, weight: np.ndarray) -> list[words.WordTable]:
    two_way = examples.is_two_way
    return [words.fit(examples[two_way], stage, weight[two_way]) for stage in STAGES]


def _word_scores(tables: list[words.WordTable], examples: Examples) -> np.ndarray:
    records = examples.records
    return np.column_stack(
        [table.score(records[stage]["words"]) for table, stage in zip(tables, STAGES)]
    )


def _rows(examples: Examples, word_scores: np.ndarray) -> np.ndarray:
    rows = np.zeros((len(examples), 2 * EARLY_COLUMN), np.uint8)
    for start, stage in zip((0, EARLY_COLUMN), STAGES):
        values = examples.records[stage]["values"]
        rows[:, start : start + values.shape[1]] = values
    first = examples.schema.column("Context.LateWordScore")
    rows[:, first : first + len(STAGES)] = word_scores
    return rows


def _columns(schema: Schema, names: tuple[str, ...]) -> np.ndarray:
    """A mask of the named features' columns; "early" names a whole stage."""
    stage = np.zeros(EARLY_COLUMN, bool)
    for index, feature in enumerate(schema.features):
        stage[index] = feature["name"] in names
    return np.concatenate([stage, stage | ("early" in names)])
