"""The corpus programs pass their own tests with Layline, and with a profile too."""

import dataclasses
import functools
import shlex
from collections.abc import Iterator
from pathlib import Path

from harness import build, recording, workload
from harness.corpus import Program
from harness.subject import Subject
from harness.variants import VARIANTS, Variant

from .case import Case, NotApplicable, Workspace
from .settings import Settings

_VARIANTS = ("layline", "pgo-layline")


def cases(settings: Settings) -> Iterator[Case]:
    for program in settings.sample(settings.programs):
        for name in _VARIANTS:
            flags = (*VARIANTS[name].flags, *settings.options)
            variant = dataclasses.replace(VARIANTS[name], flags=flags)
            run = functools.partial(_check, settings, program, variant)
            inputs = (program, program.script_key(program.test))
            yield Case(f"{program.name}/{name}", run, inputs)


def _check(
    settings: Settings, program: Program, variant: Variant, workspace: Workspace
) -> None:
    if not program.test:
        raise NotApplicable("it has no test suite")
    # The harness runs the commands, so the way to repeat them is through it.
    verify = Path(__file__).resolve().parent.with_name("verify")
    tools = f"--build-dir={settings.tools.build_dir.resolve()}"
    again = [str(verify), "suites", "--programs", program.name, tools]
    workspace.record(shlex.join([*again, *settings.options]))

    recorded = recording.record(program)
    objects = Subject(recorded, variant, settings.tools).objects()
    (workspace.folder / "program").symlink_to(build.link(recorded, objects))
    workload.run_tests(recorded, objects)
