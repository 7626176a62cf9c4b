"""Two runs make the same object file, and -g changes no code."""

import functools
import re
from collections.abc import Iterator

from harness import build, recording, toolchain
from harness.corpus import Program
from harness.errors import BenchmarkError

from . import csmith
from .case import Case, NotApplicable, Workspace, unprepared
from .settings import Settings

_RANDOM_PROGRAMS = 120


def cases(settings: Settings) -> Iterator[Case]:
    for program in settings.programs:
        try:
            yield from _unit_cases(settings, program)
        except BenchmarkError as error:
            yield unprepared(program.name, error)
    for generated in csmith.programs(settings.seed, settings.limit or _RANDOM_PROGRAMS):
        run = functools.partial(_check_generated, settings, generated)
        yield Case(f"csmith/{generated.name}", run)


def _unit_cases(settings: Settings, program: Program) -> Iterator[Case]:
    recorded = recording.record(program)
    for unit in settings.sample(recorded.units):
        clang = toolchain.driver("clang", unit.language, recorded.target)
        compiler = ["env", "-C", str(unit.cwd), *clang, *unit.flags, "-O2"]
        compiler += ["-x", unit.language, unit.source]
        run = functools.partial(_check, settings, compiler)
        yield Case(f"{program.name}/{unit.name}", run, compiler)


def _check_generated(
    settings: Settings, program: csmith.RandomProgram, workspace: Workspace
) -> None:
    program.copy_to(workspace)
    _check(settings, program.compiler, workspace)


def _check(settings: Settings, compiler: list[str], workspace: Workspace) -> None:
    stock = [*compiler, *build.COMMON_FLAGS, "-c", "-o", "-"]
    layline = [*stock, *settings.layline.clang_flags]
    workspace.run(layline, "layline.o")
    workspace.run(layline, "again.o")
    workspace.run(["cmp", "layline.o", "again.o"])

    changed = _changed_by_debug_info(workspace, layline, "layline")
    if not changed:
        return
    workspace.run(stock, "stock.o")
    if ours := changed - _changed_by_debug_info(workspace, stock, "stock"):
        raise BenchmarkError(f"-g changes {', '.join(sorted(ours))}")
    raise NotApplicable(f"-g changes {', '.join(sorted(changed))} in stock clang too")


def _changed_by_debug_info(
    workspace: Workspace, compiler: list[str], name: str
) -> set[str]:
    """The functions of `name`.o that `compiler` makes differently under -g."""
    workspace.run([*compiler, "-g"], f"{name}-g.o")
    differences = _functions(workspace, name) ^ _functions(workspace, f"{name}-g")
    return {function for function, _ in differences}


def _functions(workspace: Workspace, name: str) -> set[tuple[str, str]]:
    """Each function's name, with its instructions and relocations."""
    objdump = toolchain.llvm_tool("llvm-objdump")
    workspace.run([objdump, "--disassemble", "--reloc", f"{name}.o"], f"{name}.txt")
    listing = (workspace.folder / f"{name}.txt").read_text(errors="replace")
    return set(re.findall(r"^\w+ <(.+)>:\n((?:.+\n)*)", listing, re.MULTILINE))
