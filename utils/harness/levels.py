"""Programs at each optimisation level, where costs meet measured times."""

from collections.abc import Sequence
from typing import Any

from .costed import Costed
from .timing import Rows

LEVELS = ("-O0", "-O1", "-O2", "-O3")

# What `layline cost` says, by program and level.
Costs = list[list[dict[str, Any]]]


def costs(programs: Sequence[Costed], profiled: bool) -> Costs:
    return [[each.cost([level], profiled) for level in LEVELS] for each in programs]


def subjects(programs: Sequence[Costed]) -> Rows:
    return [[each.subject(level) for level in LEVELS] for each in programs]
