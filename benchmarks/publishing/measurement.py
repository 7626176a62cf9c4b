"""Runs the command behind a table, and keeps what it gave in the cache."""

import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from harness import cache, toolchain
from harness.errors import BenchmarkError
from harness.paths import ROOT
from harness.tools import PLUGIN, Tools

_ENTRY = "figures/measurement"


@dataclass(frozen=True)
class Output:
    text: str  # What the command printed.
    folder: Path  # What it wrote, if it has an `output`.


@dataclass(frozen=True)
class Command:
    """A command as the docs show it, to be run from the root of the tree."""

    line: str
    needs: tuple[str, ...] = (PLUGIN,)  # Files of the build directory.
    builds: bool = True  # Whether it takes --build-only.
    output: str = ""  # What to give after -o, relative to the cache's folder.


class Measurement:
    """A command with its own copy of the tools, which a rebuild cannot change."""

    def __init__(self, command: Command, tools: Tools) -> None:
        self._command = command
        self._build_dir = tools.copy_of(command.needs)
        self._key = (command.line, self._build_dir, _machine())

    @property
    def caption(self) -> str:
        return f"From `{self._command.line}`, on {_machine()}."

    def forget(self) -> None:
        cache.forget(_ENTRY, self._key)

    def build(self) -> None:
        if self._command.builds and not cache.has(_ENTRY, self._key):
            self._run("--build-only")

    def take(self) -> Output:
        def make(folder: Path) -> None:
            name = self._command.output
            output = ["-o", str(folder / name)] if name else []
            (folder / "printed").write_bytes(self._run(*output))

        folder = cache.entry(_ENTRY, self._key, make)
        return Output((folder / "printed").read_text(encoding="utf-8"), folder)

    def _run(self, *extra: str) -> bytes:
        """Unlike `process.run`, it lets the user's environment in, and progress out."""
        words = [*shlex.split(self._command.line), f"--build-dir={self._build_dir}"]
        done = subprocess.run([*words, *extra], cwd=ROOT, stdout=subprocess.PIPE)
        if done.returncode:
            sys.stderr.write(done.stdout.decode(errors="replace"))
            raise BenchmarkError(f"`{self._command.line}` failed")
        return done.stdout


def _machine() -> str:
    return f"{toolchain.processor()} with {toolchain.clang_version()}"
