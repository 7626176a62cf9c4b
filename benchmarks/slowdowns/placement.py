"""Decides where the functions of a kernel lie, in each of its copies."""

import random
from collections.abc import Sequence

LINE = 64
# Where in a cache line a function can start.
OFFSETS = (0, 16, 32, 48)
_MOST_LINES_APART = 16


def linker_scripts(sections: Sequence[str], copies: int, seed: int) -> list[str]:
    """A script of lld for each copy, which places each section of code.

    Every section takes every offset equally often, in an order of its own, so a
    caller also moves against its callee. That order depends only on the name
    and the seed: variants with one seed start a function at the same offsets.
    """
    offsets = {section: _offsets(section, copies, seed) for section in sections}
    scripts = []
    for copy in range(copies):
        generator = random.Random(f"{seed} {copy}")
        lines = []
        for section in generator.sample(sorted(offsets), len(offsets)):
            gap = LINE * generator.randrange(_MOST_LINES_APART) + offsets[section][copy]
            lines.append(f'  . = ALIGN({LINE}) + {gap}; *("{section}")\n')
        body = "".join(lines)
        scripts.append(f"OVERWRITE_SECTIONS {{ .text : {{\n{body}}} }}\n")
    return scripts


def _offsets(section: str, copies: int, seed: int) -> list[int]:
    offsets = [OFFSETS[copy % len(OFFSETS)] for copy in range(copies)]
    random.Random(f"{seed} {section}").shuffle(offsets)
    return offsets
