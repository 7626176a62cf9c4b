"""The command line of training/train-estimator."""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from harness import cache, command_line, corpus
from harness.errors import BenchmarkError, Problems, exit_status
from harness.paths import ROOT
from harness.tools import Tools

from . import examples, model, validation
from .examples import Examples

FOLDS = 5

# Fewer would give a worse model than the one that is there, with no sign of it.
MIN_PROGRAMS = 80


def _parts(schema: examples.Schema) -> dict[str, tuple[str, ...]]:
    """The parts whose worth --validate measures, as the features that each adds."""
    names = [each["name"] for each in schema.features]
    elsewhere = ("Sources", "LocationLoads", "CalleeSize", "CalleeCallSites")
    return {
        "evidence from before inlining": ("early",),
        "topics": schema.of_type("Topic", "Mention"),
        "evidence from other functions": tuple(
            name for name in names if name.endswith(elsewhere)
        ),
    }


def main() -> int:
    options = _parser().parse_args()
    return exit_status(lambda: _train(options))


def _train(options: argparse.Namespace) -> bool:
    tools = Tools(options.build_dir)
    plugin = cache.snapshot(options.plugin) if options.plugin else tools.plugin
    held_out = corpus.select(options.hold_out)
    programs = [p for p in corpus.load_set("training") if p not in held_out]
    data, programs = _collect(programs, plugin, tools.probe)
    if options.validate:
        _validate(data, programs, tools.probe)
    else:
        file = model.fit(data, model.Settings()).file(data.schema)
        options.output.write_bytes(file)
        print(f"wrote {options.output}, {len(file)} bytes")
    return True


def _collect(
    programs: list[corpus.Program], plugin: Path, probe: Path
) -> tuple[Examples, list[corpus.Program]]:
    problems = Problems()
    files = {}
    for program in tqdm(programs, "Profiling", disable=None):
        with problems.noted(program.name):
            files[program] = examples.collect(program, plugin, probe)
    if len(files) < MIN_PROGRAMS:
        raise BenchmarkError(
            f"only {len(files)} programs could be profiled, and {MIN_PROGRAMS} must be"
        )
    data = examples.load(examples.Schema.of(probe), list(files.values()))
    print(f"{len(data)} examples from {len(files)} programs")
    return data, list(files)


def _validate(data: Examples, programs: list[corpus.Program], probe: Path) -> None:
    # Programs that share code carry one tag, and stay in one fold.
    families = [each.tags[0] if each.tags else each.name for each in programs]
    fold = (np.unique(families, return_inverse=True)[1] % FOLDS)[data.program]

    def report(name: str, probability: np.ndarray) -> None:
        quality = validation.quality(data, probability)
        print(
            f"| {name} | {quality.missed:.1%} | {quality.branch_error:.4f} "
            f"| {quality.case_hits:.1%} |",
            flush=True,
        )

    def score(name: str, models: list[model.Model]) -> None:
        report(name, validation.held_out(data, models, fold, probe))

    print(validation.rule_table(data), end="\n\n")
    print("| Estimator | Missed | Brier score | Cases hit |\n|---|--:|--:|--:|")
    settings = model.Settings()
    models = validation.fit_folds(data, settings, fold)
    score("All of it", models)
    score("Without the rules' caps", [validation.without_caps(m) for m in models])
    for part, features in _parts(data.schema).items():
        models = validation.fit_folds(data, replace(settings, without=features), fold)
        score(f"Without {part}", models)
    report("True probabilities", data.share)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description="Trains the branch model. See docs/estimator.md."
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default=ROOT / "lib/Estimate/Model/model.bin",
        help="the model to write (default: the one that is built in)",
    )
    parser.add_argument(
        "--validate",
        action="store_true",
        help="write nothing; cross-validate the rules and each part of the model",
    )
    parser.add_argument(
        "--hold-out",
        nargs="+",
        default=[],
        metavar="PROGRAM",
        help="leave these out, so that they can be used to tune what follows",
    )
    command_line.add_building(parser)
    parser.add_argument(
        "--plugin",
        type=Path,
        help="an earlier build that gathers the same early evidence, and whose "
        "bitcode is in the cache",
    )
    return parser
