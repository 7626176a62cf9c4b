"""Compiles a kernel once, and links a library for each of its placements."""

import functools
import re
from pathlib import Path

from harness import cache, process, toolchain
from harness.build import COMMON_FLAGS
from harness.subject import with_plugin_prefix
from harness.tools import Tools
from harness.variants import Variant

from . import placement
from .kernels import FOLDER, HEADER, Kernel

LEVELS = {"O2": ("-O2",), "O3-native": ("-O3", "-march=native")}
# Calls bind to the current version of a function only if the linker sees it.
_SYSTEM_LIBRARIES = ("libstdc++.so", "libm.so.6", "libgcc_s.so.1", "libc.so.6")


def driver() -> Path:
    """The program that loads the libraries and times them."""
    folder = FOLDER / "driver"
    command = [*_clang("c++"), "-O2", *map(str, sorted(folder.glob("*.cpp")))]

    def make(to: Path) -> None:
        process.run([*command, "-o", to / "driver"], what="building the driver")

    sources = cache.digest(folder), cache.digest(HEADER)
    key = (command, sources, toolchain.clang_version())
    return cache.entry("kernels/driver", key, make) / "driver"


def libraries(
    kernel: Kernel, level: str, variant: Variant, tools: Tools, copies: int
) -> list[Path]:
    """Builds the copies of a kernel, or finds them in the cache."""
    unit = _compile(kernel, level, variant, tools)
    names = [f"{copy}.so" for copy in range(copies)]

    def make(folder: Path) -> None:
        sections = _code_sections(unit)
        scripts = placement.linker_scripts(sections, copies, variant.first_seed)
        for name, script in zip(names, scripts):
            _link(unit, script, folder / name)

    # By content, since a change to the plugin leaves most objects as they were.
    # Variants with equal objects still get files of their own: the loader would
    # map a shared one once, and its code would be warmer than the others'.
    placer = cache.digest(Path(placement.__file__))
    key = (cache.digest(unit), variant.name, variant.first_seed, copies, placer)
    folder = cache.entry(f"kernels/{kernel.name}/libraries", key, make)
    return [folder / name for name in names]


def _compile(kernel: Kernel, level: str, variant: Variant, tools: Tools) -> Path:
    command = [*_clang(kernel.language), *LEVELS[level], *COMMON_FLAGS, kernel.flag]
    if variant.plugin:
        command.append(f"-fpass-plugin={tools.plugin}")
    command += [*with_plugin_prefix(variant.flags), "-c", str(kernel.source)]

    def make(folder: Path) -> None:
        output = folder / "kernel.o"
        process.run([*command, "-o", output], what=f"compiling as {variant.name}")

    sources = cache.digest(kernel.source), cache.digest(HEADER)
    key = (command, sources, toolchain.clang_version(), toolchain.native_target())
    return cache.entry(f"kernels/{kernel.name}/object", key, make) / "kernel.o"


def _code_sections(unit: Path) -> list[str]:
    table = process.run([toolchain.llvm_tool("llvm-size"), "-A", unit]).text
    return re.findall(r"^\.text\S*", table, re.M)


def _link(unit: Path, script: str, library: Path) -> None:
    """The object was compiled for an executable, as -fPIC would change its code.

    -Bsymbolic lets it be a library all the same. lld runs without clang, which
    would take longer to start than the link takes.
    """
    script_file = library.with_suffix(".ld")
    script_file.write_text(script)
    flags = ["-shared", "-Bsymbolic", "--eh-frame-hdr", "--threads=1"]
    files = ["-T", script_file, unit, *_system_libraries(), "-o", library]
    lld = toolchain.llvm_tool("ld.lld")
    process.run([lld, *flags, *map(str, files)], what="linking")


@functools.cache
def _system_libraries() -> list[str]:
    return [
        process.run([*_clang("c++"), f"-print-file-name={name}"]).text.strip()
        for name in _SYSTEM_LIBRARIES
    ]


def _clang(language: str) -> list[str]:
    return toolchain.driver("clang", language, toolchain.X86_64)
