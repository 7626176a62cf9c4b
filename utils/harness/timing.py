"""Times workloads and compilers, with the variants interleaved on one core."""

import contextlib
import os
import random
import re
import statistics
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from . import build, process, workload
from .subject import Subject

# For each program, the subjects to compare.
Rows = Sequence[Sequence[Subject]]


@dataclass(frozen=True)
class Plan:
    link_order: str
    orders: int
    repeats: int
    cpu: int


def run_times(subjects: Sequence[Subject], plan: Plan) -> list[list[float]]:
    """For each subject, the best time of each of its link orders."""
    binaries = [each.binaries(plan.link_order, plan.orders) for each in subjects]
    best = [[float("inf")] * plan.orders for _ in subjects]
    turns = _turns(len(subjects))
    with pinned(plan.cpu):
        for _ in range(plan.repeats):
            for order in range(plan.orders):
                for i in next(turns):
                    seconds = workload.run(subjects[i].recording, binaries[i][order])
                    best[i][order] = min(best[i][order], seconds)
    return best


def prepare(subject: Subject, plan: Plan) -> None:
    """Does all of `run_times` that can be cached."""
    subject.binaries(plan.link_order, plan.orders)
    workload.expected_output(subject.recording)


def prepare_all(rows: Rows, plan: Plan) -> None:
    for row in tqdm(rows, "Building", disable=None):
        for subject in row:
            prepare(subject, plan)


def mean_run_times(rows: Rows, plan: Plan) -> list[list[float]]:
    """Each subject's mean over its link orders. Equal subjects are timed once."""
    prepare_all(rows, plan)
    means = []
    for row in tqdm(rows, "Timing", disable=None):
        distinct = list(dict.fromkeys(row))
        times = dict(zip(distinct, run_times(distinct, plan)))
        means.append([statistics.geometric_mean(times[each]) for each in row])
    return means


def compile_times(subjects: Sequence[Subject], cpu: int) -> list[float]:
    """For each subject, the CPU seconds of its units, and of any LTO link."""
    runs = _compile_in_turns(subjects, [], cpu)
    for subject, own in zip(subjects, runs):
        if subject.variant.is_lto:
            bitcode, flags = subject.compiled(), subject.link_flags()
            with pinned(cpu), tempfile.TemporaryDirectory() as folder:
                output = Path(folder, "binary")
                own.append(build.link_once(subject.recording, bitcode, flags, output))
    return [sum(step.seconds for step in each) for each in runs]


def pass_times(subjects: Sequence[Subject], cpu: int) -> list[Counter[str]]:
    """For each subject, the microseconds of every timer in -ftime-report."""
    runs = _compile_in_turns(subjects, ["-ftime-report"], cpu)
    reports = (b"".join(unit.errors for unit in each) for each in runs)
    return [parse_time_report(report.decode(errors="replace")) for report in reports]


def parse_time_report(report: str) -> Counter[str]:
    """Sums the User+System column, which is the last but one, in microseconds."""
    share = r" \( *[\d.]+%\) +"
    row = rf"([\d.]+){share}[\d.]+{share}([A-Za-z].*?)(?: #\d+)?$"
    times: Counter[str] = Counter()
    for seconds, name in re.findall(row, report, re.MULTILINE):
        times[name] += round(float(seconds) * 1e6)
    return times


def _compile_in_turns(
    subjects: Sequence[Subject], extra_flags: list[str], cpu: int
) -> list[list[process.Finished]]:
    flags = [each.flags() + extra_flags for each in subjects]
    runs: list[list[process.Finished]] = [[] for _ in subjects]
    recording = subjects[0].recording
    with pinned(cpu), tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "unit.o")
        for unit, turn in zip(recording.units, _turns(len(subjects))):
            for i in turn:
                compiler = subjects[i].variant.compiler
                runs[i].append(
                    build.compile_unit(recording, unit, flags[i], output, compiler)
                )
    return runs


def _turns(count: int) -> Iterator[list[int]]:
    """Random orders, so that no variant always runs first or behind another."""
    generator = random.Random(1)
    while True:
        yield generator.sample(range(count), count)


@contextlib.contextmanager
def pinned(cpu: int) -> Iterator[None]:
    """Keeps this thread, and the commands that it starts, on one CPU."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {cpu})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)
