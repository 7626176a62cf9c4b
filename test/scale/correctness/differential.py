"""Compares Layline's builds of a generated program with an unoptimised one.

The builds are linked into one executable with a driver, since links and emulators
cost more than these programs do. drivers/builds.h says what it prints. The reference
is -O0 because stock clang is at times wrong as well. It is built only after a
difference, to tell its faults from Layline's.
"""

import contextlib
import functools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness import cache, debian, process, toolchain
from harness.errors import BenchmarkError
from harness.toolchain import Target

from .case import Case, NotApplicable, Workspace
from .draws import Draw, draws
from .settings import Layline, Settings

_DRIVERS = Path(__file__).resolve().with_name("drivers")
_REFERENCE = "reference"
_STOCK = "stock"
# A program takes hundredths of a second, unless it hangs.
_SECONDS = 2

# What came of each trial of one build.
Results = dict[str, str]


@dataclass(frozen=True)
class Generated:
    driver: str  # The name of a source file in drivers/, and of its header.
    language: str
    functions: Sequence[Sequence[str]]  # The body of each, as lines.
    flags: Sequence[str] = ()

    @property
    def file(self) -> str:
        return "program.c" if self.language == "c" else "program.cpp"

    @property
    def text(self) -> str:
        lines = [f'#include "{self.driver}.h"']
        names = [f"f{number}" for number in range(len(self.functions))]
        for name, body in zip(names, self.functions):
            lines += ["", *block(f"FUNCTION({name})", body)]
        return "\n".join([*lines, "", f"REGISTER({', '.join(names)});", ""])


def block(head: str, body: Iterable[str]) -> list[str]:
    """The lines of a compound statement."""
    return [f"{head} {{".lstrip(), *(f"  {line}" for line in body), "}"]


def cases(
    settings: Settings,
    count: int,
    generate: Callable[[Draw], Generated],
    builds: Mapping[str, Layline],
) -> Iterator[Case]:
    """`count` programs, unless the settings have a limit."""

    def run(draw: Draw, workspace: Workspace) -> None:
        check(generate(draw), draw, builds, workspace)

    debian.require_installed(("qemu-user",))
    for draw in draws(settings.seed, settings.limit or count):
        yield Case(draw.name, functools.partial(run, draw))


def check(
    program: Generated,
    draw: Draw,
    builds: Mapping[str, Layline],
    workspace: Workspace,
) -> None:
    """Raises if one of `builds` gets a trial wrong that stock clang gets right."""
    executable = _Executable(program, draw.target, workspace)
    executable.add(_REFERENCE, ["-O0"])
    for name, layline in builds.items():
        executable.add(name, [draw.level, *layline.clang_flags])
    executable.link()
    ended, results = executable.run()
    if ended and all(results[name] == results[_REFERENCE] for name in builds):
        return

    executable.add(_STOCK, [draw.level])
    executable.link()
    # One at a time, so that a crash or a hang costs no other build its results.
    judge({name: executable.run(name)[1][name] for name in executable.builds})


def judge(results: Mapping[str, Results]) -> None:
    """Says who is to blame, for a program that went wrong with all builds in it."""
    expected = results[_REFERENCE]

    def wrong(name: str) -> list[str]:
        got = results[name]
        return [each for each in expected | got if got.get(each) != expected.get(each)]

    if "end" not in expected:
        raise BenchmarkError("the program does not end at -O0")
    excused = set(wrong(_STOCK))
    faults = []
    for name, got in results.items():
        if trials := [trial for trial in wrong(name) if trial not in excused]:
            first = trials[0]
            faults.append(
                f"{name} gives {got.get(first, 'nothing')} for {first}, "
                f"not {expected.get(first, 'nothing')}"
            )
    if faults:
        raise BenchmarkError("; ".join(faults))
    if not excused:
        raise BenchmarkError("the builds go wrong only when they run together")
    raise NotApplicable("stock clang is wrong too")


class _Executable:
    """A driver, and the builds of one program that have been added to it."""

    def __init__(
        self, program: Generated, target: Target, workspace: Workspace
    ) -> None:
        self.builds: list[str] = []
        self._program = program
        self._target = target
        self._workspace = workspace
        self._driver = _driver(program.driver, target)
        (workspace.folder / program.file).write_text(program.text)

    def add(self, name: str, flags: Sequence[str]) -> None:
        clang = toolchain.driver("clang", self._program.language, self._target)
        clang += [*flags, *self._program.flags, f"-I{_DRIVERS}", f"-DBUILD={name}"]
        self._workspace.run([*clang, "-c", self._program.file, "-o", f"{name}.o"])
        self.builds.append(name)

    def link(self) -> None:
        clang = toolchain.driver("clang", "c++", self._target)
        clang += [*self._target.link_flags, str(self._driver)]
        objects = [f"{name}.o" for name in self.builds]
        self._workspace.run([*clang, *objects, "-o", "program"])

    def run(self, *only: str) -> tuple[bool, dict[str, Results]]:
        """Whether it ran to its end, and what each build printed by then."""
        output = f"{'-'.join(only) or 'all'}.txt"
        ended = False
        with contextlib.suppress(BenchmarkError):
            command = [*self._target.emulator, "./program", *only]
            self._workspace.run(command, output, _SECONDS)
            ended = True
        results: dict[str, Results] = {name: {} for name in self.builds}
        text = (self._workspace.folder / output).read_text(errors="replace")
        for line in text.splitlines():
            name, _, rest = line.partition(" ")
            trial, _, result = rest.partition(": ")
            results.setdefault(name, {})[trial] = result
        return ended, results


@functools.cache
def _driver(name: str, target: Target) -> Path:
    clang = toolchain.driver("clang", "c++", target)
    # The driver reuses memory under other types, as the programs do.
    clang += ["-O2", "-fno-strict-aliasing", "-c", "-o", "driver.o"]
    key = (clang, toolchain.version(clang[0]), cache.digest(_DRIVERS))

    def make(folder: Path) -> None:
        process.run([*clang, _DRIVERS / f"{name}.cpp"], folder)

    return cache.entry(f"verify/{name}-{target.name}", key, make) / "driver.o"
