"""Runs the layline command on a program of the corpus."""

import json
import shlex
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import arguments, cache, corpus, process, profiles, toolchain, workload
from .recording import Recording, record
from .subject import Subject, with_plugin_prefix
from .tools import Tools
from .variants import Variant


@dataclass(frozen=True)
class Tuned:
    name: str
    flags: list[str]
    dropped: int
    seconds: float


@dataclass(frozen=True)
class Costed:
    """A program, and what `layline` says of it. Every result is cached."""

    recording: Recording
    tools: Tools

    @property
    def name(self) -> str:
        return self.recording.program.name

    def subject(self, *flags: str) -> Subject:
        """The ordinary build with the plugin and these flags."""
        variant = Variant(shlex.join(flags), "", flags, plugin=True)
        return Subject(self.recording, variant, self.tools)

    def profile(self) -> Path:
        """The workload's profile. A file `seconds` beside it says how long it took."""

        def make(folder: Path) -> None:
            start = time.monotonic()
            binary = folder / self.recording.binary.name
            self._run("instrument", ["-o", binary], self._link_flags())
            profiles.run_and_merge(self.recording, binary, folder)
            (folder / "seconds").write_text(str(time.monotonic() - start))

        name = self.recording.cache_name("counts")
        return cache.entry(name, workload.key(self.recording), make) / "merged"

    def tune(self, budget: int, profiled: bool) -> Tuned:
        options = [*self._profile_option(profiled), f"--budget={budget}"]

        def make(folder: Path) -> None:
            start = time.monotonic()
            binary = folder / self.recording.binary.name
            text = self._run("tune", [*options, "-o", binary], self._link_flags())
            (folder / "seconds").write_text(str(time.monotonic() - start))
            (folder / "log").write_text(text)
            workload.run(self.recording, binary)

        key = (self.tools.command, self.recording.units, options)
        folder = cache.entry(self.recording.cache_name("tune"), key, make)
        *rows, chosen, recipe = (folder / "log").read_text().splitlines()
        return Tuned(
            chosen.removeprefix("Chosen: "),
            shlex.split(recipe)[2:],
            sum(row.split()[:1] == ["dropped"] for row in rows),
            float((folder / "seconds").read_text()),
        )

    def cost(self, flags: Sequence[str], profiled: bool) -> dict[str, Any]:
        options = self._profile_option(profiled)

        def make(folder: Path) -> None:
            output = ["-o", str(folder / "cost.json")]
            self._run("cost", [*options, *output], with_plugin_prefix(flags))

        key = (self.tools.command, self.recording.units, list(flags), options)
        folder = cache.entry(self.recording.cache_name("cost"), key, make)
        return dict(json.loads((folder / "cost.json").read_text()))

    def _profile_option(self, profiled: bool) -> list[str]:
        return [f"--profile={self.profile()}"] if profiled else []

    def _link_flags(self) -> list[str]:
        """The link's flags, less those that would change how units are compiled."""
        recording = self.recording
        words = list(recording.link_arguments)
        parsed = arguments.parse(words, recording.link_cwd, recording.link_language)
        kept = [word for word in words if word not in parsed.compile_flags]
        library = ["-lstdc++", "-lm"] if recording.link_language == "c++" else []
        return [*kept, *library, *recording.target.link_flags]

    def _run(self, verb: str, options: process.Command, flags: Sequence[str]) -> str:
        command: list[str | Path] = [self.tools.command, verb, "-p", self._database()]
        command += [f"-j{process.jobs()}", *options, "--", *flags]
        what = f"layline {verb} on {self.name}"
        return process.run(command, self.recording.link_cwd, what=what).text

    def _database(self) -> Path:
        entries = [
            {
                "directory": str(unit.cwd),
                "file": unit.source,
                "arguments": [
                    *toolchain.driver("clang", unit.language, self.recording.target),
                    *(*unit.flags, "-x", unit.language, unit.source, "-x", "none"),
                ],
            }
            for unit in self.recording.units
        ]
        return cache.entry(
            self.recording.cache_name("database"),
            entries,
            lambda to: (to / "compile_commands.json").write_text(json.dumps(entries)),
        )


def select(words: list[str], tools: Tools) -> list[Costed]:
    """The programs that `corpus.select` finds for these words."""
    return [Costed(record(each), tools) for each in corpus.select(words)]
