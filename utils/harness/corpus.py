"""Reads and checks the descriptions of programs."""

import dataclasses
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import cache
from .errors import BenchmarkError
from .paths import ROOT
from .toolchain import TARGETS

SETS = {
    "evaluation": ROOT / "benchmarks/corpus/evaluation",
    "training": ROOT / "training/corpus",
}


@dataclass(frozen=True)
class Program:
    """One table of a description. docs/benchmarking.md explains each key."""

    name: str
    here: Path
    build: str
    binary: str
    workload: str
    package: str = ""
    directory: str = ""
    prepare: str = ""
    check: str = ""
    tuning: str = ""
    test: str = ""
    needs: tuple[str, ...] = ()
    targets: tuple[str, ...] = ("x86-64",)
    tags: tuple[str, ...] = ()

    def script_key(self, script: str) -> object:
        """A cache key for a script, with each file that it names as $HERE/FILE."""
        files = [self.here / name for name in _files_named_in(script)]
        return script, [(str(file), cache.digest(file)) for file in files]


_KEYS = {
    field.name: field
    for field in dataclasses.fields(Program)
    if field.name not in ("name", "here")
}


def load_file(path: Path) -> list[Program]:
    try:
        tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, UnicodeError, tomllib.TOMLDecodeError) as error:
        raise BenchmarkError(f"{path}: {error}") from error
    if not tables:
        raise BenchmarkError(f"{path}: describes no program")
    programs = []
    for name, table in tables.items():
        try:
            programs.append(_parse(name, table, path.resolve().parent))
        except ValueError as error:
            raise BenchmarkError(f"{path}: {name}: {error}") from error
    return programs


def load_set(name: str) -> list[Program]:
    """The programs of "evaluation" or "training", by name."""
    files = SETS[name].glob("*.toml")
    programs = [program for file in files for program in load_file(file)]
    return _unique(sorted(programs, key=lambda program: program.name))


def select(words: list[str]) -> list[Program]:
    """The programs that the words mean: each a file, a set, a name or a tag."""
    return _unique([program for word in words for program in _look_up(word)])


def _look_up(word: str) -> list[Program]:
    if word.endswith(".toml"):
        return load_file(Path(word))
    if word in SETS:
        return load_set(word)
    # A tag selects from one set only, so that the two are never mixed by accident.
    for name in SETS:
        found = [each for each in load_set(name) if word in (each.name, *each.tags)]
        if found:
            return found
    raise BenchmarkError(f"no program, tag or set is called '{word}'; try --list")


def _unique(programs: list[Program]) -> list[Program]:
    by_name: dict[str, Program] = {}
    for program in programs:
        if by_name.setdefault(program.name, program) != program:
            raise BenchmarkError(f"two programs are called '{program.name}'")
    return list(by_name.values())


def _parse(name: str, table: object, here: Path) -> Program:
    if not isinstance(table, dict):
        raise ValueError("a key must follow a [program] header")
    if not re.fullmatch(r"\w[\w.+-]*", name):
        raise ValueError("a name is made of letters, digits and _.+-")
    values = {key: _parse_value(key, value) for key, value in table.items()}
    for key, field in _KEYS.items():
        if field.default is dataclasses.MISSING and not values.get(key):
            raise ValueError(f"'{key}' is missing")
    program = Program(name, here, **values)
    if bool(program.package) == bool(program.directory):
        raise ValueError("give either 'package' or 'directory'")
    package = r"[a-z0-9][a-z0-9.+-]+(/[a-z]+)?"
    if program.package and not re.fullmatch(package, program.package):
        raise ValueError(f"'{program.package}' is not the name of a Debian package")
    if program.directory and not (here / program.directory).is_dir():
        raise ValueError(f"there is no directory {here / program.directory}")
    for target in program.targets:
        if target not in TARGETS:
            raise ValueError(f"unknown target '{target}'; use {', '.join(TARGETS)}")
    for key in ("build", "prepare", "workload", "check", "tuning", "test"):
        for file in _files_named_in(getattr(program, key)):
            if not (here / file).exists():
                raise ValueError(f"'{key}' names {here / file}, which does not exist")
    return program


def _parse_value(key: str, value: object) -> Any:
    if isinstance(value, dict):
        raise ValueError(f"'{key}' is a table; quote a name that has a dot in it")
    if key not in _KEYS:
        raise ValueError(f"unknown key '{key}'; the keys are {', '.join(_KEYS)}")
    if _KEYS[key].type is str:
        if not isinstance(value, str):
            raise ValueError(f"'{key}' must be a string")
        return value
    if not isinstance(value, list) or not all(isinstance(v, str) for v in value):
        raise ValueError(f"'{key}' must be a list of strings")
    return tuple(value)


def _files_named_in(script: str) -> list[str]:
    """The paths after $HERE, each cut at the folder above any wildcard."""
    paths = re.findall(r'\$\{?HERE\}?"?/([\w./+-]*[*?[{$]?)', script)
    return [re.sub(r"[^/]*[*?[{$]$", "", path) for path in paths]
