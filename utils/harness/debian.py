"""Downloads Debian packages without changing the machine's own apt state."""

import os
import platform
import re
from pathlib import Path

from . import cache, process
from .errors import BenchmarkError, Unavailable


def source_package(name: str) -> Path:
    """The unpacked and patched tree of a source package. Do not write to it.

    NAME/RELEASE is the package in another release of Debian.
    """
    package, _, release = name.partition("/")

    def fetch(folder: Path) -> None:
        arguments = ["source", "--download-only", "--only-source", package]
        download(arguments, folder, release)
        process.run(["dpkg-source", "-x", *folder.glob("*.dsc"), "tree"], folder)

    return cache.entry(f"sources/{name}", name, fetch) / "tree"


def source_version(name: str) -> str:
    (control,) = source_package(name).parent.glob("*.dsc")
    return control.stem.partition("_")[2]


def binary_package(name: str) -> Path:
    """The files that a binary package would install."""

    def fetch(folder: Path) -> None:
        download(["download", name], folder)
        process.run(["dpkg-deb", "-x", *folder.glob("*.deb"), "tree"], folder)

    return cache.entry(f"packages/{name}", name, fetch) / "tree"


def require_installed(names: tuple[str, ...]) -> None:
    if not names:
        return
    listing = process.run(["dpkg-query", "-Wf", "${db:Status-Status} ${Package}\n"])
    installed = re.findall(r"^installed (.+)", listing.text, re.MULTILINE)
    if missing := [name for name in names if name not in installed]:
        raise Unavailable(f"needs `apt-get install {' '.join(missing)}`")


def download(arguments: list[str], folder: Path, release: str = "") -> None:
    try:
        _apt_get(_private_state(release), arguments, folder)
    except BenchmarkError as error:
        raise Unavailable(f"cannot fetch {arguments[-1]}: {error}") from error


def _private_state(other_release: str) -> Path:
    """Package lists, sources included, for the machine's own Debian mirrors."""
    release = platform.freedesktop_os_release().get("VERSION_CODENAME", "")
    query = ["apt-get", "indextargets", "--no-release-info", "--format"]
    mirrors = process.run([*query, "$(REPO_URI) $(RELEASE) $(COMPONENT)"]).text
    entries = [
        f"{kind} {mirror}\n"
        for mirror in sorted(set(mirrors.splitlines()))
        if mirror.split()[1].startswith(release)
        for kind in ("deb", "deb-src")
    ]
    if other_release:
        entries = [
            each.replace(f" {release} ", f" {other_release} ")
            for each in entries
            if each.startswith("deb-src ") and f" {release} " in each
        ]

    def update(folder: Path) -> None:
        (folder / "sources.list").write_text("".join(entries))
        (folder / "lists" / "partial").mkdir(parents=True)
        _apt_get(folder, ["update", "--error-on=any"], folder)

    return cache.entry("apt/state", entries, update)


def _apt_get(state: Path, arguments: list[str], cwd: Path) -> None:
    options = [
        f"-oDir::Etc::SourceList={state}/sources.list",
        "-oDir::Etc::SourceParts=-",
        f"-oDir::State::Lists={state}/lists",
        f"-oDir::Cache={state}",
    ]
    # The user's environment holds the proxy settings.
    process.run(["apt-get", "-q", *options, *arguments], cwd, os.environ, what="apt")
