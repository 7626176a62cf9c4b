"""What benchmarks/pipelines can measure. Each builds all it needs, then times."""

import os
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.stats import gmean

from harness import levels, markdown, timing
from harness.costed import Costed
from harness.timing import Plan

from . import accuracy

# `layline tune` tries these, besides its budget.
_LEVELS = ("-O1", "-O2", "-O3")


@dataclass(frozen=True)
class Trial:
    """The builds to time, and how to make a table of their mean run times."""

    subjects: timing.Rows
    table: Callable[[np.ndarray], list[list[str]]]

    def run(self, plan: Plan) -> str:
        seconds = np.array(timing.mean_run_times(self.subjects, plan))
        return markdown.table(self.table(seconds))


def cost_model(programs: list[Costed]) -> Trial:
    profiled, estimated = (levels.costs(programs, each) for each in (True, False))
    return Trial(
        levels.subjects(programs),
        lambda seconds: accuracy.table(profiled, estimated, seconds),
    )


def tuning(programs: list[Costed], budget: int, profiled: bool) -> Trial:
    picks = [each.tune(budget, profiled) for each in programs]

    def table(seconds: np.ndarray) -> list[list[str]]:
        of_levels, of_pick = seconds[:, :-1], seconds[:, -1:]
        rivals = [of_levels[:, _LEVELS.index("-O2")], of_levels.min(axis=1)]
        speeds = np.column_stack(rivals) / of_pick

        def gains(pair: np.ndarray) -> list[str]:
            return [f"{speed - 1:+.1%}" for speed in pair]

        heading = ["Pick", "Dropped", "Seconds", "Over -O2", "Over the fastest level"]
        rows = [["Program", *heading]]
        for program, pick, pair in zip(programs, picks, speeds):
            search = [pick.name, str(pick.dropped), f"{pick.seconds:.0f}"]
            rows.append([program.name, *search, *gains(pair)])
        return [*rows, ["Geometric mean", "", "", "", *gains(gmean(speeds))]]

    subjects = [
        [*map(program.subject, _LEVELS), program.subject(*pick.flags)]
        for program, pick in zip(programs, picks)
    ]
    return Trial(subjects, table)


def choosing(programs: list[Costed], candidates: int, plan: Plan) -> Trial:
    """Compares ranking the candidates by cost with building and running each."""
    tuned = [each.tune(candidates - len(_LEVELS), profiled=True) for each in programs]
    subjects = [each.subject("-O2") for each in programs]

    def table(seconds: np.ndarray) -> list[list[str]]:
        rows = [["Seconds", "One run", "Profiling", "Ranking", "Running all", "Ratio"]]
        for program, pick, subject, (run,) in zip(programs, tuned, subjects, seconds):
            profiling = float(program.profile().with_name("seconds").read_text())
            (build,) = timing.compile_times([subject], plan.cpu)
            # Timed runs cannot share the machine, but builds can.
            every = candidates * (run + build / len(os.sched_getaffinity(0)))
            ratio = every / (profiling + pick.seconds)
            figures = (run, profiling, pick.seconds, every, ratio)
            rows.append([program.name, *(f"{each:.1f}" for each in figures)])
        return rows

    return Trial([[each] for each in subjects], table)


def sequences(programs: list[Costed], r: float, plan: Plan) -> Trial:
    """Measures F = (run time)^r x (compile time), with sequences over without."""
    pairs = [
        [each.subject("-O3"), each.subject("-O3", "-layline-sequences")]
        for each in programs
    ]

    def table(run: np.ndarray) -> list[list[str]]:
        compile = [timing.compile_times(pair, plan.cpu) for pair in pairs]
        # By program, then run or compile time, then without or with sequences.
        times = np.stack([run, compile], axis=1)
        named = {program.name: each for program, each in zip(programs, times)}
        named |= {"Geometric mean": gmean(times), "Totals": times.sum(axis=0)}
        rows = [["Program", "Run time", "Compile time", "F"]]
        for name, each in named.items():
            running, compiling = each[:, 1] / each[:, 0]
            figures = (running, compiling, running**r * compiling)
            rows.append([name, *(f"{figure:.3f}" for figure in figures)])
        return rows

    return Trial(pairs, table)
