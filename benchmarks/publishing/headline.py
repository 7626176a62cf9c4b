"""The README's table, copied from cells of the other pages so that they agree."""

from harness import markdown
from harness.errors import BenchmarkError

from .page import Page
from .sections import README, RESULTS, SOLVER

_LARGE = {
    "cc1": "GCC",
    "cppcheck": "Cppcheck",
    "cpython": "CPython",
    "postgres": "PostgreSQL",
}


def table() -> str:
    time = _cells(RESULTS, "run-time", "Layline")
    size = _cells(RESULTS, "run-time", "Code size")
    compiling = _cells(RESULTS, "compile-time", "Layline")
    worst = _cells(RESULTS, "kernels", "Worst case")["layline"].split()[-1]
    kernels = _cells(RESULTS, "kernels", "Kernels over 1.10")["layline"].split()[-1]
    solver = _cells(SOLVER, "solvers", "Speed")["Layline"]
    large = ", ".join(time[name].strip("*") for name in _LARGE)
    mean = "Geometric mean"
    return markdown.table(
        [
            ["", "Layline"],
            [f"Speed-up on x86-64, as a mean of {len(time) - 1} programs", time[mean]],
            ["The large ones: " + ", ".join(_LARGE.values()), large],
            ["Code size, as a multiple of stock's", size[mean]],
            ["Compile time, as a multiple of stock's", compiling[mean]],
            [f"Time of the worst of {kernels} small kernels, likewise", worst],
            ["Speed of the layout solver, as a multiple of LLVM's", solver],
        ]
    )


def update() -> None:
    README.write({"headline": table()})


def _cells(page: Page, block: str, column: str) -> dict[str, str]:
    """A column of a generated table by the names of its rows, less any intervals."""
    heading, *rows = markdown.last_table(page.read(block)) or [[]]
    if column not in heading:
        raise BenchmarkError(f"{page.path}: '{block}' has no column '{column}'")
    return {row[0]: row[heading.index(column)].partition(" [")[0] for row in rows}
