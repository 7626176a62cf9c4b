"""Measures what the advice of `layline report` is worth."""

import json
import shlex

from comparing import jumps
from harness import markdown, workload
from harness.costed import Costed
from harness.subject import Subject


def _jumps(subject: Subject) -> int:
    counter = subject.tools.jump_counter
    binary, objects = subject.binary(), subject.objects()
    return jumps.count(subject.recording, binary, objects, counter).jumps


def _row(program: Costed) -> list[str]:
    folder = program.advice()
    wrong = json.loads((folder / "report.json").read_text())["wrongGuesses"]
    patched = program.subject(*shlex.split((folder / "flags").read_text()))
    if program.recording.program.test:
        workload.run_tests(program.recording, patched.objects())
    return [
        program.name,
        str(sum("hint" in each for each in wrong[:10])),
        str(sum("listEntry" in each for each in wrong[:10])),
        str(sum("hint" in each for each in wrong)),
        "pass" if program.recording.program.test else "none",
        f"{_jumps(patched) / _jumps(program.subject()):.3f}",
    ]


def table(programs: list[Costed]) -> str:
    """A failure of a patched program's tests or workload raises."""
    top = ["Hints in the top 10", "List entries in the top 10"]
    heading = ["Program", *top, "Hints in the patch", "Its tests", "Jumps"]
    return markdown.table([heading, *map(_row, programs)])
