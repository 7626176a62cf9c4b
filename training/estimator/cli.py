"""The command line of training/train-estimator."""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from harness.errors import exit_status
from harness.paths import ROOT
from harness.tools import Tools

from . import calibration, examples, model, programs, suites, validation
from .examples import Examples


def _parts(schema: examples.Schema) -> dict[str, tuple[str, ...]]:
    """The parts whose worth --validate measures, as the features that each adds."""
    names = [each["name"] for each in schema.features]
    elsewhere = ("Sources", "LocationLoads", "CalleeSize", "CalleeCallSites")
    return {
        "evidence from before inlining": ("early",),
        "samples": tuple(name for name in names if name.startswith("Sample.")),
        "topics": schema.of_type("Topic", "Mention"),
        "evidence from other functions": tuple(
            name for name in names if name.endswith(elsewhere)
        ),
    }


def main() -> int:
    options = programs.parser(
        "Trains the branch model. See docs/estimator.md.",
        ROOT / "lib/Estimate/Model/model.bin",
    ).parse_args()
    return exit_status(lambda: _train(options))


def _train(options: argparse.Namespace) -> bool:
    probe = Tools(options.build_dir).probe
    chosen = programs.with_workloads(options)
    files = programs.collect(options, chosen, examples.collect)
    more = programs.collect(options, suites.load(), examples.collect_suite)
    data = examples.load(examples.Schema.of(probe), [*files.values()], [*more.values()])
    print(f"{len(data)} examples from {len(files)} workloads and {len(more)} suites")
    folds = programs.folds(files)
    if options.validate:
        _validate(data, folds, probe)
        return True
    settings = model.Settings()
    models = validation.fit_folds(data, settings, folds)
    powers = calibration.measure(data.of_workloads, models, folds)
    print("Powers of the odds: {:.2f} for branches, {:.2f} for cases".format(*powers))
    fitted = calibration.apply(model.fit(data, settings), powers)
    programs.write_model(options.output, fitted.file(data.schema))
    return True


def _validate(data: Examples, folds: np.ndarray, probe: Path) -> None:
    scored = data.of_workloads

    def report(name: str, probability: np.ndarray) -> None:
        quality = validation.quality(scored, probability)
        print(
            f"| {name} | {quality.missed:.1%} | {quality.branch_error:.4f} "
            f"| {quality.case_hits:.1%} |",
            flush=True,
        )

    def score(name: str, models: list[model.Model]) -> None:
        powers = calibration.measure(scored, models, folds)
        models = [calibration.apply(each, powers) for each in models]
        report(name, validation.held_out(scored, models, folds, probe))

    print(validation.rule_table(scored), end="\n\n")
    print("| Estimator | Missed | Brier score | Cases hit |\n|---|--:|--:|--:|")
    settings = model.Settings()
    models = validation.fit_folds(data, settings, folds)
    score("All of it", models)
    score("Without the rules' caps", [validation.without_caps(m) for m in models])
    for part, features in _parts(data.schema).items():
        models = validation.fit_folds(data, replace(settings, without=features), folds)
        score(f"Without {part}", models)
    score("Without the test suites", validation.fit_folds(scored, settings, folds))
    half = scored[scored.program % 2 == 0]
    score("With half of the workloads", validation.fit_folds(half, settings, folds))
    report("True probabilities", scored.share)
