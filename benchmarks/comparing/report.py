"""Writes an experiment's tables as Markdown, JSON and SVG."""

import dataclasses
import json
import os
import platform
import re
import shlex
import statistics
import sys
from pathlib import Path

from harness import debian, toolchain

from . import plot
from .experiment import Experiment
from .stats import Estimate
from .tables import Kind, Table

_JSON_VERSION = 1


def write(experiment: Experiment, tables: list[Table], folder: Path) -> str:
    """Writes results.md, results.json and results.svg, and returns the first."""
    setup = _setup()
    text = _markdown(experiment, tables, setup)
    files = {
        "results.md": text,
        "results.json": json.dumps(_json(experiment, tables, setup), indent=1) + "\n",
        "results.svg": plot.svg(tables),
    }
    for name, content in files.items():
        partial = folder / f".{name}.{os.getpid()}"
        partial.write_text(content, encoding="utf-8")
        partial.replace(folder / name)
    return text


def markdown_table(table: Table) -> str:
    kind, columns = table.metric.kind, table.columns
    cells = [table.cells(column) for column in columns]
    rows = [["Program", *map(_escape, columns)]]
    for program in table.samples:
        rows.append([_escape(program), *(_cell(kind, c.get(program)) for c in cells)])
    rows.append([table.mean_title, *(_cell(kind, table.mean(c)) for c in columns)])
    if kind is not Kind.SHARE:
        amounts = [_amount(table, program) for program in table.samples]
        for row, cell in zip(rows, [_escape(table.baseline), *amounts, ""]):
            row.insert(1, cell)
    rows.insert(1, ["---", *["---:"] * (len(rows[0]) - 1)])
    widths = [max(map(len, column)) for column in zip(*rows)]
    padded = [
        [name.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]
        for name, *rest in rows
    ]
    return "".join(f"| {' | '.join(row)} |\n" for row in padded)


def _escape(name: str) -> str:
    return name.replace("_", r"\_")


def _amount(table: Table, program: str) -> str:
    value = statistics.geometric_mean(table.samples[program][table.baseline])
    digits = 3 if table.metric.unit == "s" else 0
    return f"{value:,.{digits}f} {table.metric.unit}".rstrip()


def _cell(kind: Kind, estimate: Estimate | None) -> str:
    if estimate is None:
        return "n/a"
    if kind is Kind.SHARE:
        return f"{estimate.value:.1%}"
    if kind is Kind.RATIO:
        return f"{estimate.value:.3f}"
    text = f"{estimate.value - 1:+.1%}"
    if estimate.significant:
        text = f"**{text}**"
    if estimate.interval:
        low, high = (100 * (bound - 1) for bound in estimate.interval)
        text += f" [{low:+.1f}, {high:+.1f}]"
    return text


def _setup() -> dict[str, str]:
    model = re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text())
    return {
        "command": shlex.join(sys.argv),
        "processor": model[1] if model else platform.machine(),
        "compiler": toolchain.version(toolchain.llvm_tool("clang")),
    }


def _markdown(
    experiment: Experiment, tables: list[Table], setup: dict[str, str]
) -> str:
    parts = [
        f"    {setup['command']}\n",
        f"{setup['processor']}; {setup['compiler']}.\n",
    ]
    plan = experiment.plan
    for table in tables:
        parts += [f"## {_escape(table.title)}\n", markdown_table(table)]
        if table.metric.kind is Kind.SPEED_UP:
            parts.append(
                f"{plan.orders} {plan.link_order} links, best of {plan.repeats} runs "
                "each. Brackets hold 95% intervals; bold is significant.\n"
            )
    for title, problems in dataclasses.asdict(experiment.problems).items():
        if problems:
            lines = "".join(f"    {each.splitlines()[0]}\n" for each in problems)
            parts += [f"## {title.capitalize()}\n", lines]
    return "\n".join(parts)


def _json(experiment: Experiment, tables: list[Table], setup: dict[str, str]) -> dict:
    def column(table: Table, name: str) -> dict:
        mean = table.mean(name)
        cells = table.cells(name).items()
        return {
            "mean": mean and dataclasses.asdict(mean),
            "programs": {program: dataclasses.asdict(cell) for program, cell in cells},
        }

    measured = {name for table in tables for name in table.samples}
    return {
        "version": _JSON_VERSION,
        **setup,
        "plan": dataclasses.asdict(experiment.plan),
        "packages": {
            program.package: debian.source_version(program.package)
            for program, _ in experiment.pairs
            if program.package and program.name in measured
        },
        "variants": {each.name: each.summary for each in experiment.variants},
        "tables": [
            {
                "metric": table.metric.name,
                "kind": table.metric.kind.value,
                "target": table.target,
                "baseline": table.baseline,
                "samples": table.samples,
                "columns": {name: column(table, name) for name in table.columns},
            }
            for table in tables
        ],
        **dataclasses.asdict(experiment.problems),
    }
