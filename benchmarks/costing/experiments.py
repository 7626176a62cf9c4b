"""What benchmarks/pipelines can measure. Each builds all it needs, then times."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy.stats import gmean

from harness import builds, code, markdown, timing
from harness.costed import Costed
from harness.recording import record
from harness.subject import Subject
from harness.timing import Plan
from harness.variants import VARIANTS

from . import accuracy

# `layline tune` costs these many builds besides its budget.
_FIXED_BUILDS = 4


@dataclass(frozen=True)
class Trial:
    """The builds to time, and how to make a table of their mean run times."""

    subjects: timing.Rows
    table: Callable[[np.ndarray], list[list[str]]]

    def run(self, plan: Plan) -> str:
        seconds = np.array(timing.mean_run_times(self.subjects, plan))
        return markdown.table(self.table(seconds))


def cost_model(programs: list[Costed]) -> Trial:
    profiled, estimated = (builds.costs(programs, each) for each in (True, False))
    return Trial(
        builds.subjects(programs),
        lambda seconds: accuracy.table(profiled, estimated, seconds),
    )


def _gain(speed: float) -> str:
    return f"{speed - 1:+.1%}"


def _variant(program: Costed, name: str) -> Subject:
    return Subject(program.recording, VARIANTS[name], program.tools)


def _size(subject: Subject) -> int:
    return code.size(subject.binary(), subject.objects(), subject.recording.target)


def tuning(programs: list[Costed]) -> Trial:
    """Tunes on each program's script `tuning`, and times its workload."""
    recipes = [each.tune() for each in programs]
    subjects = [
        [
            _variant(program, "stock"),
            _variant(program, "layline"),
            recipe.subject(program.recording, program.tools),
        ]
        for program, recipe in zip(programs, recipes)
    ]

    def table(seconds: np.ndarray) -> list[list[str]]:
        sizes = np.array([[_size(each) for each in row] for row in subjects])
        figures = np.column_stack(
            [seconds[:, [1, 0]] / seconds[:, 2:], sizes[:, 2] / sizes[:, 0]]
        )

        def cells(row: np.ndarray) -> list[str]:
            return [_gain(row[0]), _gain(row[1]), f"{row[2]:.3f}"]

        gains = ["Over Layline's default", "Over stock", "Code size"]
        rows = [["Program", "Pick", "Lines", "Seconds", *gains]]
        for program, recipe, row in zip(programs, recipes, figures):
            lines = len(recipe.list.read_text().splitlines())
            search = [recipe.pick, str(lines), f"{recipe.seconds:.0f}"]
            rows.append([program.name, *search, *cells(row)])
        return [*rows, ["Geometric mean", "", "", "", *cells(gmean(figures))]]

    return Trial(subjects, table)


def releases(programs: list[Costed], release: str) -> Trial:
    """Builds each program's version in another Debian with the same recipe."""

    def of_release(program: Costed) -> Costed:
        own = program.recording.program
        package = f"{own.package}/{release}"
        other = replace(own, name=f"{own.name}-{release}", package=package)
        return Costed(record(other), program.tools)

    pairs = [(each, of_release(each)) for each in programs]

    def table(seconds: np.ndarray) -> list[list[str]]:
        speeds = (seconds[:, 0] / seconds[:, 1]).reshape(-1, 2)
        rows = [["Program", "Tuned on", "Gain", "Used on", "Gain there", "Stale"]]
        for (own, other), (here, there) in zip(pairs, speeds):
            cells = [own.version, _gain(here), other.version, _gain(there)]
            rows.append([own.name, *cells, other.stale_entries(own.tune())])
        here, there = map(_gain, gmean(speeds))
        return [*rows, ["Geometric mean", "", here, "", there, ""]]

    subjects = [
        [_variant(each, "layline"), pair[0].tune().subject(each.recording, each.tools)]
        for pair in pairs
        for each in pair
    ]
    return Trial(subjects, table)


def choosing(programs: list[Costed], candidates: int, plan: Plan) -> Trial:
    """Compares ranking the candidates by cost with building and running each."""
    budget = f"--budget={candidates - _FIXED_BUILDS}"
    tuned = [each.tune(budget, f"--profile={each.profile()}") for each in programs]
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
    """Measures F = (run time)^r x (compile time), with sequences over without.

    The list is the one that `layline tune` has saved.
    """
    rows = [
        [
            each.subject("-O3"),
            each.subject("-O3", "-layline-sequences"),
            each.subject(
                "-O3", "-layline-sequences", f"-layline-list={each.tune().list}"
            ),
        ]
        for each in programs
    ]

    def table(run: np.ndarray) -> list[list[str]]:
        compile = [timing.compile_times(row, plan.cpu) for row in rows]
        # By program, then run or compile time, then build.
        times = np.stack([run, compile], axis=1)
        named = {program.name: each for program, each in zip(programs, times)}
        named["Geometric mean"] = gmean(times)
        titles = ["Run time", "Compile time", "F"]
        result = [["Program", *titles, *(f"{each}, list" for each in titles)]]
        for name, each in named.items():
            cells = [
                f"{figure:.3f}"
                for running, compiling in (each[:, 1:] / each[:, :1]).T
                for figure in (running, compiling, running**r * compiling)
            ]
            result.append([name, *cells])
        return result

    return Trial(rows, table)
