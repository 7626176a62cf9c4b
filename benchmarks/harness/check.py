"""Tries a description out, for whoever is adding a program."""

import time
from collections.abc import Callable
from typing import TypeVar

from . import build, recording, workload
from .corpus import Program
from .toolchain import Target

Result = TypeVar("Result")


def check(program: Program, target: Target, level: str) -> str:
    """Fetches, builds and runs a program, and says what each step took."""
    steps = []

    def step(name: str, work: Callable[[], Result]) -> Result:
        start = time.monotonic()
        result = work()
        steps.append(f"{name} {time.monotonic() - start:.1f} s")
        return result

    step("fetch", lambda: recording.sources(program))
    recorded = step("record", lambda: recording.record(program, target))
    flags = [f"-O{level}", "-ffunction-sections"]
    objects = step(f"-O{level}", lambda: build.compile_units(recorded, flags))
    seconds = workload.run(recorded, build.link(recorded, objects))
    return (
        f"{', '.join(steps)}, workload {seconds:.2f} s; "
        f"{len(objects)} units, {build.code_size(objects):,} bytes of code"
    )
