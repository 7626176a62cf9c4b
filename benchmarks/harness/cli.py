"""The command line of benchmarks/compare."""

import argparse

from . import check, corpus
from .errors import BenchmarkError
from .toolchain import TARGETS


def main() -> int:
    parser = argparse.ArgumentParser(prog="compare")
    parser.add_argument("programs", nargs="+")
    parser.add_argument("--check", action="store_true", required=True)
    parser.add_argument("--targets", default="x86-64")
    parser.add_argument("-O", dest="level", default="2")
    options = parser.parse_args()
    status = 0
    for program in corpus.select(options.programs):
        for name in options.targets.split(","):
            try:
                line = check.check(program, TARGETS[name], options.level)
            except BenchmarkError as error:
                line, status = str(error), 1
            print(f"{program.name} ({name}): {line}", flush=True)
    return status
