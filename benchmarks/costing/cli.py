"""The command line of benchmarks/pipelines."""

import argparse
import json
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.stats import gmean
from tqdm import tqdm

from harness import corpus, recording, timing
from harness.errors import exit_status
from harness.tools import Tools

from . import boxes, model, sequences
from .command import Costed

ROOT = Path(__file__).resolve().parents[2]

# Training programs of every kind that compile quickly: each is built many times.
TRAINING = """
bc bwbasic clipper cliquer depqbf discount giflib gpp gsm htmlcxx jansson
jimtcl jq libconfig lmdb lodepng lz4 lzip mawk muparser mxml ncompress original-awk
potrace qqwing shine snappy soundtouch tinyscheme tinyxml2 tre ucpp voro yajl zlib
zopfli
""".split()


def main() -> int:
    options = _parser().parse_args()

    def work() -> bool:
        tools = Tools(options.build_dir)
        chosen = corpus.select(options.programs)
        options.run([Costed(recording.record(each), tools) for each in chosen], options)
        return True

    return exit_status(work)


def _seconds(
    programs: Sequence[Costed],
    builds: Sequence[Sequence[Sequence[str]]],
    options: argparse.Namespace,
) -> np.ndarray:
    """Run times by program and build. Equal builds are timed once."""
    plan = timing.Plan("shuffled", options.orders, options.repeats, _cpu())
    rows = []
    for program, flags in zip(tqdm(programs, "Timing", disable=None), builds):
        subjects = [program.subject(*each) for each in flags]
        distinct = list(dict.fromkeys(subjects))
        times = timing.run_times(distinct, plan)
        rows.append([gmean(times[distinct.index(each)]) for each in subjects])
    return np.array(rows)


def _cpu() -> int:
    return max(os.sched_getaffinity(0))


def _level_seconds(programs: list[Costed], options: argparse.Namespace) -> np.ndarray:
    levels = [[level] for level in model.LEVELS]
    return _seconds(programs, [levels] * len(programs), options)


def _write(path: Path, content: object) -> None:
    path.write_text(json.dumps(content, indent=1) + "\n")
    print(f"wrote {path}")


def _fit(programs: list[Costed], options: argparse.Namespace) -> None:
    profiled = model.costs(programs, profiled=True)
    _write(options.output, model.fit(profiled, _level_seconds(programs, options)))


def _accuracy(programs: list[Costed], options: argparse.Namespace) -> None:
    profiled, estimated = (model.costs(programs, each) for each in (True, False))
    print(model.accuracy(profiled, estimated, _level_seconds(programs, options)))


def _tune(programs: list[Costed], options: argparse.Namespace) -> None:
    picks = [each.tune(options.budget, options.profiled) for each in programs]
    levels = [["-O1"], ["-O2"], ["-O3"]]
    seconds = _seconds(programs, [[*levels, pick.flags] for pick in picks], options)
    gains = np.column_stack([seconds[:, 1], seconds[:, :3].min(axis=1)])
    gains = gains / seconds[:, 3:] - 1
    print("| Program | Pick | Over -O2 | Over the fastest level | Dropped | Seconds |")
    print("|---|---|--:|--:|--:|--:|")
    for program, pick, gain in zip(programs, picks, gains):
        print(
            f"| {program.name} | {pick.name} | {gain[0]:+.1%} | {gain[1]:+.1%} "
            f"| {pick.dropped} | {pick.seconds:.0f} |"
        )
    mean = gmean(gains + 1) - 1
    print(f"| Geometric mean | | {mean[0]:+.1%} | {mean[1]:+.1%} | | |")


def _choosing(programs: list[Costed], options: argparse.Namespace) -> None:
    for program in programs:
        choose = program.tune(options.candidates - 3, profiled=True).seconds
        profile = float((program.profile().parent / "seconds").read_text())
        subject = program.subject("-O2")
        once = timing.Plan("plain", 1, 1, _cpu())
        run = timing.run_times([subject], once)[0][0]
        build = timing.compile_times([subject], _cpu())[0]
        # Timed runs cannot share the machine, but builds can.
        every = options.candidates * (run + build / len(os.sched_getaffinity(0)))
        print(
            f"{program.name}: profiling {profile:.0f} s, choosing {choose:.0f} s; "
            f"one run {run:.1f} s, so all would take {every:.0f} s: "
            f"{every / (profile + choose):.1f} times as long"
        )


def _audit(programs: list[Costed], options: argparse.Namespace) -> None:
    kinds = ("invariant-load", "invariant-store", "reload", "spill", "jump", "division")
    print(f"| Program | {' | '.join(kinds)} |\n|---|{'--:|' * len(kinds)}")
    for program in programs:
        audit = program.audit()
        shares = (audit["totals"].get(k, 0) / audit["instructions"] for k in kinds)
        print(f"| {program.name} | {' | '.join(f'{s:.1%}' for s in shares)} |")


