"""Lays out the JSON of the solver's benchmark. docs/solver.md explains its counters."""

import json
import re
from typing import Any

from harness import markdown

from .measurement import Output

Run = dict[str, Any]

_SOLVERS = {
    "programs/llvm": "LLVM",
    "programs/layline": "Layline",
    "effort/low": "`Low` effort",
    "effort/high": "`High` effort",
}
_FAMILIES = {
    "diamonds": "A chain of diamonds",
    "switch": "One huge switch",
    "loops": "One deep loop nest",
    "irreducible": "Irreducible",
    "structured": "Nested statements",
}


def solvers(output: Output) -> str:
    runs = _runs(output)
    titles = _SOLVERS | {f"K/{k}": f"K = {k}" for k in _numbers(r"K/(\d+)", runs)}
    rows = [["Solver", "Time", "Speed", "Score", "Worst", "Higher", "Lower", "Gap"]]
    for name, title in titles.items():
        run = runs[name]
        scores = [_score(run), f"{run['worst']:.3f}"]
        shares = [f"{run[each]:.2f}%" for each in ("higher%", "lower%", "gap%")]
        rows.append([title, _time(run), _speed(run), *scores, *shares])
    functions, blocks = _counts(runs["programs/llvm"])
    note = f"There are {functions:,} functions, with {blocks:,} blocks in all."
    return f"{note}\n\n{markdown.table(rows)}"


def sizes(output: Output) -> str:
    runs = _runs(output)
    starts = _numbers(r"blocks-from-(\d+)/llvm", runs)
    ends = [*(f"–{start - 1}" for start in starts[1:]), " or more"]
    rows = [["Blocks", "Functions", "LLVM", "Layline", "Speed", "Score", "Lower"]]
    for start, end in zip(starts, ends):
        llvm, own = (runs[f"blocks-from-{start}/{by}"] for by in ("llvm", "layline"))
        times = [_time(llvm), _time(own), _speed(own)]
        scores = [_score(own), f"{own['lower%']:.1f}%"]
        rows.append([f"{start}{end}", f"{_counts(llvm)[0]:,}", *times, *scores])
    return markdown.table(rows)


def synthetic(output: Output) -> str:
    runs = _runs(output)
    compared = ["Speed, 5,000 blocks", "Score, 5,000 blocks"]
    rows = [["Family", *compared, "100,000 blocks", "1,000,000 blocks", "Growth"]]
    for name, title in _FAMILIES.items():
        own = runs[f"synthetic/{name}/layline"]
        large, huge = (runs[f"scaling/{name}/{size}"] for size in (10**5, 10**6))
        scaling = [_time(large), _time(huge), f"{huge['growth']:.1f}×"]
        rows.append([title, _speed(own), _score(own), *scaling])
    peak = max(run.get("peakMiB", 0) for run in runs.values())
    note = f"The whole process peaks at {peak:.0f} MiB, the input included."
    return f"{markdown.table(rows)}\n{note}\n"


def _runs(output: Output) -> dict[str, Run]:
    return {run["name"]: run for run in json.loads(output.text)["benchmarks"]}


def _numbers(pattern: str, runs: dict[str, Run]) -> list[int]:
    """What the pattern's group matches in the names of the runs."""
    return [int(found[1]) for name in runs if (found := re.fullmatch(pattern, name))]


def _counts(run: Run) -> list[int]:
    """The functions and the blocks, which the label of LLVM's run gives."""
    return [int(each) for each in re.findall(r"\d+", run["label"])]


def _time(run: Run) -> str:
    milliseconds = run["cpu_time"]
    return f"{milliseconds:,.{1 if milliseconds < 10 else 0}f} ms"


def _speed(run: Run) -> str:
    return f"{run.get('speedup', 1):.1f}×"


def _score(run: Run) -> str:
    return f"{run['score']:.5f}"
