"""Measures each function under each sequence, and makes a table of boxes."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from harness import build, cache, process
from harness.costed import Costed
from harness.recording import Unit

from . import boxes
from .boxes import Functions

Table = dict[str, Any]

# The events of -ftime-trace that hold all the work on one function.
_SPANS = ("OptFunction", "PassManager<Function>")


def _flags(table: Table, name: str) -> list[str]:
    """The flags that give every function the sequence `name`."""
    only = {name: table["sequences"][name]}
    text = json.dumps({"version": 1, "sequences": only, "default": name})
    folder = cache.entry("files/table", text, lambda to: (to / "t").write_text(text))
    return ["-O3", f"-layline-sequences={folder}/t"]


def _trace(program: Costed, flags: list[str]) -> dict[str, Any]:
    """The traits and compile time of each function. The total time is under ""."""
    extra = ["-ftime-trace", "-ftime-trace-granularity=0", "-Rpass-analysis=layline"]
    all_flags = program.subject(*flags).flags() + extra + ["-fno-caret-diagnostics"]

    def make(folder: Path) -> None:
        def compile_one(unit: Unit) -> tuple[str, Counter[str]]:
            output = folder / f"{unit.name}.o"
            done = build.compile_unit(program.recording, unit, all_flags, output)
            trace = output.with_suffix(".json")
            times: Counter[str] = Counter()
            for event in json.loads(trace.read_bytes())["traceEvents"]:
                if event["name"] in _SPANS and "args" in event:
                    times[event["args"]["detail"]] += event["dur"]
                elif event["name"] == "ExecuteCompiler":
                    times[""] += event["dur"]
            trace.unlink()
            output.unlink()
            return done.errors.decode(errors="replace"), times

        results = process.in_parallel(compile_one, program.recording.units)
        remarks = "".join(text for text, _ in results)
        traits = {
            symbol: {name: float(v) for name, v in re.findall(r"(\S+)=([\d.]+)", rest)}
            for symbol, rest in re.findall(r"sequence \S+ for (\S+):(.*)", remarks)
        }
        times: Counter[str] = sum((each for _, each in results), Counter())
        (folder / "json").write_text(json.dumps({"traits": traits, "times": times}))

    key = (program.recording.units, all_flags)
    folder = cache.entry(program.recording.cache_name("trace"), key, make)
    return dict(json.loads((folder / "json").read_text()))


def measure(program: Costed, table: Table, r: float) -> tuple[list[str], Functions]:
    """The names of the traits, and the functions of a program. Both its totals
    are 1 under the first sequence, so that programs count alike."""
    flags = [_flags(table, name) for name in table["sequences"]]
    traces = [_trace(program, each) for each in flags]
    traits = traces[0]["traits"]
    run: list[Counter[str]] = [Counter() for _ in flags]
    for own, each in zip(run, flags):
        for function in program.cost(each, profiled=True)["functions"]:
            own[function["symbol"]] += function["cost"]

    def shares(columns: Sequence[Mapping[str, float]], total: float) -> np.ndarray:
        return np.array([[c.get(s, 0) for c in columns] for s in traits]) / total

    times = [each["times"] for each in traces]
    compile = shares(times, times[0][""])
    return list(next(iter(traits.values()))), Functions(
        np.array([list(each.values()) for each in traits.values()]),
        shares(run, run[0].total()),
        compile,
        1 - compile[:, 0].sum(),
        r,
    )


def pool(parts: Sequence[Functions]) -> Functions:
    return Functions(
        np.concatenate([each.traits for each in parts]),
        np.concatenate([each.run for each in parts]),
        np.concatenate([each.compile for each in parts]),
        sum(each.fixed_compile for each in parts),
        parts[0].r,
    )


def without_gains(functions: Functions) -> Functions:
    """Makes no sequence faster than the first, which runs every pass.

    Such a gain mostly means that the function was inlined, and its time moved.
    """
    return replace(functions, run=np.maximum(functions.run, functions.run[:, :1]))


def with_boxes(
    table: Table, traits: list[str], default: int, found: list[boxes.Box]
) -> Table:
    names = list(table["sequences"])

    def corner(bounds: np.ndarray) -> dict[str, float]:
        return {t: round(b, 5) for t, b in zip(traits, bounds) if np.isfinite(b)}

    return table | {
        "default": names[default],
        "boxes": [
            {"sequence": names[b.sequence], "from": corner(b.low), "to": corner(b.high)}
            for b in found
        ],
    }
