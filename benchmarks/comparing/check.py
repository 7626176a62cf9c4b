"""Tries a description out, for whoever is adding a program."""

import time
from collections.abc import Callable
from typing import TypeVar

from harness import build, code, recording, workload
from harness.corpus import Program
from harness.toolchain import Target

Result = TypeVar("Result")


def check(program: Program, target: Target, level: str, test: bool = False) -> str:
    """Fetches, builds and runs a program, and says what each step took."""
    steps = []

    def step(name: str, work: Callable[[], Result]) -> Result:
        start = time.monotonic()
        result = work()
        steps.append(f"{name} {time.monotonic() - start:.1f} s")
        return result

    step("fetch", lambda: recording.sources(program))
    recorded = step("record", lambda: recording.record(program, target))
    flags = [f"-O{level}", *build.COMMON_FLAGS]
    objects = step(f"-O{level}", lambda: build.compile_units(recorded, flags))
    binary = build.link(recorded, objects)
    steps.append(f"workload {workload.run(recorded, binary):.2f} s")
    if test and program.test:
        step("test", lambda: workload.run_tests(recorded, objects))
    size = code.size(binary, objects, target)
    return f"{', '.join(steps)}; {len(objects)} units, {size:,} bytes of code"
