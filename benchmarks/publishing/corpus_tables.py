"""Lays out the results of benchmarks/compare, with several metrics in one table."""

import json
from collections.abc import Mapping

from comparing.tables import Kind, Metric, Table
from harness import markdown
from harness.errors import BenchmarkError

from .measurement import Output


def by_program(columns: Mapping[str, tuple[str, str]], output: Output) -> str:
    """A row for each program. `columns` gives each title a metric and a variant."""
    tables, _ = load(output)
    chosen = [(tables[metric], variant) for metric, variant in columns.values()]
    first = chosen[0][0]

    def column(table: Table, variant: str) -> list[str]:
        estimates = [*map(table.cells(variant).get, first.samples), table.mean(variant)]
        return list(map(table.metric.kind.text, estimates))

    names = [*first.samples, first.mean_title]
    rows = zip(names, *(column(*each) for each in chosen))
    return markdown.table([["Program", *columns], *rows])


def by_variant(heading: str, columns: Mapping[str, str], output: Output) -> str:
    """A row of means for each variant. `columns` gives each title a metric."""
    tables, summaries = load(output)
    chosen = [tables[metric] for metric in columns.values()]
    rows = [[heading, *columns]]
    for variant in dict.fromkeys(name for table in chosen for name in table.columns):
        means = [table.metric.kind.text(table.mean(variant)) for table in chosen]
        rows.append([summaries.get(variant, f"`{variant}`"), *means])
    return markdown.table(rows)


def load(output: Output) -> tuple[dict[str, Table], dict[str, str]]:
    """The tables of a run on one target by metric, and the variants' summaries."""
    results = json.loads((output.folder / "results.json").read_text(encoding="utf-8"))
    if results["skipped"]:
        raise BenchmarkError(
            f"skipped {results['skipped'][0]}; mend that, and give --afresh"
        )
    tables = {
        each["metric"]: Table(
            Metric(each["metric"], "", Kind(each["kind"])),
            each["target"],
            each["baseline"],
            each["samples"],
        )
        for each in results["tables"]
    }
    return tables, results["variants"]
