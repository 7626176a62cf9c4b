"""What can be measured: for each, what it needs built and how it is taken."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from harness import code, probe, process, timing
from harness.subject import Subject
from harness.timing import Plan
from harness.variants import Profile

from . import jumps
from .tables import Kind, Metric

# The samples of one program, by column.
Rows = dict[Metric, dict[str, list[float]]]

_RUN_TIME = Metric("time", "Speed-up", Kind.SPEED_UP, "s")
_COUNTS = (
    Metric("jumps", "Jumps taken", Kind.RATIO),
    Metric("calls", "Calls executed", Kind.RATIO),
    Metric("instructions", "Instructions executed", Kind.RATIO),
)
_SIZE = Metric("size", "Code size", Kind.RATIO, "bytes")
_COMPILE_TIME = Metric("compile-time", "Compile time", Kind.RATIO, "s")
_MISSES = Metric("misses", "Branches that go against the estimate", Kind.SHARE)
_BACK_END_TIMER = "Machine code generation"
_PASS_TIMERS = {
    Metric(f"{name}-share", f"{title} over back-end time", Kind.SHARE): timer
    for name, title, timer in (
        ("llvm", "LLVM's placement", "Branch Probability Basic Block Placement"),
        ("placement", "Layline's placement", "layline-place"),
        ("estimation", "Layline's estimation", "layline-estimate"),
    )
}


@dataclass(frozen=True)
class Measure:
    """`prepare` does all that can be cached, so `take` needs the machine briefly."""

    summary: str
    prepare: Callable[[Subject, Plan], object]
    take: Callable[[Sequence[Subject], Plan], Rows]
    applies: Callable[[Subject], bool] = lambda subject: True
    tools: tuple[str, ...] = ()  # The properties of Tools that it uses.


def _row(
    subjects: Sequence[Subject], values: Sequence[float]
) -> dict[str, list[float]]:
    return {each.variant.name: [value] for each, value in zip(subjects, values)}


def _run_time(subjects: Sequence[Subject], plan: Plan) -> Rows:
    names = [each.variant.name for each in subjects]
    return {_RUN_TIME: dict(zip(names, timing.run_times(subjects, plan)))}


def _count(subject: Subject) -> jumps.Counts:
    counter = subject.tools.jump_counter
    return jumps.count(subject.recording, subject.binary(), subject.objects(), counter)


def _jumps(subjects: Sequence[Subject], plan: Plan) -> Rows:
    columns = zip(*process.in_parallel(_count, subjects))
    return {metric: _row(subjects, each) for metric, each in zip(_COUNTS, columns)}


def _size(subjects: Sequence[Subject], plan: Plan) -> Rows:
    target = subjects[0].recording.target
    sizes = [code.size(each.binary(), each.objects(), target) for each in subjects]
    return {_SIZE: _row(subjects, sizes)}


def _compile_time(subjects: Sequence[Subject], plan: Plan) -> Rows:
    return {_COMPILE_TIME: _row(subjects, timing.compile_times(subjects, plan.cpu))}


def _share(subjects: Sequence[Subject], plan: Plan) -> Rows:
    reports = timing.pass_times(subjects, plan.cpu)
    return {
        metric: {
            each.variant.name: [report[timer] / max(report[_BACK_END_TIMER], 1)]
            for each, report in zip(subjects, reports)
            if timer in report
        }
        for metric, timer in _PASS_TIMERS.items()
    }


def _misses(subjects: Sequence[Subject], plan: Plan) -> Rows:
    recording, tools = subjects[0].recording, subjects[0].tools
    rates = probe.miss_rates(recording, tools.plugin, tools.probe)
    return {_MISSES: {estimator: [rate] for estimator, rate in rates.items()}}


def _is_one_compile(subject: Subject) -> bool:
    return subject.variant.profile in (Profile.NONE, Profile.PGO)


MEASURES = {
    "time": Measure(
        "Run time, over many link orders",
        timing.prepare,
        _run_time,
        lambda subject: subject.recording.target.native,
    ),
    "jumps": Measure(
        "Jumps taken, calls and instructions, counted under qemu",
        lambda subject, plan: subject.binary(),
        _jumps,
        tools=("jump_counter",),
    ),
    "size": Measure("Bytes of code", lambda subject, plan: subject.binary(), _size),
    "misses": Measure(
        "The miss rate of each estimator",
        lambda each, plan: probe.default_profile(
            each.recording, each.tools.plugin, each.tools.probe
        ),
        _misses,
        tools=("plugin", "probe"),
    ),
    "compile-time": Measure(
        "CPU time of the compiler",
        lambda subject, plan: subject.flags(),
        _compile_time,
        _is_one_compile,
    ),
    "share": Measure(
        "Placement's and estimation's share of back-end time",
        lambda subject, plan: subject.flags(),
        _share,
        lambda each: _is_one_compile(each) and each.variant.compiler == "clang",
    ),
}
