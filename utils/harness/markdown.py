"""Writes and reads Markdown tables, as rows of cells with the heading first."""

from collections.abc import Sequence


def table(rows: Sequence[Sequence[str]], padded: bool = False) -> str:
    """The first column holds names, and the others figures, aligned right.

    Padding lines the columns up in a terminal.
    """
    widths = [max(map(len, column)) if padded else 0 for column in zip(*rows)]
    rule = ["---", *["--:"] * (len(widths) - 1)]

    def line(row: Sequence[str]) -> str:
        cells = [row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]
        return f"| {' | '.join(cells)} |\n"

    heading, *body = map(line, rows)
    return "".join([heading, line(rule) if padded else f"|{'|'.join(rule)}|\n", *body])


def last_table(text: str) -> list[list[str]]:
    """The rows of the last table in a text, or none."""
    paragraphs = [each for each in text.split("\n\n") if each.lstrip().startswith("|")]
    lines = paragraphs[-1].strip().splitlines() if paragraphs else []
    del lines[1:2]  # The rule.
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]
