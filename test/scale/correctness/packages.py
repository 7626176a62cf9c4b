"""Real packages build as docs/integration.md says, and pass their tests."""

import functools
import shutil
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness import debian, process
from harness.errors import BenchmarkError
from harness.toolchain import llvm_tool

from .case import Case, NotApplicable, Workspace
from .settings import Settings

_BUILD = "build"


@dataclass(frozen=True)
class Package:
    name: str
    system: str
    products: Sequence[str]
    lto: bool = False
    options: Sequence[str] = ()


def cases(settings: Settings) -> Iterator[Case]:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())
    for name in settings.sample(list(table)):
        package = Package(name, **table[name])
        yield Case(name, functools.partial(_check, settings, package), package)


def _wrappers(prefix: Path) -> list[str]:
    tools = [f"{x}={llvm_tool('llvm-' + x.lower())}" for x in ("AR", "NM", "RANLIB")]
    return [f"CC={prefix}/bin/layline-cc", f"CXX={prefix}/bin/layline-c++", *tools]


def _autotools(package: Package, prefix: Path) -> Iterator[process.Command]:
    # Not every package can be built outside its tree.
    yield ["ln", "-s", "source", _BUILD]
    inside = ["env", "-C", "source"]
    yield [*inside, "sh", "-c", "test -e configure || autoreconf --install"]
    flags = "-O2 -flto" if package.lto else "-O2"
    variables = [*_wrappers(prefix), f"CFLAGS={flags}", f"CXXFLAGS={flags}"]
    yield [*inside, "./configure", *variables, *package.options]
    yield [*inside, "make"]
    yield [*inside, "make", "check"]


def _cmake(package: Package, prefix: Path) -> Iterator[process.Command]:
    variables = {
        "C_COMPILER": llvm_tool("clang"),
        "CXX_COMPILER": llvm_tool("clang++"),
        "BUILD_TYPE": "Release",
        "INTERPROCEDURAL_OPTIMIZATION": package.lto,
        "POLICY_DEFAULT_CMP0069": "NEW",
        "PROJECT_TOP_LEVEL_INCLUDES": next(prefix.rglob("LaylineEverywhere.cmake")),
    }
    defines = [f"-DCMAKE_{name}={value}" for name, value in variables.items()]
    yield ["cmake", "-GNinja", "-Ssource", f"-B{_BUILD}", *defines, *package.options]
    yield ["ninja", "-j1", "-C", _BUILD]
    yield ["ctest", "--test-dir", _BUILD, "--output-on-failure", "--no-tests=error"]


def _meson(package: Package, prefix: Path) -> Iterator[process.Command]:
    options = ["--buildtype=release", f"-Db_lto={package.lto}", *package.options]
    yield ["env", *_wrappers(prefix), "meson", "setup", _BUILD, "source", *options]
    yield ["ninja", "-j1", "-C", _BUILD]
    yield ["meson", "test", "-C", _BUILD, "--timeout-multiplier=10"]


_ROUTES = {"autotools": _autotools, "cmake": _cmake, "meson": _meson}


def _check(settings: Settings, package: Package, workspace: Workspace) -> str:
    if settings.options:
        raise NotApplicable("it is built with the default options")
    folder = workspace.folder
    sources = debian.source_package(package.name)
    shutil.copytree(sources, folder / "source", symlinks=True)
    prefix = folder / "prefix"
    built = settings.tools.build_dir.resolve()
    workspace.run(["cmake", "--install", built, "--prefix", prefix])
    for command in _ROUTES[package.system](package, prefix):
        workspace.run(command)

    products = []
    for pattern in package.products:
        if not (found := sorted((folder / _BUILD).glob(pattern))):
            raise BenchmarkError(f"the build made no {pattern}")
        products += [path.relative_to(folder) for path in found]
    found_in = workspace.run([prefix / "bin/layline", "check", *products])
    return found_in.splitlines()[0]
