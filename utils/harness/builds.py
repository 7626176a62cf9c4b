"""The optimised builds of a program, at which costs meet measured times."""

from collections.abc import Sequence
from typing import Any

from .costed import Costed
from .timing import Rows

_STOCK = ("-layline-scheduler=normal", "-layline-estimator=llvm")

BUILDS = (
    ("-O2",),
    ("-O3",),
    ("-O2", "-layline-growth=0"),
    ("-O1", *_STOCK),
    ("-O2", *_STOCK),
    ("-O3", *_STOCK),
)

# What `layline cost` says, by program and build.
Costs = list[list[dict[str, Any]]]


def costs(programs: Sequence[Costed], profiled: bool) -> Costs:
    return [[each.cost(flags, profiled) for flags in BUILDS] for each in programs]


def subjects(programs: Sequence[Costed]) -> Rows:
    return [[each.subject(*flags) for flags in BUILDS] for each in programs]
