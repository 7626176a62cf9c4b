"""Chooses and profiles the programs that a model learns from."""

import argparse
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

import numpy as np
from tqdm import tqdm

from harness import cache, command_line, corpus
from harness.corpus import Program
from harness.errors import BenchmarkError, Problems
from harness.tools import Tools

FOLDS = 5

# Fewer would give a worse model than the one that is there, with no sign of it.
MIN_PROGRAMS = 80

Data = TypeVar("Data")


def parser(description: str, model: Path) -> argparse.ArgumentParser:
    result = argparse.ArgumentParser(description=description)
    result.add_argument(
        "-o",
        "--output",
        type=Path,
        default=model,
        help="the model to write (default: the one that is built in)",
    )
    result.add_argument(
        "--validate",
        action="store_true",
        help="write nothing; cross-validate the model over whole programs",
    )
    result.add_argument(
        "--hold-out",
        nargs="+",
        default=[],
        metavar="PROGRAM",
        help="leave these out, so that they can be used to tune what follows",
    )
    command_line.add_building(result)
    result.add_argument(
        "--plugin",
        type=Path,
        help="an earlier build that gathers the same early evidence, and whose "
        "bitcode is in the cache",
    )
    return result


def collect(
    options: argparse.Namespace, read: Callable[[Program, Path, Path], Data]
) -> dict[Program, Data]:
    """What `read` makes of each program, given the plugin and the probe."""
    tools = Tools(options.build_dir)
    plugin = cache.snapshot(options.plugin) if options.plugin else tools.plugin
    held_out = corpus.select(options.hold_out)
    programs = [p for p in corpus.load_set("training") if p not in held_out]
    problems = Problems()
    found = {}
    for program in tqdm(programs, "Profiling", disable=None):
        with problems.noted(program.name):
            found[program] = read(program, plugin, tools.probe)
    if len(found) < MIN_PROGRAMS:
        raise BenchmarkError(
            f"only {len(found)} programs could be profiled, and {MIN_PROGRAMS} must be"
        )
    return found


def folds(programs: Iterable[Program]) -> np.ndarray:
    """Programs that share code carry one tag, and stay in one fold."""
    families = [each.tags[0] if each.tags else each.name for each in programs]
    return np.unique(families, return_inverse=True)[1] % FOLDS


def write_model(path: Path, content: bytes) -> None:
    path.write_bytes(content)
    print(f"wrote {path}, {len(content)} bytes")
