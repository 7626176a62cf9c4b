"""Profiles a workload for clang's PGO and for BOLT, and applies BOLT."""

from collections.abc import Sequence
from pathlib import Path

from . import build, cache, process, workload
from .recording import Recording
from .toolchain import llvm_tool

_BOLT_OPTIMISATIONS = (
    "-reorder-blocks=ext-tsp",
    "-reorder-functions=cdsort",
    "-split-functions",
    "-split-all-cold",
    "-split-eh",
)


def run_and_merge(recording: Recording, binary: Path, folder: Path) -> None:
    """Runs the workload, and leaves its profile in `folder`, as "merged"."""
    workload.run(recording, binary, {"LLVM_PROFILE_FILE": f"{folder}/%m.profraw"})
    raw = folder.glob("*.profraw")
    process.run([llvm_tool("llvm-profdata"), "merge", *raw, "-o", "merged"], folder)


def clang_profile(recording: Recording) -> Path:
    """The file for -fprofile-use."""
    generate = ["-O2", "-fprofile-generate"]
    objects = build.compile_units(recording, generate)

    def make(folder: Path) -> None:
        run_and_merge(recording, build.link(recording, objects, generate), folder)

    key = (objects, workload.key(recording))
    return cache.entry(recording.cache_name("pgo"), key, make) / "merged"


def link_with_bolt(
    recording: Recording, objects: Sequence[Path], flags: Sequence[str]
) -> Path:
    """Links and optimises a binary. One profile serves all link orders."""
    keep_relocations = "-Wl,--emit-relocs"
    profile = _bolt_profile(
        recording, build.link(recording, objects, [keep_relocations])
    )
    binary = build.link(recording, objects, [*flags, keep_relocations])

    def make(folder: Path) -> None:
        _bolt(binary, folder, f"-data={profile}", *_BOLT_OPTIMISATIONS)

    key = (binary, profile, _BOLT_OPTIMISATIONS)
    return cache.entry(recording.cache_name("bolted"), key, make) / binary.name


def _bolt_profile(recording: Recording, binary: Path) -> Path:
    def make(folder: Path) -> None:
        output = (
            f"-instrumentation-file={folder}/",
            "-instrumentation-file-append-pid",
        )
        workload.run(recording, _bolt(binary, folder, "-instrument", *output))
        raw = folder.glob("*.fdata")
        process.run([llvm_tool("merge-fdata"), *raw, "-o", "merged"], folder)

    key = (binary, workload.key(recording))
    return cache.entry(recording.cache_name("bolt"), key, make) / "merged"


def _bolt(binary: Path, folder: Path, *options: str) -> Path:
    output = folder / binary.name
    threads = f"-thread-count={process.jobs()}"
    process.run([llvm_tool("llvm-bolt"), binary, "-o", output, threads, *options])
    return output
