"""Learns the heat of a call. See include/layline/Estimate/Frequency/CallHeat.h."""

import json
import struct
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from harness import probe, process, recording
from harness.corpus import Program
from harness.tools import Tools

from . import forest, programs

# As in lib/Estimate/Frequency/CallHeat.cpp.
FORMAT_VERSION = 2
EVEN_HEAT = 8

# Bitcode for ThinLTO has been through LLVM's inliner, and not yet through ours.
OPTIONS = ("-flto=thin", "-mllvm", "-layline-lto")

SETTINGS = forest.Settings(trees=200, rate=0.05, min_leaf=3)


@dataclass(frozen=True)
class Calls:
    """The calls of one program. Sizes are in instructions."""

    signature: int
    is_category: np.ndarray
    program_size: int
    features: np.ndarray
    heat: np.ndarray
    runs: np.ndarray  # As estimated, for each run of the caller.
    callee_size: np.ndarray  # Zero if the file has no body for it.


def collect(program: Program, compilers: Tools, tool: Path) -> Calls:
    def read(unit: probe.UnitProfile) -> dict:
        command = [str(tool), "calls", str(unit.bitcode), f"--counts={unit.counts}"]
        return json.loads(process.run(command).output)

    flags = [*programs.compile_flags(compilers), *OPTIONS]
    profiles = probe.profile(recording.record(program), flags, tool)
    return of_units(process.in_parallel(read, profiles))


def of_units(units: list[dict]) -> Calls:
    """Of the copies of a function, the linker keeps one, and only that runs."""
    copies = [function for unit in units for function in unit["functions"]]
    copies.sort(key=lambda function: function["executed"])
    kept = {each["symbol"] or at: each for at, each in enumerate(copies)}.values()
    size = sum(each["size"] for each in kept)
    average = sum(each["executed"] for each in kept) / size
    calls = [call for each in kept for call in each["calls"]]

    def column(name: str) -> np.ndarray:
        return np.array([call[name] for call in calls])

    types = units[0]["types"]
    return Calls(
        units[0]["signature"],
        np.array(types) == "TypeKind",
        size,
        column("features").astype(np.uint8).reshape(-1, len(types)),
        column("count") / average,
        column("runs"),
        column("size"),
    )


def fit(programs: list[Calls]) -> np.ndarray:
    heat = np.concatenate([each.heat for each in programs])
    # This keeps the few hottest calls from being all the data.
    share = heat / (heat + EVEN_HEAT)
    # A larger program has more to teach, but not in proportion.
    weight = np.concatenate(
        [np.full(len(p.heat), max(p.program_size, 3000) ** -0.5) for p in programs]
    )
    rows = np.concatenate([each.features for each in programs])
    start = round(float(share.mean()), 3)
    return forest.fit(rows, programs[0].is_category, share, weight, SETTINGS, start)


def file(trees: np.ndarray, signature: int) -> bytes:
    return struct.pack("<IQI", FORMAT_VERSION, signature, len(trees)) + trees.tobytes()


def removed(programs: list[Calls], guesses: list[np.ndarray], growth: float) -> float:
    """The share of direct calls that inlining would remove, for a mean growth.

    Calls are taken by their guessed heat over the callee's size, down to one
    price for all programs. Both figures are means over the programs.
    """
    value, cost, gain = [], [], []
    for each, guess in zip(programs, guesses):
        direct = each.callee_size > 0
        if total := each.heat[direct].sum():
            value.append(guess[direct] / each.callee_size[direct])
            cost.append(each.callee_size[direct] / each.program_size)
            gain.append(each.heat[direct] / total)
    order = np.argsort(-np.concatenate(value), kind="stable")
    taken = order[np.cumsum(np.concatenate(cost)[order]) <= growth * len(cost)]
    return np.concatenate(gain)[taken].sum() / len(gain)
