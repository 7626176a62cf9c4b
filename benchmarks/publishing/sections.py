"""What is measured for the docs, and the blocks that show it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from harness.paths import ROOT
from harness.tools import COMMAND, CONFIG, JUMP_COUNTER, PLUGIN, PROBE, SOLVER_BENCHMARK

from . import curve, kernel_tables, printed_tables, solver_tables
from .corpus_tables import by_program, by_variant
from .measurement import Command, Output
from .page import Page

README = Page(ROOT / "README.md")
RESULTS = Page(ROOT / "docs/results.md")
SOLVER = Page(ROOT / "docs/solver.md")

Render = Callable[[Output], str]


@dataclass(frozen=True)
class Section:
    name: str
    # To build with a new plugin, and to measure: roughly, on two cores.
    minutes: tuple[int, int]
    command: Command
    page: Page
    blocks: Mapping[str, Render]
    # Files beside the page.
    pictures: Mapping[str, Render] = field(default_factory=dict)


def _result(
    name: str, minutes: tuple[int, int], command: Command, render: Render
) -> Section:
    """A section with one table, in results.md."""
    return Section(name, minutes, command, RESULTS, {name: render})


def _compare(arguments: str, *needs: str) -> Command:
    line = f"benchmarks/compare {arguments}"
    return Command(line, (PLUGIN, *needs), output=".")


def _pipelines(arguments: str) -> Command:
    return Command(f"benchmarks/pipelines {arguments}", (PLUGIN, COMMAND, CONFIG))


def _of_layline(columns: Mapping[str, str], variant: str = "layline") -> Render:
    """A row for each program, and a column for each of these metrics."""
    of_layline = {title: (metric, variant) for title, metric in columns.items()}
    return partial(by_program, of_layline)


# The four programs that compile fastest, for tables that need many builds.
_QUICK = "bzip2 expat jsoncpp lua"
# All but the two that take longest to build.
_MOST = "small cpython postgres"
# For tables that compile without the cache.
_SEVEN = "bzip2 expat hunspell jsoncpp lame lua sqlite"
_TIME = {"Speed-up": "time"}
_JUMPS = {"Jumps": "jumps"}
_COUNTS = _JUMPS | {"Calls": "calls", "Instructions": "instructions"}
_SIZE = {"Code size": "size"}

_CURVES = {
    "Layline, by -layline-growth": [
        ("growth-0", "0"),
        ("layline", "20"),
        ("growth-50", "50"),
    ],
    "Stock, by -inline-threshold": [
        ("stock", "225"),
        ("threshold-450", "450"),
        ("threshold-900", "900"),
    ],
    "PGO": [("pgo", "")],
}


def _link_time(kind: str) -> list[Section]:
    variants = f"-v {kind},layline-{kind}"
    return [
        _result(
            kind,
            (14, 3),
            _compare(f"{_MOST} {variants} -m time,size --repeats 1"),
            _of_layline(_TIME | _SIZE, f"layline-{kind}"),
        ),
        _result(
            f"{kind}-compile-time",
            (0, 1),
            _compare(f"{_QUICK} {variants} -m compile-time"),
            partial(by_variant, "Build", {"Compile time": "compile-time"}),
        ),
    ]


def _counted(target: str, programs: str) -> Section:
    """For a target that runs under qemu."""
    arguments = f"{programs} -t {target} -v stock,layline -m jumps,size"
    render = _of_layline(_COUNTS | _SIZE)
    return _result(target, (3, 2), _compare(arguments, JUMP_COUNTER), render)


SECTIONS = [
    Section(
        "run-time",
        (50, 10),
        _compare("-v stock,stock-again,layline -m time,size --repeats 2"),
        RESULTS,
        {
            "run-time": partial(
                by_program,
                {
                    "Stock again": ("time", "stock-again"),
                    "Layline": ("time", "layline"),
                    "Code size": ("size", "layline"),
                },
            )
        },
    ),
    _result(
        "settings",
        (14, 7),
        _compare(f"{_MOST} -v stock,growth-0,layline-O3 -m time,size --repeats 2"),
        partial(
            by_program,
            {
                "Growth 0": ("time", "growth-0"),
                "Its size": ("size", "growth-0"),
                "-O3": ("time", "layline-O3"),
                "Size at -O3": ("size", "layline-O3"),
            },
        ),
    ),
    Section(
        "growth",
        (15, 7),
        _compare(
            "small -v stock,growth-0,layline,growth-50,thresholds,pgo -m time,size "
            "--repeats 1"
        ),
        RESULTS,
        {"growth": partial(by_variant, "Build", _TIME | _SIZE)},
        {"growth.svg": partial(curve.svg, _CURVES)},
    ),
    *_link_time("lto"),
    *_link_time("thin-lto"),
    _result(
        "kernels",
        (2, 3),
        Command("benchmarks/time-kernels", output="kernels.json"),
        printed_tables.last,
    ),
    _result(
        "hot-loops",
        (1, 1),
        Command(
            "benchmarks/time-kernels divisions guarded interpreters machines records "
            f"reloads tosses -l O2 -d '{kernel_tables.HAND_FIXED}=stock -DIDEAL'",
            output=kernel_tables.FILE,
        ),
        kernel_tables.by_theme,
    ),
    _result(
        "changes",
        (0, 2),
        Command(f"benchmarks/count-changes {_SEVEN}", builds=False),
        printed_tables.last,
    ),
    _result(
        "compile-time",
        (0, 7),
        _compare(
            f"{_SEVEN} -v stock,growth-0,layline,layline-O3 -m compile-time"
        ),
        partial(
            by_program,
            {
                "Growth 0": ("compile-time", "growth-0"),
                "Layline": ("compile-time", "layline"),
                "At -O3": ("compile-time", "layline-O3"),
            },
        ),
    ),
    _result(
        "back-end",
        (0, 1),
        _compare(f"{_QUICK} -v stock,llvm-exttsp,layline -m share"),
        partial(
            by_variant,
            "Build",
            {
                "LLVM's placement": "llvm-share",
                "Layline's placement": "placement-share",
                "Layline's estimation": "estimation-share",
            },
        ),
    ),
    _result(
        "jumps",
        (0, 3),  # It shares the builds of run-time.
        _compare("-v stock,layline -m jumps", JUMP_COUNTER),
        _of_layline(_COUNTS),
    ),
    _result(
        "ia32",
        (1, 2),
        _compare(f"{_QUICK} -t ia32 -v stock,layline --repeats 2", JUMP_COUNTER),
        _of_layline(_TIME | _JUMPS | _SIZE),
    ),
    _counted("sparc", "bzip2 expat lua"),
    _counted("aarch64", _SEVEN),
    _counted("riscv64", "bzip2 expat lua"),
    _result(
        "wrong-guesses",
        (4, 0),
        _compare("small -v stock -m misses", PROBE),
        partial(by_variant, "Estimator", {"Missed": "misses"}),
    ),
    _result(
        "parts",
        (2, 3),
        _compare(
            f"{_QUICK} -v stock,layline,parts,estimator-llvm,normal --repeats 1",
            JUMP_COUNTER,
        ),
        partial(by_variant, "Build", _TIME | _JUMPS | _SIZE),
    ),
    _result(
        "other-builds",
        (2, 3),
        _compare(
            f"{_QUICK} -v stock,layline,llvm-exttsp,references,ceilings -m time "
            "--repeats 1",
            PROBE,
        ),
        partial(by_variant, "Build", _TIME),
    ),
    _result(
        "division",
        (0, 1),
        Command("benchmarks/division/measure", builds=False),
        printed_tables.last,
    ),
    _result(
        "rust",
        (0, 3),
        Command("benchmarks/rust/time-crates", builds=False),
        printed_tables.last,
    ),
    _result(
        "cost-model",
        (15, 8),
        _pipelines(f"accuracy {_SEVEN} --repeats 2"),
        printed_tables.last,
    ),
    _result(
        "advice",
        (0, 10),
        Command(
            "benchmarks/pipelines advice bzip2 expat hunspell jsoncpp lua sqlite",
            (PLUGIN, COMMAND, CONFIG, JUMP_COUNTER),
            builds=False,
        ),
        printed_tables.last,
    ),
    _result("tuning", (45, 4), _pipelines("tune --repeats 2"), printed_tables.last),
    _result(
        "releases",
        (3, 2),  # It shares the recipes of tuning, as does the next.
        _pipelines("releases expat lua sqlite --repeats 3"),
        printed_tables.last,
    ),
    _result(
        "sequences",
        (4, 7),
        _pipelines(f"sequences {_SEVEN} --repeats 2"),
        printed_tables.last,
    ),
    _result(
        "correctness",
        (0, 15),
        Command(
            "test/scale/verify llvm-tests gcc-tests csmith aliasing loops unwinding "
            f"suites determinism --limit 200 --programs {_QUICK.replace(' ', ',')}",
            builds=False,
        ),
        printed_tables.verdicts,
    ),
    Section(
        "solver",
        (1, 1),
        Command("benchmarks/solver/run --benchmark_format=json", (SOLVER_BENCHMARK,)),
        SOLVER,
        {
            "solvers": solver_tables.solvers,
            "sizes": solver_tables.sizes,
            "synthetic": solver_tables.synthetic,
        },
    ),
]
