"""Finds the kernels in their source files."""

import re
from dataclasses import dataclass
from pathlib import Path

from harness.errors import BenchmarkError

FOLDER = Path(__file__).resolve().parent.parent / "kernels"
HEADER = FOLDER / "Kernel.h"
_LANGUAGES = {".c": "c", ".cpp": "c++"}


@dataclass(frozen=True)
class Kernel:
    name: str
    source: Path

    @property
    def theme(self) -> str:
        return self.source.stem

    @property
    def language(self) -> str:
        return _LANGUAGES[self.source.suffix]

    @property
    def flag(self) -> str:
        """Picks this kernel from its source."""
        return f"-DKERNEL_{self.name}"


def load() -> list[Kernel]:
    return [
        Kernel(name, source)
        for source in sorted(FOLDER.iterdir())
        if source.suffix in _LANGUAGES
        for name in re.findall(r"^#ifdef KERNEL_(\w+)", source.read_text(), re.M)
    ]


def select(words: list[str]) -> list[Kernel]:
    """The kernels that the words mean, each a name or a theme. No word means all."""
    known = load()
    chosen: list[Kernel] = []
    for word in words:
        meant = [kernel for kernel in known if word in (kernel.name, kernel.theme)]
        if not meant:
            raise BenchmarkError(f"no kernel or theme is called '{word}'; try --list")
        chosen += meant
    return list(dict.fromkeys(chosen or known))
