"""What is measured for the docs, and the blocks that show it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from harness.paths import ROOT
from harness.tools import COMMAND, JUMP_COUNTER, PLUGIN, PROBE, SOLVER_BENCHMARK

from . import printed_tables, solver_tables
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


def _result(
    name: str, minutes: tuple[int, int], command: Command, render: Render
) -> Section:
    """A section with one table, in results.md."""
    return Section(name, minutes, command, RESULTS, {name: render})


def _compare(arguments: str, *needs: str) -> Command:
    line = f"benchmarks/compare {arguments}"
    return Command(line, (PLUGIN, *needs), output=".")


def _pipelines(arguments: str) -> Command:
    return Command(f"benchmarks/pipelines {arguments}", (PLUGIN, COMMAND))


def _of_layline(columns: Mapping[str, str]) -> Render:
    """A row for each program, and a column for each of these metrics."""
    of_layline = {title: (metric, "layline") for title, metric in columns.items()}
    return partial(by_program, of_layline)


# The four programs that compile fastest, for tables that need many builds.
_QUICK = "bzip2 expat jsoncpp lua"
_TIME = {"Speed-up": "time"}
_JUMPS = {"Jumps": "jumps"}
_COUNTS = _JUMPS | {"Calls": "calls", "Instructions": "instructions"}
_SIZE = {"Code size": "size"}

SECTIONS = [
    _result(
        "run-time",
        (7, 12),
        _compare("-v stock,stock-again,layline -m time,size"),
        partial(
            by_program,
            {
                "Stock again": ("time", "stock-again"),
                "Layline": ("time", "layline"),
                "Code size": ("size", "layline"),
            },
        ),
    ),
    _result(
        "settings",
        (14, 0),
        _compare("-v stock,growth-0,layline-O3 -m size"),
        partial(by_variant, "Build", _SIZE),
    ),
    _result(
        "kernels",
        (2, 3),
        Command("benchmarks/time-kernels", output="kernels.json"),
        printed_tables.last,
    ),
    _result(
        "compile-time",
        (0, 3),
        _compare(
            "bzip2 expat hunspell jsoncpp lame lua sqlite -v stock,layline "
            "-m compile-time"
        ),
        _of_layline({"Compile time": "compile-time"}),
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
    _result(
        "sparc",
        (1, 1),
        _compare(
            "bzip2 expat lua -t sparc -v stock,layline -m jumps,size", JUMP_COUNTER
        ),
        _of_layline(_COUNTS | _SIZE),
    ),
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
        "cost-model",
        (2, 1),
        _pipelines(f"accuracy {_QUICK} --orders 4 --repeats 1"),
        printed_tables.last,
    ),
    _result(
        "tuning", (2, 1), _pipelines(f"tune {_QUICK} --repeats 1"), printed_tables.last
    ),
    _result(
        "sequences",
        (0, 1),
        _pipelines(f"sequences {_QUICK} --repeats 1"),
        printed_tables.last,
    ),
    _result(
        "correctness",
        (0, 0),
        Command("test/scale/verify --recall", builds=False, cached=False),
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
