"""Compares kernels with their hand-fixed forms, from the JSON of time-kernels."""

import json
from statistics import geometric_mean

from harness import markdown
from slowdowns import kernels

from .measurement import Output

FILE = "kernels.json"
HAND_FIXED = "hand-fixed"


def by_theme(output: Output) -> str:
    cases = json.loads((output.folder / FILE).read_text(encoding="utf-8"))["cases"]
    themes = {kernel.name: kernel.theme for kernel in kernels.load()}
    rows = [["Kind", "Over stock", "Worst", "Over hand-fixed", "Worst", "Worst, short"]]
    for theme in dict.fromkeys(themes[case["kernel"]] for case in cases):
        own = [case for case in cases if themes[case["kernel"]] == theme]
        over_stock = [case["ratios"]["layline"] for case in own]
        long, short = (
            [
                case["ratios"]["layline"] / case["ratios"][HAND_FIXED]
                for case in own
                if case["size"] == size
            ]
            for size in ("long", "short")
        )
        figures = [geometric_mean(over_stock), max(over_stock)]
        figures += [geometric_mean(long), max(long), max(short)]
        rows.append([theme, *(f"{each:.2f}" for each in figures)])
    return markdown.table(rows)
