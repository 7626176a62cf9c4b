"""Plots speed against code size, from the results of benchmarks/compare."""

import io
from collections.abc import Mapping, Sequence

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from comparing.plot import STYLE

from .corpus_tables import load
from .measurement import Output

# For each line's title, its points in order: a variant, and the point's label.
Lines = Mapping[str, Sequence[tuple[str, str]]]


def svg(lines: Lines, output: Output) -> str:
    tables, _ = load(output)
    with matplotlib.rc_context(STYLE):
        figure = Figure((7, 4), layout="constrained")
        axes = figure.add_subplot()
        for title, points in lines.items():
            sizes, gains, below, above = [], [], [], []
            for variant, label in points:
                size, time = tables["size"].mean(variant), tables["time"].mean(variant)
                # The baseline has no column of its own.
                speed = time.value if time else 1
                low, high = time.interval if time and time.interval else (speed, speed)
                sizes.append(size.value if size else 1)
                gains.append(speed - 1)
                below.append(speed - low)
                above.append(high - speed)
                axes.annotate(
                    label, (sizes[-1], gains[-1]), (5, 5), textcoords="offset points"
                )
            axes.errorbar(
                sizes, gains, (below, above), fmt="o-", elinewidth=0.6, label=title
            )
        axes.set_xlabel("Code size, over stock's")
        axes.set_ylabel("Speed-up")
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.grid(color="0.9")
        axes.legend()
        text = io.StringIO()
        figure.savefig(text, format="svg", metadata={"Date": None})
    return text.getvalue()
