"""LLVM's own test files pass the machine verifier with Layline, if they do without."""

import functools
import re
import shlex
from collections.abc import Iterator
from pathlib import Path

from harness.errors import BenchmarkError
from harness.toolchain import llvm_tool

from . import upstream
from .case import Case, NotApplicable, Workspace
from .settings import Settings

_PACKAGE = "llvm-toolchain-22"
_FOLDERS = ("X86", "SPARC", "AArch64", "RISCV")

# The test's own input and output, and flags that would keep placement from running.
_DROPPED = re.compile(
    r"-|.*%/?[st].*|--?(o=.*|O=?0|filetype=.*|verify-machineinstrs.*|enable-new-pm.*"
    r"|(start|stop)-(after|before)=.*|run-pass=.*|passes=.*|debug|debug-only=.*)"
)
_TAKES_A_VALUE = re.compile(
    r"(?<!\S)(--?(?:o|filetype|run-pass|passes|st\w+-(?:after|before))) +"
)
# Layline leaves these alone, so a RUN line for one of them would test nothing.
_OTHER_TARGET = re.compile(
    r"-m(triple|arch)[= ]\S*(riscv32|_be|_32|x32|apple|darwin|macos|win|mingw|uefi)"
)
_REDIRECTION = re.compile(r"(?<!\S)[\d&]?[<>]+\s*\S+")


def cases(settings: Settings) -> Iterator[Case]:
    root = upstream.folders(_PACKAGE, "llvm/test/CodeGen", _FOLDERS)
    for folder in _FOLDERS:
        for file in settings.sample(sorted((root / folder).rglob("*.ll"))):
            run = functools.partial(_check, settings, file)
            yield Case(str(file.relative_to(root)), run, file)


def _flags(file: Path) -> list[str]:
    """The flags of the first RUN line that gives the file itself to llc, if any.

    Lines for a target that Layline supports come before the others.
    """
    lines = re.findall(r"\bRUN:(.*)", file.read_text(errors="replace"))
    script = re.sub(r"\\\s*\n", " ", "\n".join(lines))
    runs = re.findall(r"^\s*llc\s([^|\n]*%s[^|\n]*)", script, re.MULTILINE)
    for arguments in sorted(runs, key=lambda run: bool(_OTHER_TARGET.search(run))):
        arguments = _REDIRECTION.sub("", arguments.partition("&&")[0])
        words = shlex.split(_TAKES_A_VALUE.sub(r"\1=", arguments))
        kept = [word for word in words if not _DROPPED.fullmatch(word)]
        return [re.sub("%[Sp]", str(file.parent), word) for word in kept]
    return []


def _check(settings: Settings, file: Path, workspace: Workspace) -> None:
    # Only an object file shows undefined labels and branches out of range, but some
    # tests cannot be assembled.
    for kind in ("obj", "asm"):
        llc = [str(llvm_tool("llc")), str(file), *_flags(file)]
        llc += ["-verify-machineinstrs", f"-filetype={kind}", "-o", "output"]
        try:
            for layline in settings.schedulers.values():
                workspace.run([*llc, *layline.llc_flags])
            return
        except BenchmarkError:
            if workspace.succeeds(llc):
                raise
    raise NotApplicable("stock llc fails too")
