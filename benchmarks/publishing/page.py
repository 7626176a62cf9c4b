"""Reads and rewrites the generated blocks of a Markdown page.

    <!-- figures: NAME -->

    The block.

    <!-- end of figures -->
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from harness import files
from harness.errors import BenchmarkError


@dataclass(frozen=True)
class Page:
    path: Path

    def read(self, name: str) -> str:
        return self._find(self._text(), name)[1].strip()

    def write(self, blocks: Mapping[str, str]) -> None:
        """Replaces all of these blocks, or none."""
        text = self._text()
        for name, block in blocks.items():
            start, end = self._find(text, name).span(1)
            text = f"{text[:start]}\n{block.strip()}\n\n{text[end:]}"
        files.replace(self.path, text)

    def _text(self) -> str:
        return self.path.read_text(encoding="utf-8")

    def _find(self, text: str, name: str) -> re.Match[str]:
        start, end = f"<!-- figures: {name} -->", "<!-- end of figures -->"
        # With its own end missing, a block must not run on into the next one.
        found = re.search(rf"{re.escape(start)}\n((?:(?!<!--).)*){end}", text, re.S)
        if not found:
            raise BenchmarkError(f"{self.path} lacks '{start}', or its '{end}'")
        return found
