"""Runs a package's own build once, and learns from it how to build the binary."""

import json
import re
import shlex
import shutil
from dataclasses import dataclass
from pathlib import Path

from . import arguments, cache, debian, process, toolchain
from .corpus import Program
from .errors import BenchmarkError
from .toolchain import X86_64, Target


@dataclass(frozen=True)
class Unit:
    """One source file of a program. `flags` hold no -O, -g or -o."""

    name: str  # Unique in the program, and fit for a file name.
    cwd: Path
    source: str
    language: str
    flags: tuple[str, ...]


@dataclass(frozen=True)
class Recording:
    program: Program
    target: Target
    tree: Path  # The package after its own build.
    units: tuple[Unit, ...]
    link_cwd: Path
    link_language: str
    link_arguments: tuple[str, ...]

    @property
    def binary(self) -> Path:
        """The program as its own build made it, at -O0."""
        return self.tree / self.program.binary

    def cache_name(self, kind: str) -> str:
        return _cache_name(self.program, self.target, kind)


def sources(program: Program) -> Path:
    if program.package:
        return debian.source_package(program.package)
    return program.here / program.directory


def record(program: Program, target: Target = X86_64) -> Recording:
    """Fetches and builds a program, unless that is cached."""
    debian.require_installed(program.needs)
    original = sources(program)
    key = (
        debian.source_version(program.package)
        if program.package
        else cache.digest(original),
        program.script_key(program.build),
        program.binary,
        target,
        toolchain.clang_version(),
    )
    folder = cache.entry(
        _cache_name(program, target, "build"),
        key,
        lambda folder: _build(program, target, original, folder),
    )
    return _read(program, target, folder)


def _cache_name(program: Program, target: Target, kind: str) -> str:
    return f"programs/{program.name}/{target.name}/{kind}"


def _build(program: Program, target: Target, original: Path, folder: Path) -> None:
    tree = shutil.copytree(original, folder / "tree", symlinks=True)
    (folder / "log").mkdir()
    env = {
        "CC": _write_recorder(folder, "cc", "c", target),
        "CXX": _write_recorder(folder, "c++", "c++", target),
        "HOST": target.triple,
        "HERE": str(program.here),
        "HOME": str(folder),
        "MAKEFLAGS": f"-j{process.jobs()}",
    }
    process.run(process.shell(program.build), tree, env, what=f"the build in {tree}")
    binary = tree / program.binary
    if not binary.is_file():
        raise BenchmarkError(f"the build did not make {binary}")
    marks = _marks(binary)
    for library in marks["libraries"]:
        if any(tree.rglob(library)):
            raise BenchmarkError(f"the build must link its own {library} statically")
    (folder / "marks.json").write_text(json.dumps(marks))


def _write_recorder(folder: Path, name: str, language: str, target: Target) -> str:
    """Makes $CC a single word, which is all that some build systems accept."""
    recorder = Path(__file__).resolve().with_name("record-compiler")
    compiler = [*toolchain.driver("clang", language, target), *target.link_flags]
    command = shlex.join([str(recorder), str(folder / "log"), language, *compiler])
    script = folder / name
    script.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    script.chmod(0o755)
    return str(script)


def _marks(file: Path) -> dict[str, list[str]]:
    """The recorded commands, source files and libraries that went into an ELF file."""
    readelf = toolchain.llvm_tool("llvm-readelf")
    text = process.run([readelf, "-ds", "-p", ".GCC.command.line", file]).text
    return {
        "compiles": sorted(set(re.findall(r"LAYLINE_COMPILE_(\w+)", text))),
        "links": re.findall(r" ABS LAYLINE_LINK_(\w+)", text),
        "files": re.findall(r" FILE .* ABS (.+)", text),
        "libraries": re.findall(r"Shared library: \[(.+)\]", text),
    }


def _read(program: Program, target: Target, folder: Path) -> Recording:
    def command(mark: str) -> tuple[Path, str, arguments.Arguments]:
        cwd, language, *words = (folder / "log" / mark).read_text().split("\0")[:-1]
        return Path(cwd), language, arguments.parse(words, Path(cwd), language)

    marks = json.loads((folder / "marks.json").read_text())
    if not marks["compiles"] or not marks["links"]:
        raise BenchmarkError(
            f"{program.binary} was not compiled and linked by $CC or $CXX, "
            "or was stripped"
        )
    # One command may compile several files, of which the link took only some.
    compiled = sorted(
        (cwd, source, language, tuple(parsed.compile_flags))
        for cwd, _, parsed in map(command, marks["compiles"])
        for source, language in parsed.sources
        if Path(source).name in marks["files"]
    )
    units = tuple(
        Unit(f"{number}-{Path(unit[1]).stem}", *unit)
        for number, unit in enumerate(compiled)
    )
    cwd, language, link = command(marks["links"][-1])
    # Objects from assembly stay. So do archives, which come after the replayed
    # objects and so give only what those lack.
    kept = tuple(word for word in link.link_arguments if not _is_replayed(cwd / word))
    return Recording(program, target, folder / "tree", units, cwd, language, kept)


def _is_replayed(file: Path) -> bool:
    if file.suffix not in (".o", ".lo", ".obj"):
        return False
    return not file.exists() or b"LAYLINE_COMPILE_" in file.read_bytes()
