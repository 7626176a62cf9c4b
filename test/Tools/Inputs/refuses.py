"""Checks that layline refuses each OUTPUT, names it and leaves it as it was.

usage: refuses.py LAYLINE OUTPUT... -- SUBCOMMAND ARGUMENT...
"""

import subprocess
import sys
from pathlib import Path

dashes = sys.argv.index("--")
layline, *outputs = sys.argv[1:dashes]
_, subcommand, *arguments = sys.argv[dashes:]
for output in outputs:
    before = Path(output).read_bytes()
    command = [layline, subcommand, "-o", output, *arguments]
    result = subprocess.run(command, capture_output=True, text=True)
    if Path(output).read_bytes() != before:
        sys.exit(f"{output} was overwritten")
    if result.returncode != 1 or f"'{output}' is an input" not in result.stderr:
        sys.exit(f"{output}: status {result.returncode}\n{result.stderr}")
