"""One thing to check, and the folder in which it is checked."""

import shlex
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from harness import process
from harness.errors import BenchmarkError


class NotApplicable(Exception):
    """The case says nothing about Layline, and never will."""


class Workspace:
    """A folder that keeps a script of the commands that ran in it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._script = folder / "reproduce"
        self._script.write_text('#!/bin/sh -ex\ncd "$(dirname "$0")"\n')
        self._script.chmod(0o755)

    def record(self, line: str) -> None:
        with self._script.open("a") as script:
            print(line, file=script)

    def run(self, command: process.Command, output: str = "", limit: int = 600) -> str:
        """Runs a command for at most `limit` seconds, and raises if it fails.

        Returns what it prints, unless that is to go to the file `output`.
        """
        # Unlike wall time, CPU time does not run out because the machine is busy.
        limits = ["prlimit", f"--cpu={limit}", "--core=0"]
        line = shlex.join(map(str, [*limits, *command]))
        if output:
            line += f" >{shlex.quote(output)}"
        self.record(line)
        return process.run(process.shell(line), self.folder, what=f"`{line}`").text

    def succeeds(self, command: process.Command) -> bool:
        try:
            self.run(command)
        except BenchmarkError:
            return False
        return True


@dataclass(frozen=True)
class Case:
    """`run` raises a BenchmarkError to fail. It may return a line to be shown."""

    name: str
    run: Callable[[Workspace], str | None]
    inputs: object = ()  # What the result depends on, besides the name and settings.


def unprepared(name: str, error: BenchmarkError) -> Case:
    """Stands for the cases that `error` kept from being listed."""

    def run(_: Workspace) -> NoReturn:
        raise error

    return Case(name, run)
