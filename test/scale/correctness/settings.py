"""What the user chose to check, and how that reaches the compilers."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from harness.corpus import Program
from harness.tools import Tools

Item = TypeVar("Item")


@dataclass(frozen=True)
class Layline:
    """The plugin with some -layline- options."""

    plugin: Path
    options: tuple[str, ...]

    @property
    def llc_flags(self) -> list[str]:
        return [f"-load-pass-plugin={self.plugin}", *self.options]

    @property
    def clang_flags(self) -> list[str]:
        options = [f"-mllvm={option}" for option in self.options]
        return [f"-fpass-plugin={self.plugin}", *options]


@dataclass(frozen=True)
class Settings:
    tools: Tools
    options: tuple[str, ...]
    programs: Sequence[Program]
    seed: int
    limit: int | None
    repeats: int

    @property
    def layline(self) -> Layline:
        return Layline(self.tools.plugin, self.options)

    @property
    def schedulers(self) -> dict[str, Layline]:
        """The user's own layout, and a shuffle, which moves nearly every block."""
        return {"layline": self.layline, "random": self.with_scheduler("random")}

    def with_scheduler(self, name: str) -> Layline:
        seed = f"-layline-seed={self.seed}"
        options = (seed, *self.options, f"-layline-scheduler={name}")
        return Layline(self.tools.plugin, options)

    def sample(self, items: Sequence[Item]) -> list[Item]:
        """A seeded choice. A higher limit adds to it, so cached results still serve."""
        return random.Random(self.seed).sample(items, len(items))[: self.limit]
