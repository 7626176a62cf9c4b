"""Drives layline-probe, which profiles bitcode after the optimiser."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import build, cache, process, workload
from .recording import Recording, Unit

# Raise it when training/probe/Counters.cpp stores its counters in another way.
_COUNTS_VERSION = 3


@dataclass(frozen=True)
class UnitProfile:
    unit: Unit
    bitcode: Path
    counts: Path


def profile(
    recording: Recording, flags: Sequence[str], probe: Path
) -> list[UnitProfile]:
    """The bitcode that `flags` make of each unit, and its counts on the workload.

    Counts are keyed by the bitcode's content, so they outlive any rebuild of the
    tools that leaves the bitcode as it was.
    """
    bitcode = build.compile_units(recording, [*flags, "-emit-llvm"])

    def profiles(folder: Path) -> list[UnitProfile]:
        return [
            UnitProfile(unit, file, folder / f"{unit.name}.counts")
            for unit, file in zip(recording.units, bitcode)
        ]

    def count(folder: Path) -> None:
        def instrument(each: UnitProfile) -> Path:
            rewritten = _rewrite(probe, "instrument", each, folder)
            output = rewritten.with_suffix(".o")
            build.compile_unit(recording, each.unit, ["-O0"], output, bitcode=rewritten)
            rewritten.unlink()
            return output

        objects = process.in_parallel(instrument, profiles(folder))
        workload.run(recording, build.link(recording, objects))

    digests = [cache.digest(file) for file in bitcode]
    key = (digests, workload.key(recording), _COUNTS_VERSION)
    return profiles(cache.entry(recording.cache_name("counts"), key, count))


def default_profile(
    recording: Recording, plugin: Path, probe: Path
) -> list[UnitProfile]:
    return profile(recording, ["-O2", f"-fpass-plugin={plugin}"], probe)


def annotate(recording: Recording, plugin: Path, probe: Path) -> list[Path]:
    """The optimised bitcode of each unit, with its true branch weights."""
    profiles = default_profile(recording, plugin, probe)

    def make(folder: Path) -> None:
        process.in_parallel(
            lambda each: _rewrite(probe, "annotate", each, folder), profiles
        )

    folder = cache.entry(recording.cache_name("annotated"), (profiles, probe), make)
    return [folder / each.bitcode.name for each in profiles]


def miss_rates(recording: Recording, plugin: Path, probe: Path) -> dict[str, float]:
    """For each estimator, the share of executed two-way branches it gets wrong."""

    def misses(each: UnitProfile) -> dict:
        command = [str(probe), "misses", str(each.bitcode), f"--counts={each.counts}"]
        return json.loads(process.run(command).output)

    profiles = default_profile(recording, plugin, probe)
    reports = process.in_parallel(misses, profiles)
    executed = sum(report["executed"] for report in reports)
    missed: Counter[str] = Counter()
    for report in reports:
        missed.update(report["missed"])
    return {name: count / max(executed, 1) for name, count in missed.items()}


def _rewrite(probe: Path, action: str, each: UnitProfile, folder: Path) -> Path:
    output = folder / each.bitcode.name
    process.run([probe, action, each.bitcode, "-o", output, f"--counts={each.counts}"])
    return output
