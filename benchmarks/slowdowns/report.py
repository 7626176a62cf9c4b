"""Presents the results as Markdown and as JSON."""

import dataclasses
import statistics

from harness import markdown

from .results import BASELINE, CONTROL, LIMITS, Results

_JSON_VERSION = 1


def text(results: Results) -> str:
    """The summary comes last, where a terminal still shows it."""
    return f"{_cases(results)}\n{_summary(results)}"


def document(results: Results, setup: dict[str, object]) -> dict[str, object]:
    def summary(variant: str) -> dict[str, object]:
        figures = results.summary(variant)
        over = {f"{limit:.2f}": names for limit, names in figures.over.items()}
        return dataclasses.asdict(figures) | {"over": over}

    return {
        "version": _JSON_VERSION,
        **setup,
        "summary": {variant: summary(variant) for variant in results.variants},
        "cases": [
            {
                **dataclasses.asdict(case),
                "ratios": {v: results.ratio(case, v) for v in results.variants},
                "nanoseconds": times,
            }
            for case, times in results.times.items()
        ],
    }


def _cases(results: Results) -> str:
    rows = [["Case", f"{BASELINE.name}, ns", *results.variants]]
    tested = [name for name in results.variants if name != CONTROL.name]
    for case in results.worst_first(tested):
        stock = statistics.geometric_mean(results.times[case][BASELINE.name])
        ratios = [f"{results.ratio(case, name):.3f}" for name in results.variants]
        rows.append([str(case), f"{stock:,.1f}", *ratios])
    return markdown.table(rows, padded=True)


def _summary(results: Results) -> str:
    limits = [f"Kernels over {limit:.2f}" for limit in LIMITS]
    rows = [["Variant", "Geometric mean", *limits, "Worst case"]]
    for variant in results.variants:
        summary = results.summary(variant)
        counts = [
            f"{len(summary.over[limit])} of {len(results.kernels)}" for limit in LIMITS
        ]
        worst = f"{summary.worst_case}: {summary.worst:.3f}"
        rows.append([variant, f"{summary.mean:.3f}", *counts, worst])
    return markdown.table(rows, padded=True)
