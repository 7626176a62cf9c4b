"""Runs the layline command on a program of the corpus."""

import json
import os
import re
import shlex
import shutil
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import arguments, cache, corpus, debian, process, profiles, toolchain, workload
from .recording import Recording, record
from .subject import Subject, with_plugin_prefix
from .tools import Tools
from .variants import Variant


@dataclass(frozen=True)
class Tuned:
    """What `layline tune --save` has left in a folder."""

    folder: Path

    @property
    def pick(self) -> str:
        *_, chosen, _ = (self.folder / "log").read_text().splitlines()
        return chosen.removeprefix("Chosen: ")

    @property
    def seconds(self) -> float:
        return float((self.folder / "seconds").read_text())

    @property
    def list(self) -> Path:
        return self.folder / "layline.list"

    def subject(self, recording: Recording, tools: Tools) -> Subject:
        config = self.folder / "layline.cfg"
        # A subject starts with -O2, which would outrank the config's level.
        level = re.findall(r"^-O\d", config.read_text(), re.MULTILINE)
        variant = Variant("tuned", "", ("--config", str(config), *level))
        return Subject(recording, variant, tools)


@dataclass(frozen=True)
class Costed:
    """A program, and what `layline` says of it. Every result is cached."""

    recording: Recording
    tools: Tools

    @property
    def name(self) -> str:
        return self.recording.program.name

    @property
    def version(self) -> str:
        """Of the program's sources, without Debian's revision."""
        return debian.source_version(self.recording.program.package).split("-")[0]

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

    def tune(self, *options: str) -> Tuned:
        """Runs the program's tuning script, unless the options give a profile."""
        runs = not any(each.startswith("--profile") for each in options)

        def make(folder: Path) -> None:
            with workload.tuning_command(self.recording) as command:
                own = [*options, f"--save={folder}", *["--run", command] * runs]
                start = time.monotonic()
                text = self._run("tune", own, self._link_flags())
            (folder / "seconds").write_text(str(time.monotonic() - start))
            (folder / "log").write_text(text)

        program = self.recording.program
        script = program.script_key(program.tuning), workload.key(self.recording)
        key = (self.tools.command, self.recording.units, script, options)
        return Tuned(cache.entry(self.recording.cache_name("tune"), key, make))

    def stale_entries(self, tuned: Tuned) -> str:
        """How many entries of the list do not fit this program, as "N of M"."""
        *_, last = self._run("tune", ["--stale", tuned.list], []).splitlines()
        return last.partition(" entries")[0]

    def advice(self) -> Path:
        """A folder with report.json, and the files as its patch has left them.

        The file `flags` has those that compile these copies.
        """

        def make(folder: Path) -> None:
            patch = folder / "patch"
            options = ["-o", str(folder / "report.json"), "--patch", str(patch)]
            self._run("report", [*self._profile_option(True), *options], [])
            wrong = json.loads((folder / "report.json").read_text())["wrongGuesses"]
            hinted = {
                (self.recording.link_cwd / each["hintAt"]["file"]).resolve()
                for each in wrong
                if "hint" in each
            }
            flags = []
            for name in re.findall(r"^--- a/(.+)", patch.read_text("latin-1"), re.M):
                (original,) = (each for each in hinted if each.match(name))
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(original, folder / name)
                flags += ["-Xclang=-remap-file", f"-Xclang={original};{folder / name}"]
            process.run(["git", "apply", patch], folder, {"GIT_DIR": os.devnull})
            (folder / "flags").write_text(shlex.join(flags))

        key = (self.tools.command, self.profile())
        return cache.entry(self.recording.cache_name("advice"), key, make)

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
