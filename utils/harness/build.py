"""Replays the units of a recorded build with other flags, and links them.

Files that flags name must be at paths that change with their content, as all
paths in the cache do. `cache.snapshot` gives any other file such a path.
"""

from collections.abc import Sequence
from pathlib import Path

from . import cache, process, toolchain
from .recording import Recording, Unit

# Lets the linker move each function by itself.
COMMON_FLAGS = ("-ffunction-sections",)


def compile_unit(
    recording: Recording,
    unit: Unit,
    flags: Sequence[str],
    output: Path,
    compiler: str = "clang",
    bitcode: Path | None = None,
) -> process.Finished:
    """Compiles a unit's source, or `bitcode` in its place, without the cache."""
    driver = toolchain.driver(compiler, unit.language, recording.target)
    source = [str(bitcode)] if bitcode else ["-x", unit.language, unit.source]
    command = [*driver, *unit.flags, *flags, "-c", *source, "-o", str(output)]
    return process.run(command, unit.cwd, what=f"compiling {unit.cwd / unit.source}")


def compile_units(
    recording: Recording,
    flags: Sequence[str],
    compiler: str = "clang",
    bitcode: Sequence[Path] = (),
) -> list[Path]:
    """One object for each unit, or one bitcode file if `flags` say -emit-llvm."""
    suffix = ".bc" if "-emit-llvm" in flags else ".o"
    inputs = dict(zip(recording.units, bitcode))

    def fill(folder: Path) -> None:
        def make(unit: Unit) -> None:
            output = folder / (unit.name + suffix)
            if not output.exists():
                partial = output.with_suffix(".partial")
                given = inputs.get(unit)
                compile_unit(recording, unit, flags, partial, compiler, given)
                partial.rename(output)

        process.in_parallel(make, recording.units)

    version = toolchain.version(toolchain.driver(compiler, "c", recording.target)[0])
    key = (recording.units, list(flags), version, list(bitcode))
    folder = cache.entry(recording.cache_name("objects"), key, fill, resume=True)
    return [folder / (unit.name + suffix) for unit in recording.units]


def link_once(
    recording: Recording, objects: Sequence[Path], flags: Sequence[str], output: Path
) -> process.Finished:
    """Links objects as the package's own build did, without the cache."""
    command = [*_link_command(recording, objects, flags), "-o", str(output)]
    return process.run(command, recording.link_cwd, what=f"linking {output.name}")


def link(
    recording: Recording, objects: Sequence[Path], flags: Sequence[str] = ()
) -> Path:
    """Returns the binary."""
    name = recording.binary.name

    def make(folder: Path) -> None:
        link_once(recording, objects, flags, folder / name)

    # Callers may bring objects from outside the cache.
    command = _link_command(recording, objects, flags)
    key = (command, [each.stat().st_mtime_ns for each in objects])
    return cache.entry(recording.cache_name("binary"), key, make) / name


def optimise_at_link(
    recording: Recording, bitcode: Sequence[Path], flags: Sequence[str]
) -> list[Path]:
    """The objects that an LTO link makes, which can then be linked in any order."""

    def make(folder: Path) -> None:
        keep = [f"-Wl,--lto-obj-path={folder}/lto.o", f"-flto-jobs={process.jobs()}"]
        link_once(recording, bitcode, [*flags, *keep], folder / "binary")
        (folder / "binary").unlink()

    key = _link_command(recording, bitcode, flags)
    folder = cache.entry(recording.cache_name("lto"), key, make)
    return sorted(each for each in folder.glob("lto.o*") if each.stat().st_size)


def _link_command(
    recording: Recording, objects: Sequence[Path], flags: Sequence[str]
) -> list[str]:
    target = recording.target
    return [
        *toolchain.driver("clang", recording.link_language, target),
        *map(str, objects),
        # Or an archive's member at -O0 could be taken for its copy of a template.
        *["-lstdc++"] * (recording.link_language == "c++"),
        *recording.link_arguments,
        *target.link_flags,
        *flags,
    ]
