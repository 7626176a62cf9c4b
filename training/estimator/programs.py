"""Chooses and profiles the programs that a model learns from."""

import argparse
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np
from tqdm import tqdm

from harness import command_line, corpus, process
from harness.corpus import Program
from harness.errors import BenchmarkError, Problems
from harness.tools import Tools

from .suites import Suite

FOLDS = 5

# Fewer would give a worse model than the one that is there, with no sign of it.
MIN_SHARE = 0.75

Data = TypeVar("Data")
Subject = TypeVar("Subject", Program, Suite)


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
        "--compilers",
        type=Path,
        metavar="DIR",
        help="a copy of an earlier build directory, whose plugins made the bitcode "
        "in the cache; a change to the features then compiles nothing again",
    )
    return result


def compile_flags(tools: Tools) -> list[str]:
    """The probe's plugin comes first, to keep the module as Layline finds it."""
    plugins = (tools.probe_plugin, tools.plugin)
    return ["-O2", *(f"-fpass-plugin={each}" for each in plugins)]


def with_workloads(options: argparse.Namespace) -> list[Program]:
    held_out = corpus.select(options.hold_out)
    return [each for each in corpus.load_set("training") if each not in held_out]


def collect(
    options: argparse.Namespace,
    subjects: Sequence[Subject],
    read: Callable[[Subject, Tools, Path], Data],
) -> dict[Subject, Data]:
    """What `read` makes of each subject, given the compilers and the probe."""
    compilers = Tools(options.compilers or options.build_dir)
    probe = Tools(options.build_dir).probe
    problems = Problems()
    found = {}

    def profile(subject: Subject) -> None:
        with problems.noted(subject.name):
            found[subject] = read(subject, compilers, probe)
        bar.update()

    # Much of a package's own build is serial.
    with tqdm(total=len(subjects), desc="Profiling", disable=None) as bar:
        process.in_parallel(profile, subjects)
    if len(found) < MIN_SHARE * len(subjects):
        raise BenchmarkError(
            f"only {len(found)} of {len(subjects)} programs could be profiled"
        )
    return {each: found[each] for each in subjects if each in found}


def folds(programs: Iterable[Program]) -> np.ndarray:
    """Programs that share code carry one tag, and stay in one fold."""
    families = [each.tags[0] if each.tags else each.name for each in programs]
    return np.unique(families, return_inverse=True)[1] % FOLDS


def write_model(path: Path, content: bytes) -> None:
    path.write_bytes(content)
    print(f"wrote {path}, {len(content)} bytes")
