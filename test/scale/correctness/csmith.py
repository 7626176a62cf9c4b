"""Random programs from csmith print the same with Layline as without."""

import functools
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness import cache, debian, toolchain
from harness.errors import BenchmarkError

from .case import Case, Workspace
from .draws import Draw, draws
from .settings import Settings

_COUNT = 1000

# Nearly every program either ends at once or never does.
_STOCK_SECONDS = 1
_LAYLINE_SECONDS = 10
_ATTEMPTS = 12


@dataclass(frozen=True)
class RandomProgram:
    draw: Draw

    @property
    def name(self) -> str:
        return self.draw.name

    @property
    def compiler(self) -> list[str]:
        """The command that compiles the program, once it is in the workspace."""
        clang = toolchain.driver("clang", "c", self.draw.target)
        return [*clang, self.draw.level, "-I/usr/include/csmith", "program.c"]

    def copy_to(self, workspace: Workspace) -> None:
        """Writes program.c, and stock.txt with what it prints without Layline."""
        clang = toolchain.version(self.compiler[0])
        key = (self, self.compiler, clang, toolchain.version("csmith"))
        folder = cache.entry(f"csmith/{self.name}", key, self._generate)
        for name in ("program.c", "stock.txt"):
            shutil.copy(folder / name, workspace.folder)

    def build_and_run(
        self, workspace: Workspace, name: str, flags: Sequence[str], limit: int
    ) -> None:
        target = self.draw.target
        workspace.run([*self.compiler, *flags, *target.link_flags, "-o", name])
        workspace.run([*target.emulator, f"./{name}"], f"{name}.txt", limit)

    def _generate(self, folder: Path) -> None:
        """Tries one seed after another, until stock clang's build runs to its end."""
        workspace = Workspace(folder)
        seeds = self.draw.dice()
        for _ in range(_ATTEMPTS):
            try:
                workspace.run(["csmith", "-s", str(seeds.getrandbits(31))], "program.c")
                self.build_and_run(workspace, "stock", [], _STOCK_SECONDS)
            except BenchmarkError as error:
                last = error
            else:
                (folder / "stock").unlink()
                return
        raise BenchmarkError(f"stock clang failed on {_ATTEMPTS} programs: {last}")


def programs(seed: int, count: int) -> list[RandomProgram]:
    debian.require_installed(("csmith", "libcsmith-dev", "qemu-user"))
    return [RandomProgram(draw) for draw in draws(seed, count)]


def cases(settings: Settings) -> Iterator[Case]:
    for program in programs(settings.seed, settings.limit or _COUNT):
        yield Case(program.name, functools.partial(_check, settings, program))


def _check(settings: Settings, program: RandomProgram, workspace: Workspace) -> None:
    program.copy_to(workspace)
    for name, layline in settings.schedulers.items():
        program.build_and_run(workspace, name, layline.clang_flags, _LAYLINE_SECONDS)
        workspace.run(["diff", "stock.txt", f"{name}.txt"])
