"""The command line of benchmarks/pipelines."""

import argparse
import os

import numpy as np
from scipy.stats import gmean

from harness import command_line, costed, levels, timing
from harness.costed import Costed
from harness.errors import exit_status
from harness.paths import ROOT
from harness.tools import Tools

from . import accuracy


def main() -> int:
    options = _parser().parse_args()

    def work() -> bool:
        options.run(costed.select(options.programs, Tools(options.build_dir)), options)
        return True

    return exit_status(work)


def _accuracy(programs: list[Costed], options: argparse.Namespace) -> None:
    profiled, estimated = (levels.costs(programs, each) for each in (True, False))
    seconds = levels.seconds(programs, command_line.plan(options))
    print(accuracy.table(profiled, estimated, seconds))


def _tune(programs: list[Costed], options: argparse.Namespace) -> None:
    picks = [each.tune(options.budget, options.profiled) for each in programs]
    rows = [
        [*map(each.subject, ("-O1", "-O2", "-O3")), each.subject(*pick.flags)]
        for each, pick in zip(programs, picks)
    ]
    seconds = np.array(timing.mean_run_times(rows, command_line.plan(options)))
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
        once = timing.Plan("plain", 1, 1, options.cpu)
        run = timing.run_times([subject], once)[0][0]
        build = timing.compile_times([subject], options.cpu)[0]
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


def _sequences(programs: list[Costed], options: argparse.Namespace) -> None:
    builds = [["-O3"], ["-O3", "-layline-sequences"]]
    pairs = [[each.subject(*flags) for flags in builds] for each in programs]
    run = np.array(timing.mean_run_times(pairs, command_line.plan(options)))
    compile = np.array([timing.compile_times(pair, options.cpu) for pair in pairs])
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
        command_line.add_building(own)
        command_line.add_timing(own.add_argument, repeats=2)
        return own

    add("accuracy", _accuracy, ["small"], "Compare costs with run times")

    tune = add("tune", _tune, ["small"], "Time what layline tune picks")
    tune.add_argument("--budget", type=int, default=8)
    tune.add_argument("--no-profile", dest="profiled", action="store_false")

    audited = ["bc", "gsm", "lzip", "mawk", "zlib"]
    add("audit", _audit, audited, "Sum up the waste in loops")

    long = [str(ROOT / "benchmarks/corpus/long.toml")]
    choosing = add("choosing", _choosing, long, "Compare choosing with running all")
    choosing.add_argument("--candidates", type=int, default=100)

    sequences = add("sequences", _sequences, ["small"], "Measure F")
    sequences.add_argument("-r", type=float, default=7, help="the exponent of run time")
    return parser
