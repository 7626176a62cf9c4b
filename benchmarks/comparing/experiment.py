"""Builds and measures every program in every variant, past any that fail."""

from dataclasses import dataclass, field

from tqdm import tqdm

from harness import recording
from harness.corpus import Program
from harness.errors import BenchmarkError, Problems
from harness.subject import Subject
from harness.timing import Plan
from harness.toolchain import Target
from harness.tools import Tools
from harness.variants import Profile, Variant

from .measures import Measure, Rows
from .tables import Kind, Metric, Table


@dataclass
class Experiment:
    """The first variant is the baseline."""

    pairs: list[tuple[Program, Target]]
    variants: list[Variant]
    measures: list[Measure]
    plan: Plan
    tools: Tools
    problems: Problems = field(default_factory=Problems)

    def require_tools(self) -> None:
        """Fails for a missing tool now, and not once for every program."""
        needed = {name for measure in self.measures for name in measure.tools}
        if any(variant.plugin for variant in self.variants):
            needed.add("plugin")
        if any(variant.profile is Profile.WEIGHTS for variant in self.variants):
            needed.add("probe")
        for name in sorted(needed):
            getattr(self.tools, name)

    def build(self) -> list[list[Subject]]:
        """For each program and target, the variants that could be built."""
        built = []
        with _progress("Building", len(self.pairs) * len(self.variants)) as bar:
            for number, (program, target) in enumerate(self.pairs, 1):
                with self.problems.noted(f"{program.name} ({target.name})"):
                    built.append(self._build(program, target, bar))
                bar.update(number * len(self.variants) - bar.n)
        return [subjects for subjects in built if subjects]

    def measure(self, built: list[list[Subject]]) -> list[Table]:
        tables: dict[tuple[Metric, str], Table] = {}
        with _progress("Measuring", len(self.measures) * len(built)) as bar:
            for measure in self.measures:
                for subjects in built:
                    recorded = subjects[0].recording
                    name, target = recorded.program.name, recorded.target.name
                    bar.set_postfix_str(f"{name} ({target})")
                    chosen = list(filter(measure.applies, subjects))
                    with self.problems.noted(f"{name} ({target})"):
                        rows = measure.take(chosen, self.plan) if chosen else {}
                        self._add(tables, name, target, rows)
                    bar.update()
        return list(tables.values())

    def _build(self, program: Program, target: Target, bar: tqdm) -> list[Subject]:
        bar.set_postfix_str(f"{program.name} ({target.name})")
        recorded = recording.record(program, target)
        subjects = []
        for variant in self.variants:
            what = f"{program.name} ({target.name}, {variant.name})"
            bar.set_postfix_str(what)
            if target.name in variant.targets:
                subject = Subject(recorded, variant, self.tools)
                with self.problems.noted(what):
                    for measure in self.measures:
                        if measure.applies(subject):
                            measure.prepare(subject, self.plan)
                    subjects.append(subject)
            bar.update()
        return subjects

    def _add(
        self,
        tables: dict[tuple[Metric, str], Table],
        name: str,
        target: str,
        rows: Rows,
    ) -> None:
        baseline = self.variants[0].name
        for metric, row in rows.items():
            if metric.kind is not Kind.SHARE:
                if baseline not in row:
                    raise BenchmarkError(
                        f"{baseline} has no {metric.name} to compare to"
                    )
                if not all(map(all, row.values())):
                    raise BenchmarkError(f"{metric.name} is zero, so there is no ratio")
            if row:
                table = Table(metric, target, baseline)
                tables.setdefault((metric, target), table).samples[name] = row


def _progress(title: str, total: int) -> tqdm:
    return tqdm(desc=title, total=total, unit="step", leave=False, disable=None)
