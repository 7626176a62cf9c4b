"""Checks that a program prints the same under each scheduler as without Layline.

usage: same_output.py [--targets A,B] [--default-only] [--option NAME]
                      SCRATCH CLANG-ARGUMENT...

Prints the common output, so that a test can check that too.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

SPARC = ["--target=sparc64-linux-gnu", "-static"]
STATIC = ["-static", "-fuse-ld=lld"]
TARGETS = {
    "x86-64": (["--target=x86_64-linux-gnu"], []),
    "ia32": (["--target=i686-linux-gnu", *STATIC], []),
    "sparcv9": (SPARC, ["qemu-sparc64"]),
    "sparc32": (SPARC + ["-m32", "-mcpu=v9"], ["qemu-sparc32plus"]),
    "aarch64": (["--target=aarch64-linux-gnu", *STATIC], ["qemu-aarch64"]),
    "riscv64": (["--target=riscv64-linux-gnu", *STATIC], ["qemu-riscv64"]),
}
SETTINGS = [
    ["scheduler=exttsp"],
    ["scheduler=exttsp", "estimator=uniform"],
    ["scheduler=exttsp", "split-cold", "order-functions"],
    ["scheduler=random", "split-cold"],
    ["scheduler=normal"],
    *(["scheduler=random", f"seed={seed}"] for seed in (1, 2, 3)),
]


def output_of(target, program, arguments):
    flags, emulator = TARGETS[target]
    is_cxx = any(argument.endswith(".cpp") for argument in arguments)
    compiler = "clang++" if is_cxx else "clang"
    subprocess.run([compiler, *flags, *arguments, "-o", program], check=True)
    return subprocess.check_output([*emulator, program], text=True, timeout=60)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--targets", default=",".join(TARGETS))
    parser.add_argument("--default-only", action="store_true")
    parser.add_argument("--option", action="append", default=[])
    parser.add_argument("scratch", type=Path)
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    args = parser.parse_args()

    plugin = "-fpass-plugin=" + os.environ["LAYLINE_PLUGIN"]
    outputs = set()
    for target in args.targets.split(","):
        expected = output_of(target, args.scratch, args.arguments)
        outputs.add(expected)
        for setting in SETTINGS[:1] if args.default_only else SETTINGS:
            flags = [plugin, "-mllvm=-verify-machineinstrs"]
            flags += [f"-mllvm=-layline-{option}" for option in setting + args.option]
            actual = output_of(target, args.scratch, args.arguments + flags)
            if actual != expected:
                sys.exit(f"{target}, {setting}: got {actual!r}, not {expected!r}")
    if len(outputs) > 1:
        sys.exit(f"the targets disagree: {sorted(outputs)}")
    print(outputs.pop(), end="")


if __name__ == "__main__":
    main()
