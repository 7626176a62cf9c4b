"""Writes an experiment's tables as Markdown, JSON and SVG."""

import dataclasses
import statistics
from pathlib import Path

from harness import command_line, debian, files, markdown

from . import plot
from .experiment import Experiment
from .tables import Kind, Table

_JSON_VERSION = 1


def write(experiment: Experiment, tables: list[Table], folder: Path) -> str:
    """Writes results.md, results.json and results.svg, and returns the first."""
    setup = command_line.provenance()
    text = _markdown(experiment, tables, setup)
    files.replace(folder / "results.md", text)
    files.replace_json(folder / "results.json", _json(experiment, tables, setup))
    files.replace(folder / "results.svg", plot.svg(tables))
    return text


def _table(table: Table) -> str:
    kind, columns = table.metric.kind, table.columns
    cells = [table.cells(column) for column in columns]
    rows = [["Program", *map(_escape, columns)]]
    for program in table.samples:
        rows.append([_escape(program), *(kind.text(c.get(program)) for c in cells)])
    rows.append([table.mean_title, *(kind.text(table.mean(c)) for c in columns)])
    if kind is not Kind.SHARE:
        amounts = [_amount(table, program) for program in table.samples]
        for row, cell in zip(rows, [_escape(table.baseline), *amounts, ""]):
            row.insert(1, cell)
    return markdown.table(rows, padded=True)


def _escape(name: str) -> str:
    return name.replace("_", r"\_")


def _amount(table: Table, program: str) -> str:
    value = statistics.geometric_mean(table.samples[program][table.baseline])
    digits = 3 if table.metric.unit == "s" else 0
    return f"{value:,.{digits}f} {table.metric.unit}".rstrip()


def _markdown(
    experiment: Experiment, tables: list[Table], setup: dict[str, str]
) -> str:
    parts = [
        f"    {setup['command']}\n",
        f"{setup['processor']}; {setup['compiler']}.\n",
    ]
    plan = experiment.plan
    for table in tables:
        parts += [f"## {_escape(table.title)}\n", _table(table)]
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