def _train_sequences(programs: list[Costed], options: argparse.Namespace) -> None:
    table = json.loads(options.table.read_text())
    measured = [
        sequences.measure(each, table, options.r)
        for each in tqdm(programs, "Measuring", disable=None)
    ]
    parts = [each for _, each in measured]

    def train(on: list[boxes.Functions]) -> tuple[int, list[boxes.Box]]:
        pooled = sequences.without_gains(sequences.pool(on))
        return boxes.train(pooled, options.q, options.boxes, options.min_gain)

    default, found = train(parts)
    folds = min(4, len(parts))
    held_out = [
        train([p for i, p in enumerate(parts) if i % folds != fold] or parts)
        for fold in range(folds)
    ]
    functions = sequences.pool(parts)
    count = len(functions.run)
    choices = {name: np.full(count, i) for i, name in enumerate(table["sequences"])}
    choices["The boxes"] = boxes.choose(default, found, functions.traits)
    choices["Boxes trained on other programs"] = np.concatenate(
        [boxes.choose(*held_out[i % folds], p.traits) for i, p in enumerate(parts)]
    )
    base = functions.value(np.zeros(count, dtype=int))
    print(f"{count} functions\n\n| Sequence | Run | Compile | F |\n|---|--:|--:|--:|")
    for name, choice in choices.items():
        run, compile = (each.sum() for each in functions.costs(choice))
        print(
            f"| {name} | {run / len(programs):.3f} "
            f"| {(compile + functions.fixed_compile) / len(programs):.3f} "
            f"| {np.exp(functions.value(choice) - base):.3f} |"
        )
    _write(options.table, sequences.with_boxes(table, measured[0][0], default, found))


def _sequences(programs: list[Costed], options: argparse.Namespace) -> None:
    builds = [["-O3"], ["-O3", "-layline-sequences"]]
    run = _seconds(programs, [builds] * len(programs), options)
    compile = np.array(
        [
            timing.compile_times([each.subject(*flags) for flags in builds], _cpu())
            for each in programs
        ]
    )
    rows = {
        each.name: (a[1] / a[0], b[1] / b[0])
        for each, a, b in zip(programs, run, compile)
    }
    means = gmean(list(rows.values()))
    rows["Geometric mean"] = (means[0], means[1])
    rows["Totals"] = (
        run[:, 1].sum() / run[:, 0].sum(),
        compile[:, 1].sum() / compile[:, 0].sum(),
    )
    print("| Program | Run time | Compile time | F |\n|---|--:|--:|--:|")
    for name, (a, b) in rows.items():
        print(f"| {name} | {a:.3f} | {b:.3f} | {a ** options.r * b:.3f} |")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pipelines", description="See docs/pipelines.md."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(
        name: str, run: object, on: list[str], text: str
    ) -> argparse.ArgumentParser:
        own = commands.add_parser(name, help=text, description=text)
        own.set_defaults(run=run)
        own.add_argument("programs", nargs="*", default=on, help="as for compare")
        own.add_argument("--build-dir", type=Path, default=ROOT / "build")
        own.add_argument("--orders", type=int, default=8, help="links of each build")
        own.add_argument("--repeats", type=int, default=2, help="runs of each link")
        return own

    fit = add("fit", _fit, TRAINING, "Fit the cost model's weights")
    weights = ROOT / "lib/Tuning/Cost/weights.json"
    fit.add_argument("-o", "--output", type=Path, default=weights)
    add("accuracy", _accuracy, ["small"], "Compare costs with run times")

    tune = add("tune", _tune, ["small"], "Time what layline tune picks")
    tune.add_argument("--budget", type=int, default=8)
    tune.add_argument("--no-profile", dest="profiled", action="store_false")

    audited = ["bc", "gsm", "lzip", "mawk", "zlib"]
    add("audit", _audit, audited, "Sum up the waste in loops")

    long = [str(corpus.CORPUS / "long.toml")]
    choosing = add("choosing", _choosing, long, "Compare choosing with running all")
    choosing.add_argument("--candidates", type=int, default=100)

    train = add("train-sequences", _train_sequences, TRAINING, "Train the boxes")
    table = ROOT / "lib/Tuning/Sequence/sequences.json"
    train.add_argument("--table", type=Path, default=table, help="read and rewritten")
    train.add_argument("-q", type=int, default=2000, help="fewest functions in a box")
    train.add_argument("--boxes", type=int, default=2, help="most boxes")
    train.add_argument("--min-gain", type=float, default=0.01, help="of F, by a box")
    for each in train, add("sequences", _sequences, ["small"], "Measure F"):
        each.add_argument("-r", type=float, default=7, help="the exponent of run time")
    return parser
