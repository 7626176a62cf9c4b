"""Counts what a workload executes, with the plugin in benchmarks/jumps."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from harness import cache, code, workload
from harness.errors import BenchmarkError
from harness.recording import Recording


class Counts(NamedTuple):
    jumps: int  # Those taken.
    calls: int
    instructions: int


def count(
    recording: Recording, binary: Path, objects: Sequence[Path], counter: Path
) -> Counts:
    """What is executed of the code from `objects`, by all runs of the binary."""
    target = recording.target

    def make(folder: Path) -> None:
        base = code.first_executable_address(binary)
        ranges = code.own_ranges(binary, objects, target)
        lines = [f"{each.start - base} {each.stop - base}\n" for each in ranges]
        (folder / "ranges").write_text("".join(lines))
        plugin = f"{counter},ranges={folder}/ranges,counts={folder}/counts"
        workload.run(recording, binary, runner=[target.qemu, "-plugin", plugin])
        if not (folder / "counts").exists():
            raise BenchmarkError("no run of $PROGRAM reached its exit")

    # By content, since a new plugin leaves many binaries as they were.
    key = (cache.digest(binary), counter, workload.key(recording))
    folder = cache.entry(recording.cache_name("jumps"), key, make)
    runs = [line.split() for line in (folder / "counts").read_text().splitlines()]
    return Counts(*(sum(map(int, column)) for column in zip(*runs)))
