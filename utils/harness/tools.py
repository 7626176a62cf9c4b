"""Finds Layline's own tools in a build directory."""

import functools
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import cache
from .errors import BenchmarkError

PLUGIN = "lib/libLayline.so"
COMMAND = "bin/layline"
CONFIG = "share/layline/layline.cfg"
PROBE = "bin/layline-probe"
PROBE_PLUGIN = "lib/libLaylineProbe.so"
JUMP_COUNTER = "lib/libLaylineJumps.so"
SOLVER_BENCHMARK = "bin/layline-solver-benchmark"


@dataclass(frozen=True)
class Tools:
    """Each tool is copied on first use, so a rebuild cannot disturb a run."""

    build_dir: Path

    @functools.cached_property
    def plugin(self) -> Path:
        return self._copy(PLUGIN)

    @functools.cached_property
    def probe(self) -> Path:
        return self._copy(PROBE)

    @functools.cached_property
    def probe_plugin(self) -> Path:
        return self._copy(PROBE_PLUGIN)

    @functools.cached_property
    def jump_counter(self) -> Path:
        return self._copy(JUMP_COUNTER)

    @functools.cached_property
    def solver_benchmark(self) -> Path:
        return self._copy(SOLVER_BENCHMARK)

    @functools.cached_property
    def command(self) -> Path:
        """`layline`, with the plugin and the config file where it looks for them."""
        return self.copy_of([COMMAND, PLUGIN, CONFIG]) / COMMAND

    def copy_of(self, names: Sequence[str]) -> Path:
        """A build directory with only these files, at a path that names them."""
        parts = {name: self._copy(name) for name in names}

        def make(folder: Path) -> None:
            for name, file in parts.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file, folder / name)

        return cache.entry("files/build", parts, make)

    def _copy(self, name: str) -> Path:
        file = self.build_dir / name
        if not file.is_file():
            raise BenchmarkError(
                f"there is no {file}; build with -DLAYLINE_BUILD_BENCHMARKS=ON, "
                "or give --build-dir"
            )
        return cache.snapshot(file)
