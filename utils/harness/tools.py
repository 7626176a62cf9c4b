"""Finds Layline's own tools in a build directory."""

import functools
import shutil
from dataclasses import dataclass
from pathlib import Path

from . import cache
from .errors import BenchmarkError


@dataclass(frozen=True)
class Tools:
    """Each tool is copied on first use, so a rebuild cannot disturb a run."""

    build_dir: Path

    @functools.cached_property
    def plugin(self) -> Path:
        return self._copy("lib/libLayline.so")

    @functools.cached_property
    def probe(self) -> Path:
        return self._copy("bin/layline-probe")

    @functools.cached_property
    def jump_counter(self) -> Path:
        return self._copy("lib/libLaylineJumps.so")

    @functools.cached_property
    def command(self) -> Path:
        """`layline`, with the plugin where it looks for it."""
        parts = {"bin": self._copy("bin/layline"), "lib": self.plugin}

        def make(folder: Path) -> None:
            for name, file in parts.items():
                (folder / name).mkdir()
                shutil.copy(file, folder / name)

        return cache.entry("files/command", parts, make) / "bin/layline"

    def _copy(self, name: str) -> Path:
        file = self.build_dir / name
        if not file.is_file():
            raise BenchmarkError(
                f"there is no {file}; build with -DLAYLINE_BUILD_BENCHMARKS=ON, "
                "or give --build-dir"
            )
        return cache.snapshot(file)
