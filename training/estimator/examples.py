"""Profiles programs, and reads what the estimator sees of each branch that ran."""

import json
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from harness import cache, probe, process, recording
from harness.corpus import Program
from harness.tools import Tools

from . import programs, suites

STAGES = ("late", "early")

_MIN_RUNS_IN_TESTS = 20

# Inlining by heat would make the examples depend on the model that they replace.
OPTIONS = ("-mllvm", "-layline-steer-inlining=false")


@dataclass(frozen=True)
class Schema:
    """What layline-probe says of its own build."""

    features: list[dict]  # The name and the type of each byte of an observation.
    enums: dict[str, dict[str, int]]
    rules: list[str]
    signature: int

    @staticmethod
    def of(tool: Path) -> "Schema":
        return Schema(**json.loads(process.run([tool, "schema"]).output))

    def column(self, feature: str) -> int:
        return [each["name"] for each in self.features].index(feature)

    def of_type(self, *types: str) -> tuple[str, ...]:
        return tuple(each["name"] for each in self.features if each["type"] in types)

    @property
    def record(self) -> np.dtype:
        """Example in training/probe/Reports.cpp."""
        counts = [("taken", "<u8"), ("total", "<u8"), ("part", "<u4")]
        seen = [(stage, "u1", (len(self.features),)) for stage in STAGES]
        return np.dtype([*counts, *seen])


@dataclass(frozen=True)
class Examples:
    """One record for each two-way branch, and for each successor of a wider one."""

    schema: Schema
    records: np.ndarray
    program: np.ndarray  # The number of each record's program.
    # The programs from this number on ran their own tests, and not a workload.
    first_suite: int = sys.maxsize

    def __getitem__(self, which: np.ndarray) -> "Examples":
        return replace(self, records=self.records[which], program=self.program[which])

    def __len__(self) -> int:
        return len(self.records)

    def late(self, feature: str) -> np.ndarray:
        return self.records["late"][:, self.schema.column(feature)]

    def where(self, feature: str, *enumerators: str) -> np.ndarray:
        """A mask of the examples whose late feature has one of these values."""
        type_name = self.schema.features[self.schema.column(feature)]["type"]
        values = [self.schema.enums[type_name][each] for each in enumerators]
        return np.isin(self.late(feature), values)

    @property
    def is_two_way(self) -> np.ndarray:
        return self.where("Context.Kind", "Branch", "Select")

    @property
    def of_workloads(self) -> "Examples":
        """Tests seek out errors and odd cases, so only these show what is usual."""
        return self[self.program < self.first_suite]

    @property
    def share(self) -> np.ndarray:
        return self.records["taken"] / self.records["total"]

    def within_program(self, amounts: np.ndarray) -> np.ndarray:
        """Scales amounts so that each program's sum to 1."""
        return amounts / np.bincount(self.program, amounts)[self.program]


def collect(program: Program, compilers: Tools, tool: Path) -> Path:
    """Returns the file of a program's records."""
    recorded = recording.record(program)
    # With lines, `layline-probe wrong` can point into the source.
    flags = [*programs.compile_flags(compilers), *OPTIONS, "-gline-tables-only"]
    profiles = probe.profile(recorded, flags, tool)
    units = [(each.bitcode, each.counts) for each in profiles]
    return _records(recorded.cache_name("examples"), units, tool)


def collect_suite(suite: suites.Suite, compilers: Tools, tool: Path) -> Path:
    bitcode = suites.profile(suite, [*programs.compile_flags(compilers), *OPTIONS])
    units = [(each, each.with_suffix(".counts")) for each in bitcode]
    return _records(f"suites/{suite.name}/examples", units, tool)


def _records(name: str, units: list[tuple[Path, Path]], tool: Path) -> Path:
    def dump(unit: tuple[Path, Path]) -> bytes:
        return process.run([tool, "examples", unit[0], f"--counts={unit[1]}"]).output

    def make(folder: Path) -> None:
        (folder / "records").write_bytes(b"".join(process.in_parallel(dump, units)))

    return cache.entry(name, (units, tool), make) / "records"


def load(schema: Schema, of_workloads: list[Path], of_suites: list[Path]) -> Examples:
    parts = [np.fromfile(file, schema.record) for file in of_workloads + of_suites]
    # What a test reaches only a few times is mostly its handling of odd cases.
    for index in range(len(of_workloads), len(parts)):
        parts[index] = parts[index][parts[index]["total"] >= _MIN_RUNS_IN_TESTS]
    program = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
    return Examples(schema, np.concatenate(parts), program, len(of_workloads))
