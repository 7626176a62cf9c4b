"""GCC's run-time tests pass with Layline, if they do with stock clang."""

import functools
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from harness import debian, toolchain
from harness.errors import BenchmarkError
from harness.toolchain import SUPPORTED_TARGETS, Target

from . import upstream
from .case import Case, NotApplicable, Workspace
from .settings import Settings

_PACKAGE = "gcc-12"
_C_FOLDER = "gcc.c-torture/execute"
_CXX_FOLDERS = ("g++.dg/torture", "g++.dg/eh")
_SECONDS = 20

# The dialects that GCC 12 assumes. A test's own -std comes later, and so wins.
_DIALECTS = {"c": "-std=gnu17", "c++": "-std=gnu++17"}
# The rest set the level, or name GCC's own passes and warnings.
_KEPT_OPTIONS = re.compile(
    r"-(std=|D|l).+|-f(no-)?(builtin.*|check-new|common|exceptions|fast-math"
    r"|gnu89-inline|inline|instrument-functions|omit-frame-pointer|pic|strict-.+|wrapv)"
)


def cases(settings: Settings) -> Iterator[Case]:
    debian.require_installed(("qemu-user",))
    folders = (_C_FOLDER, *_CXX_FOLDERS)
    root = upstream.folders(_PACKAGE, "gcc/testsuite", folders, "gcc-*.tar.xz")
    for files in (_c_tests(root), _cxx_tests(root)):
        for file in settings.sample(sorted(files)):
            for target in SUPPORTED_TARGETS:
                run = functools.partial(_check, settings, file, target)
                yield Case(f"{file.relative_to(root)}/{target.name}", run, file)


def _c_tests(root: Path) -> Iterator[Path]:
    for pattern in ("*.c", "ieee/*.c"):
        yield from (root / _C_FOLDER).glob(pattern)


def _cxx_tests(root: Path) -> Iterator[Path]:
    for folder in _CXX_FOLDERS:
        for file in (root / folder).rglob("*.C"):
            if re.search(rb"\{\s*dg-do\s+run\b", file.read_bytes()):
                yield file


def arguments(file: Path) -> list[str]:
    """The sources of a test, and those of its options that matter to clang."""
    text = file.read_text(errors="replace")
    options = _directive(text, "options") + _directive(text, "additional-options")
    others = [file.with_name(name) for name in _directive(text, "additional-sources")]
    return [*map(str, [file, *others]), *filter(_KEPT_OPTIONS.fullmatch, options)]


def _directive(text: str, name: str) -> list[str]:
    """The words of each dg-`name` that is not for some targets only."""
    found = re.findall(rf'\{{\s*dg-{name}\s+(?:\{{\s*)?"?([^"{{}}]*)"?\s*\}}', text)
    return " ".join(found).split()


def _check(
    settings: Settings, file: Path, target: Target, workspace: Workspace
) -> None:
    language = "c" if file.suffix == ".c" else "c++"
    clang = [*toolchain.driver("clang", language, target), "-O2", _DIALECTS[language]]
    clang += [*arguments(file), *target.link_flags, "-lm"]

    def build_and_run(name: str, flags: Sequence[str]) -> None:
        workspace.run([*clang, *flags, "-o", name])
        workspace.run([*target.emulator, f"./{name}"], limit=_SECONDS)

    try:
        build_and_run("layline", settings.layline.clang_flags)
    except BenchmarkError:
        try:
            build_and_run("stock", [])
        except BenchmarkError:
            raise NotApplicable("it fails with stock clang too") from None
        raise
