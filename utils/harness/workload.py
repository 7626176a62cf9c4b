"""Runs a program's workload or test suite with a given binary, and checks it."""

import contextlib
import hashlib
import shlex
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from . import build, cache, inputs, process, toolchain
from .errors import BenchmarkError
from .recording import Recording

# A miscompiled program may never end.
_TIME_LIMIT = ["timeout", "--verbose", "--kill-after=10", "30m"]


def run(
    recording: Recording,
    binary: Path,
    env: Mapping[str, str] = {},
    runner: Sequence[str] = (),
) -> float:
    """Runs the workload, checks its output, and returns its CPU seconds.

    `runner` is a command to run the binary under, in place of the target's own.
    """
    expected = expected_output(recording)
    seconds, output = _run(recording, binary, env, runner)
    if output != expected:
        raise BenchmarkError(f"the output of {binary} differs from the -O0 build's")
    return seconds


def run_tests(recording: Recording, objects: Sequence[Path]) -> None:
    """Runs the package's own tests against these objects, and raises if one fails."""
    binary = build.link(recording, objects)
    with _scratch(recording, binary, _prepared(recording)) as (cwd, env):
        # From an archive, a test that has its own main takes only what it needs.
        env["LIBRARY"] = str(cwd.parent / "library.a")
        process.run([toolchain.llvm_tool("llvm-ar"), "qcs", env["LIBRARY"], *objects])
        for variable, language in ("CC", "c"), ("CXX", "c++"):
            driver = toolchain.driver("clang", language, recording.target)
            env[variable] = shlex.join(driver)
        _script(recording, "test", cwd, env)


@contextlib.contextmanager
def tuning_command(recording: Recording) -> Iterator[str]:
    """What `layline tune --run` takes: the script `tuning`, or else the workload."""
    program = recording.program
    prepared = _prepared(recording)
    with _scratch(recording, recording.binary, None) as (cwd, variables):
        del variables["PROGRAM"]
        folder = shlex.quote(str(cwd))
        script = cwd.parent / "script"
        script.write_text(
            f"rm -rf {folder}; cp -a {shlex.quote(str(prepared))} {folder}\n"
            f"cd {folder}\n{program.tuning or program.workload}"
        )
        settings = shlex.join(f"{name}={value}" for name, value in variables.items())
        yield f"env {settings} PROGRAM={{}} bash -euo pipefail {script}"


def expected_output(recording: Recording) -> str:
    """A hash of what the package's own build prints."""

    def make(folder: Path) -> None:
        (folder / "sha256").write_text(_run(recording, recording.binary, {}, ())[1])

    folder = cache.entry(recording.cache_name("expected"), key(recording), make)
    return (folder / "sha256").read_text()


def key(recording: Recording) -> object:
    """A cache key for anything that is learned from running the workload."""
    program = recording.program
    scripts = (program.workload, program.check)
    return _prepared(recording), [program.script_key(each) for each in scripts]


def _run(
    recording: Recording, binary: Path, env: Mapping[str, str], runner: Sequence[str]
) -> tuple[float, str]:
    with _scratch(recording, binary, _prepared(recording), runner) as (cwd, variables):
        finished = _script(recording, "workload", cwd, {**variables, **env})
        output = finished.output
        if recording.program.check:
            _install(recording, recording.binary, Path(variables["PROGRAM"]))
            output = _script(recording, "check", cwd, variables, output).output
        elif not output:
            raise BenchmarkError("the workload prints nothing, and has no 'check'")
    # The scratch folder's path differs from run to run, so it must not count.
    output = output.replace(bytes(cwd.parent), b"")
    return finished.seconds, hashlib.sha256(output).hexdigest()


def _prepared(recording: Recording) -> Path:
    """The folder of which every run gets a copy."""
    program = recording.program

    def make(folder: Path) -> None:
        with _scratch(recording, recording.binary, None) as (cwd, variables):
            _script(recording, "prepare", cwd, variables)
            shutil.copytree(cwd, folder / "files", symlinks=True)

    parts = (recording.tree, program.script_key(program.prepare), _inputs(recording))
    return cache.entry(recording.cache_name("prepared"), parts, make) / "files"


def _inputs(recording: Recording) -> dict[str, str]:
    """$INPUTS, which is downloaded only for the programs that use it."""
    program = recording.program
    scripts = program.prepare + program.workload + program.check + program.test
    scripts += program.tuning
    return {"INPUTS": str(inputs.folder())} if "INPUTS" in scripts else {}


@contextlib.contextmanager
def _scratch(
    recording: Recording, binary: Path, start: Path | None, runner: Sequence[str] = ()
) -> Iterator[tuple[Path, dict[str, str]]]:
    """A folder to run in, and the variables that the scripts see."""
    with tempfile.TemporaryDirectory(prefix="layline-") as name:
        cwd = Path(name, "run")
        if start:
            shutil.copytree(start, cwd, symlinks=True)
        else:
            cwd.mkdir()
        program = Path(name, "bin", recording.binary.name)
        program.parent.mkdir()
        _install(recording, binary, program, runner)
        yield cwd, {
            "PROGRAM": str(program),
            "TREE": str(recording.tree),
            "HERE": str(recording.program.here),
            "HOME": str(cwd),
            "TMPDIR": name,
            **_inputs(recording),
        }


def _install(
    recording: Recording, binary: Path, path: Path, runner: Sequence[str] = ()
) -> None:
    """Makes `path` a command of one word that runs the binary."""
    path.unlink(missing_ok=True)
    if not runner and recording.target.native:
        path.symlink_to(binary.resolve())
        return
    command = shlex.join([*(runner or [recording.target.qemu]), str(binary.resolve())])
    path.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    path.chmod(0o755)


def _script(
    recording: Recording,
    name: str,
    cwd: Path,
    env: Mapping[str, str],
    stdin: bytes = b"",
) -> process.Finished:
    command = [*_TIME_LIMIT, *process.shell(getattr(recording.program, name))]
    return process.run(command, cwd, env, stdin, what=f"the '{name}' script")
