"""Compares Layline's block sizes with those in the object file.

usage: check_sizes.py block|function SCRATCH CLANG-ARGUMENT...

The error is the sum of the absolute errors of the blocks, or of the functions,
over the sum of their true sizes. More than 3% fails.
"""

import json
import os
import re
import subprocess
import sys

LIMIT = 0.03


def estimate(obj, arguments):
    plugin = "-fpass-plugin=" + os.environ["LAYLINE_PLUGIN"]
    command = ["clang", plugin, "-mllvm=-layline-print-sizes", "-c", "-o", obj]
    log = subprocess.check_output(
        command + arguments, stderr=subprocess.STDOUT, text=True
    )
    return {
        name: [int(size) for size in sizes.split()]
        for sizes, name in re.findall(r"layline-sizes:([ \d]*) in (.*)", log)
    }


def read_object(obj, option):
    command = ["llvm-readobj", "--elf-output-style=JSON", option, obj]
    return json.loads(subprocess.check_output(command))[0]


def block_pairs(obj, arguments):
    guessed = estimate(obj, arguments + ["-fbasic-block-address-map"])
    # llvm-readobj cannot apply IA-32's relocations to the map.
    linked = obj + ".linked"
    link = ["ld.lld", "--noinhibit-exec", "--no-warnings", obj, "-o", linked]
    subprocess.run(link, check=True)
    for entry in read_object(linked, "--bb-addr-map")["BBAddrMap"]:
        function = entry["Function"]
        sizes = [block["Size"] for block in function["BB Ranges"][0]["BB Entries"]]
        yield from zip(guessed[function["Name"]], sizes, strict=True)


def function_pairs(obj, arguments):
    guessed = estimate(obj, arguments)
    for entry in read_object(obj, "--symbols")["Symbols"]:
        symbol = entry["Symbol"]
        if symbol["Name"]["Name"] in guessed:
            yield sum(guessed[symbol["Name"]["Name"]]), symbol["Size"]


def main():
    unit, obj, *arguments = sys.argv[1:]
    read = {"block": block_pairs, "function": function_pairs}[unit]
    pairs = list(read(obj, arguments))
    error = sum(abs(guess - size) for guess, size in pairs)
    error /= sum(size for _, size in pairs)
    print(f"{len(pairs)} {unit}s, error {error:.2%}")
    sys.exit(error > LIMIT)


if __name__ == "__main__":
    main()
