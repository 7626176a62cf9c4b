"""Runs the driver on the copies of a kernel, and checks that they agree."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness import process
from harness.errors import BenchmarkError

# In the order in which the driver reports them.
SIZES = ("short", "long")

# For each variant, one number for each placement.
Times = dict[str, list[float]]


@dataclass(frozen=True)
class Case:
    kernel: str
    size: str
    level: str

    def __str__(self) -> str:
        return f"{self.kernel}, {self.size}, {self.level}"


def nanoseconds(
    driver: Path, libraries: Mapping[str, Sequence[Path]], repeats: int
) -> dict[str, Times]:
    """The time of a call, by size. The first variant gives the right checksum."""
    copies = [(name, file) for name, files in libraries.items() for file in files]
    command = [str(driver), str(repeats), *(str(file) for _, file in copies)]
    lines = iter(process.run(command, what="timing").text.splitlines())
    result: dict[str, Times] = {}
    for size in SIZES:
        times = result[size] = {name: [] for name in libraries}
        expected = None
        for name, _ in copies:
            time, checksum = next(lines).split()
            expected = expected or checksum
            if checksum != expected:
                raise BenchmarkError(f"{name} has a wrong checksum on the {size} input")
            times[name].append(float(time))
    return result
