"""Profiles programs, and reads what the estimator sees of each branch that ran."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from harness import cache, probe, process, recording
from harness.corpus import Program

STAGES = ("late", "early")

# Inlining by heat would make the examples depend on the model that they replace.
PLUGIN_OPTIONS = ("-mllvm", "-layline-steer-inlining=false")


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
        seen = [(stage, "u1", len(self.features)) for stage in STAGES]
        return np.dtype([*counts, *seen])


@dataclass(frozen=True)
class Examples:
    """One record for each two-way branch, and for each successor of a wider one."""

    schema: Schema
    records: np.ndarray
    program: np.ndarray  # The number of each record's program.

    def __getitem__(self, which: np.ndarray) -> "Examples":
        return Examples(self.schema, self.records[which], self.program[which])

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
    def share(self) -> np.ndarray:
        return self.records["taken"] / self.records["total"]

    def within_program(self, amounts: np.ndarray) -> np.ndarray:
        """Scales amounts so that each program's sum to 1."""
        return amounts / np.bincount(self.program, amounts)[self.program]


def collect(program: Program, plugin: Path, tool: Path) -> Path:
    """Returns the file of a program's records."""
    recorded = recording.record(program)
    profiles = probe.profile(recorded, plugin, tool, PLUGIN_OPTIONS)

    def dump(unit: probe.UnitProfile) -> bytes:
        command = [tool, "examples", unit.bitcode, f"--counts={unit.counts}"]
        return process.run([str(word) for word in command]).output

    def make(folder: Path) -> None:
        (folder / "records").write_bytes(b"".join(process.in_parallel(dump, profiles)))

    folder = cache.entry(recorded.cache_name("examples"), (profiles, tool), make)
    return folder / "records"


def load(schema: Schema, files: list[Path]) -> Examples:
    parts = [np.fromfile(file, schema.record) for file in files]
    program = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
    return Examples(schema, np.concatenate(parts), program)
