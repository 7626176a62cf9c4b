"""Folders outside the source tree, each named after all that went into it."""

import fcntl
import hashlib
import os
import shutil
from collections.abc import Callable
from pathlib import Path

# The file that marks an entry as complete.
_DONE = ".done"


def root() -> Path:
    default = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("LAYLINE_CACHE") or default / "layline").resolve()


def digest(path: Path) -> str:
    """Hashes a file, or the names and contents of all files in a folder."""
    if not path.is_dir():
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    files = sorted(file for file in path.rglob("*") if file.is_file())
    return _hash([(str(file.relative_to(path)), digest(file)) for file in files])


def entry(
    name: str, key: object, make: Callable[[Path], object], resume: bool = False
) -> Path:
    """Returns the folder for `key`, which `make` fills unless it already has.

    The folder is filled in place, since builds record absolute paths. A second
    process waits for the first. What an interrupted `make` left is deleted,
    unless `resume` says that it can carry on from there.
    """
    folder = _folder(name, key)
    done = folder / _DONE
    if done.exists():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{folder}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not done.exists():
            if folder.exists() and not resume:
                shutil.rmtree(folder)
            folder.mkdir(exist_ok=True)
            make(folder)
            done.touch()
    return folder


def has(name: str, key: object) -> bool:
    return (_folder(name, key) / _DONE).exists()


def forget(name: str, key: object) -> None:
    """Makes the next `entry` for this key start again."""
    (_folder(name, key) / _DONE).unlink(missing_ok=True)


def snapshot(file: Path) -> Path:
    """Copies a file to a path that names its content, and so can serve as a key."""
    key = (file.name, digest(file))
    return entry("files/file", key, lambda to: shutil.copy(file, to)) / file.name


def _folder(name: str, key: object) -> Path:
    return root() / f"{name}-{_hash(key)[:16]}"


def _hash(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()
