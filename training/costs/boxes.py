"""Finds boxes in the space of traits, and the sequence for each.

This is the method of Chetverina, Stepanov and Neiman-zade. It minimises
F = (total run time)^r x (total compile time).
"""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Functions:
    """One row for each function. The costs have a column for each sequence."""

    traits: np.ndarray
    run: np.ndarray
    compile: np.ndarray
    fixed_compile: float  # What no sequence changes, such as parsing.
    r: float

    def log_f(self, run: np.ndarray, compile: np.ndarray) -> np.ndarray:
        return np.asarray(self.r * np.log(run) + np.log(compile + self.fixed_compile))

    def costs(self, choice: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        rows = np.arange(len(choice))
        return self.run[rows, choice], self.compile[rows, choice]

    def value(self, choice: np.ndarray) -> float:
        run, compile = self.costs(choice)
        return float(self.log_f(run.sum(), compile.sum()))

    def changes(self, choice: np.ndarray) -> np.ndarray:
        """How log F changes if one function alone gets another sequence."""
        run, compile = self.costs(choice)
        return self.log_f(
            self.run + (run.sum() - run)[:, None],
            self.compile + (compile.sum() - compile)[:, None],
        ) - self.value(choice)


@dataclass(frozen=True)
class Box:
    sequence: int
    low: np.ndarray
    high: np.ndarray

    def holds(self, traits: np.ndarray) -> np.ndarray:
        return np.asarray(((self.low <= traits) & (traits <= self.high)).all(axis=1))


# The default sequence, and the boxes that overrule it.
Trained = tuple[int, list[Box]]


def choose(default: int, boxes: list[Box], traits: np.ndarray) -> np.ndarray:
    choice = np.full(len(traits), default)
    for box in boxes:
        choice[box.holds(traits)] = box.sequence
    return choice


def descend(functions: Functions) -> np.ndarray:
    """The best sequence for each function, by coordinate descent."""
    choice = np.zeros(len(functions.run), dtype=int)
    run, compile = (each.sum() for each in functions.costs(choice))
    changed = True
    while changed:
        changed = False
        for i, (own_run, own_compile) in enumerate(
            zip(functions.run, functions.compile)
        ):
            runs = run - own_run[choice[i]] + own_run
            compiles = compile - own_compile[choice[i]] + own_compile
            values = functions.log_f(runs, compiles)
            if values.min() < values[choice[i]] - 1e-12:
                choice[i] = values.argmin()
                run, compile, changed = runs[choice[i]], compiles[choice[i]], True
    return choice


def _grow(
    traits: np.ndarray, seed: int, sequence: int, changes: np.ndarray, q: int
) -> Box:
    """Moves one face of a box around `seed` at a time, while F falls."""
    count = traits.shape[1]
    box = Box(sequence, np.full(count, -np.inf), np.full(count, np.inf))
    best = changes.sum()
    while True:
        move = None
        for trait in range(count):
            for face, sign in (box.low, -1), (box.high, 1):
                before, face[trait] = face[trait], sign * np.inf
                inside = box.holds(traits)
                face[trait] = before
                values = sign * traits[inside, trait]
                order = np.argsort(values, kind="stable")
                values, sums = values[order], np.cumsum(changes[inside][order])
                allowed = np.append(values[1:] > values[:-1], True)
                allowed &= values >= sign * traits[seed, trait]
                allowed[: q - 1] = False
                at = int(np.where(allowed, sums, np.inf).argmin())
                if allowed[at] and sums[at] < best - 1e-12:
                    # Halfway, so that rounding puts no function on the wrong side.
                    bound = np.append(values, np.inf)[at : at + 2].mean()
                    best, move = sums[at], (face, trait, sign * bound)
        if move is None:
            return box
        move[0][move[1]] = move[2]


def train(functions: Functions, q: int, max_boxes: int, min_gain: float) -> Trained:
    """Adds boxes of at least `q` functions, while each lowers log F by `min_gain`."""
    count, sequences = functions.run.shape
    default = min(range(sequences), key=lambda s: functions.value(np.full(count, s)))
    ideal = descend(functions)
    errors = functions.changes(ideal)
    seeds_tried = 24
    boxes: list[Box] = []
    while len(boxes) < max_boxes and count >= q:
        choice = choose(default, boxes, functions.traits)
        changes = functions.changes(choice)
        worst = np.argsort(-errors[np.arange(count), choice], kind="stable")
        best = min(
            (
                _grow(functions.traits, i, int(ideal[i]), changes[:, ideal[i]], q)
                for i in worst[:seeds_tried]
            ),
            key=lambda box: functions.value(
                np.where(box.holds(functions.traits), box.sequence, choice)
            ),
        )
        after = functions.value(choose(default, [*boxes, best], functions.traits))
        if functions.value(choice) - after < min_gain:
            break
        boxes.append(best)
    return default, boxes
