"""The predicted cost and the run time of programs at each optimisation level."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from . import timing
from .costed import Costed

LEVELS = ("-O0", "-O1", "-O2", "-O3")

# What `layline cost` says, by program and level.
Costs = list[list[dict[str, Any]]]


def costs(programs: Sequence[Costed], profiled: bool) -> Costs:
    return [[each.cost([level], profiled) for level in LEVELS] for each in programs]


def seconds(programs: Sequence[Costed], plan: timing.Plan) -> np.ndarray:
    """Run times by program and level."""
    rows = [[each.subject(level) for level in LEVELS] for each in programs]
    return np.array(timing.mean_run_times(rows, plan))
