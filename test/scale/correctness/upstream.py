"""Takes other projects' tests from Debian's source packages."""

import shlex
from pathlib import Path

from harness import cache, debian, process


def folders(package: str, parent: str, names: tuple[str, ...], inner: str = "") -> Path:
    """Returns `parent` of the upstream tree, with only the folders `names` in it.

    The whole package would unpack to gigabytes. `inner` is a pattern for the xz
    archive that holds the tree, where Debian's archive only wraps that one.
    """

    def fetch(folder: Path) -> None:
        debian.download(["source", "--tar-only", "--only-source", package], folder)
        (archive,) = folder.glob("*.orig.tar.*")
        tar = ["tar", "--extract", "--wildcards", "--no-wildcards-match-slash"]
        depth = f"--strip-components={len(Path(parent).parts) + 1}"
        wanted = [depth, *(f"*/{parent}/{name}" for name in names)]
        if inner:
            unwrap = [*tar, "-f", archive.name, "--to-stdout", f"*/{inner}"]
            pipeline = [unwrap, [*tar, "--xz", "-f", "-", *wanted]]
        else:
            pipeline = [[*tar, "-f", archive.name, *wanted]]
        process.run(process.shell(" | ".join(map(shlex.join, pipeline))), folder)
        archive.unlink()

    return cache.entry(f"sources/{package}-tests", names, fetch)
