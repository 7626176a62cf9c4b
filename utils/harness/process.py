"""Runs commands, one or many at a time, and says what they cost."""

import os
import shlex
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from .errors import BenchmarkError

Command = Sequence[str | Path]
Item = TypeVar("Item")
Result = TypeVar("Result")

# The user's own CFLAGS, locale or time zone must not reach a cached result.
_CLEAN_ENVIRONMENT = {
    "PATH": os.environ.get("PATH", os.defpath),
    "LC_ALL": "C",
    "TZ": "UTC",
    "SOURCE_DATE_EPOCH": "1000000000",
    # CMake 4 refuses the many packages that ask for less.
    "CMAKE_POLICY_VERSION_MINIMUM": "3.5",
}
_LINES_OF_A_FAILURE = 25


@dataclass(frozen=True)
class Finished:
    output: bytes
    errors: bytes
    seconds: float  # User and system time, with that of all children.

    @property
    def text(self) -> str:
        return self.output.decode(errors="replace")


def run(
    command: Command,
    cwd: Path | None = None,
    env: Mapping[str, str] = {},
    stdin: bytes = b"",
    what: str = "",
) -> Finished:
    """Runs a command in a clean environment plus `env`, and raises if it fails."""
    what = what or shlex.join(map(str, command))
    # Files, unlike pipes, need no reader that would compete with a timed run.
    with (
        tempfile.TemporaryFile() as given,
        tempfile.TemporaryFile() as output,
        tempfile.TemporaryFile() as errors,
    ):
        given.write(stdin)
        given.seek(0)
        try:
            child = subprocess.Popen(
                command,
                cwd=cwd,
                env={**_CLEAN_ENVIRONMENT, **env},
                stdin=given,
                stdout=output,
                stderr=errors,
            )
        except OSError as error:
            raise BenchmarkError(f"cannot run {command[0]}: {error}") from error
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        done = Finished(output.read(), errors.read(), usage.ru_utime + usage.ru_stime)
    if child.returncode:
        lines = (done.errors or done.output).decode(errors="replace").splitlines()
        tail = "".join(f"\n  {line[:400]}" for line in lines[-_LINES_OF_A_FAILURE:])
        raise BenchmarkError(f"{what} failed with status {child.returncode}{tail}")
    return done


def shell(script: str) -> Command:
    """The command for a script that stops at its first failure, pipes included."""
    return ["bash", "-euo", "pipefail", "-c", script]


def jobs() -> int:
    return int(os.environ.get("LAYLINE_JOBS") or len(os.sched_getaffinity(0)))


def in_parallel(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    with ThreadPoolExecutor(jobs()) as pool:
        return list(pool.map(work, items))
