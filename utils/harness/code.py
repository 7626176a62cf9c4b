"""Finds a program's own code in its binary, apart from that of the C library."""

import re
from collections.abc import Sequence
from pathlib import Path

from . import process
from .toolchain import Target, llvm_tool

# A gap of less than this between two functions is padding.
_LARGEST_ALIGNMENT = 64


def own_ranges(binary: Path, objects: Sequence[Path], target: Target) -> list[range]:
    """The addresses of the functions from `objects`, with the padding between."""
    functions = _functions([binary])
    if "-static" in target.link_flags:
        own = {name for name, _ in _functions(objects)}
        functions = [(name, span) for name, span in functions if name in own]
    ranges: list[range] = []
    for span in sorted((span for _, span in functions if span), key=lambda s: s.start):
        if ranges and span.start - ranges[-1].stop < _LARGEST_ALIGNMENT:
            ranges[-1] = range(ranges[-1].start, max(span.stop, ranges[-1].stop))
        else:
            ranges.append(span)
    return ranges


def size(binary: Path, objects: Sequence[Path], target: Target) -> int:
    return sum(map(len, own_ranges(binary, objects, target)))


def first_executable_address(binary: Path) -> int:
    headers = process.run([llvm_tool("llvm-readelf"), "--segments", binary]).text
    starts = re.findall(r"LOAD +\w+ (\w+) .*E 0x", headers)
    return min(int(start, 16) for start in starts)


def _functions(files: Sequence[Path]) -> list[tuple[str, range]]:
    listing = process.run([llvm_tool("llvm-nm"), "--portability", "-td", *files]).text
    symbols = re.findall(r"^(\S+) [tTW] (\d+) (\d+)$", listing, re.MULTILINE)
    return [(name, range(int(at), int(at) + int(size))) for name, at, size in symbols]
