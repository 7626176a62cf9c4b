"""Makes tables of what commands print."""

import re

from harness import markdown

from .measurement import Output

_VERDICTS = ("passed", "failed", "skipped")


def last(output: Output) -> str:
    return markdown.table(markdown.last_table(output.text))


def verdicts(output: Output) -> str:
    """The counts of test/scale/verify, for each check."""
    rows = [["Check", *map(str.capitalize, _VERDICTS)]]
    for check, line in re.findall(r"^([\w-]+): (\d+ passed.*)", output.text, re.M):
        counts = {name: int(n) for n, name in re.findall(r"(\d+) ([a-z ]+)", line)}
        rows.append([f"`{check}`", *(f"{counts.get(v, 0):,}" for v in _VERDICTS)])
    return markdown.table(rows)
