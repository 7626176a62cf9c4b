"""Draws tables as bar charts, one above the other."""

import io

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from .tables import Kind, Table

# Names stay text, and equal tables give equal files.
STYLE = {"svg.fonttype": "none", "svg.hashsalt": "layline", "text.parse_math": False}
_PAIRED_SHADES = matplotlib.colormaps["tab20"].colors
_COLOURS = _PAIRED_SHADES[::2] + _PAIRED_SHADES[1::2]


def svg(tables: list[Table]) -> str:
    tables = [table for table in tables if table.columns]
    names = dict.fromkeys(name for table in tables for name in table.columns)
    colours = {name: _COLOURS[i % len(_COLOURS)] for i, name in enumerate(names)}
    bars = max(((len(t.samples) + 1) * (len(t.columns) + 1) for t in tables), default=0)
    with matplotlib.rc_context(STYLE):
        size = (max(9, 0.12 * bars), 3.4 * max(len(tables), 1))
        figure = Figure(size, layout="constrained")
        for number, table in enumerate(tables, 1):
            _draw(figure.add_subplot(len(tables), 1, number), table, colours)
        output = io.StringIO()
        figure.savefig(output, format="svg", metadata={"Date": None})
    return output.getvalue()


def _draw(axes: Axes, table: Table, colours: dict[str, tuple]) -> None:
    origin = 0 if table.metric.kind is Kind.SHARE else 1
    width = 0.8 / len(table.columns)
    for index, column in enumerate(table.columns):
        cells = table.cells(column)
        estimates = [*map(cells.get, table.samples), table.mean(column)]
        for group, estimate in enumerate(estimates):
            if estimate:
                x = group - 0.4 + (index + 0.5) * width
                axes.bar(x, estimate.value - origin, width, color=colours[column])
                if estimate.interval:
                    low, high = estimate.interval
                    axes.vlines(x, low - origin, high - origin, "black", linewidth=0.8)
    labels = [*table.samples, table.mean_title]
    axes.set_xticks(range(len(labels)), labels, rotation=30, ha="right")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.axhline(0, color="black", linewidth=0.8)
    axes.set_axisbelow(True)
    axes.grid(axis="y", color="0.9")
    axes.set_title(table.title, loc="left")
    keys = [Patch(color=colours[column]) for column in table.columns]
    legend = axes.legend(keys, ["-"] * len(keys), loc=2, bbox_to_anchor=(1, 1))
    # Given to legend(), a name that starts with an underscore would be left out.
    for text, column in zip(legend.get_texts(), table.columns):
        text.set_text(column)
