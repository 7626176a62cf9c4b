"""Profiles Debian packages on their own tests, which need no workload written."""

import shlex
import shutil
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness import cache, debian, process, toolchain
from harness.errors import BenchmarkError
from harness.paths import ROOT

LIST = ROOT / "training/suites.toml"

# Later tests mostly run the same code again.
TEST_SECONDS = 25

# Tests get no network, and no process of theirs outlives them. Many refuse to run
# as root.
SANDBOX = (
    "unshare --map-user=65534 --map-group=65534 --net --pid --mount-proc --kill-child"
).split()


@dataclass(frozen=True)
class Suite:
    name: str  # Of a Debian source package.
    # For configure, CMake or Meson; with a plain Makefile, the target that tests.
    arguments: str


def load() -> list[Suite]:
    return [Suite(*each) for each in tomllib.loads(LIST.read_text()).items()]


def profile(suite: Suite, flags: Sequence[str]) -> list[Path]:
    """The bitcode of each unit that ran. Its counts are beside it."""
    sources = debian.source_package(suite.name)
    key = (suite, sources, list(flags), toolchain.clang_version())
    folder = cache.entry(
        f"suites/{suite.name}/counts", key, lambda to: run(suite, sources, flags, to)
    )
    return sorted(folder.glob("*.bc"))


def run(suite: Suite, sources: Path, flags: Sequence[str], folder: Path) -> None:
    """`flags` load the probe's plugin, which fills `folder`."""
    here = Path(__file__).resolve().parent
    tree = shutil.copytree(sources, folder / "tree", symlinks=True)
    env = {
        "LAYLINE_FLAGS": " ".join([*flags, "-mllvm", f"-probe-folder={folder}"]),
        "TEST_SECONDS": str(TEST_SECONDS),
        "LAYLINE_TREE": str(tree),
        "HOME": str(tree),
        "TMPDIR": str(folder),
    }
    for variable, language in ("CC", "c"), ("CXX", "c++"):
        compiler = toolchain.driver("clang", language, toolchain.X86_64)
        env[variable] = shlex.join([str(here / "profile-compiler"), *compiler])
    script = [str(here / "run-suite"), *shlex.split(suite.arguments)]
    done = process.run([*SANDBOX, *script], tree, env, what="the build")
    (folder / "log").write_bytes(done.output + done.errors)
    # Tests leave folders that nobody may write to.
    shutil.rmtree(tree, ignore_errors=True)

    for counts in folder.glob("*.counts"):
        if not any(counts.read_bytes()):
            counts.unlink()
            counts.with_suffix(".bc").unlink()
    if not any(folder.glob("*.bc")):
        raise BenchmarkError(f"its tests ran none of its code; see {folder}/log")
