"""The compilers and tools that build the corpus, and the machines it is built for."""

import functools
import platform
import re
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from . import process


@dataclass(frozen=True)
class Target:
    name: str
    triple: str
    compile_flags: tuple[str, ...]
    link_flags: tuple[str, ...]
    qemu: str
    native: bool  # Whether an x86-64 host runs it without qemu.

    @property
    def emulator(self) -> list[str]:
        """What goes before a command that runs one of this target's programs."""
        return [] if self.native else [self.qemu]


X86_64 = Target(
    "x86-64", "x86_64-linux-gnu", (), ("-fuse-ld=lld",), "qemu-x86_64", True
)
IA32 = Target(
    "ia32",
    "i686-linux-gnu",
    # x87 results depend on which values are spilled, and so on the variant.
    ("--target=i686-linux-gnu", "-msse2", "-mfpmath=sse"),
    ("-static", "-fuse-ld=lld"),
    "qemu-i386",
    True,
)
SPARC = Target(
    "sparc",
    "sparc64-linux-gnu",
    ("--target=sparc64-linux-gnu",),
    ("-static",),
    "qemu-sparc64",
    False,
)
SPARC32 = replace(
    SPARC,
    name="sparc32",
    compile_flags=(*SPARC.compile_flags, "-m32", "-mcpu=v9"),
    qemu="qemu-sparc32plus",
)
AARCH64 = Target(
    "aarch64",
    "aarch64-linux-gnu",
    ("--target=aarch64-linux-gnu",),
    ("-static", "-fuse-ld=lld"),
    "qemu-aarch64",
    False,
)
RISCV64 = Target(
    "riscv64",
    "riscv64-linux-gnu",
    ("--target=riscv64-linux-gnu",),
    ("-static", "-fuse-ld=lld"),
    "qemu-riscv64",
    False,
)

# Those that the corpus is measured on.
TARGETS = {target.name: target for target in (X86_64, IA32, SPARC, AARCH64, RISCV64)}
# Those that Layline acts on, and so those that its correctness is checked on.
SUPPORTED_TARGETS = (X86_64, IA32, SPARC, SPARC32, AARCH64, RISCV64)


@functools.cache
def llvm_tool(name: str) -> Path:
    return Path(process.run(["llvm-config-22", "--bindir"]).text.strip()) / name


@functools.cache
def version(tool: str | Path) -> str:
    # csmith leaves a file in its folder even then.
    with tempfile.TemporaryDirectory() as folder:
        return process.run([tool, "--version"], Path(folder)).text.splitlines()[0]


def clang_version() -> str:
    return version(llvm_tool("clang"))


@functools.cache
def native_target() -> list[str]:
    """What -march=native means here: a processor, and then its features."""
    command = [str(llvm_tool("clang")), "-march=native", "-###", "-c", "-x", "c", "-"]
    plan = process.run(command).errors.decode()
    return re.findall(r'"-target-(?:cpu|feature)" "(.+?)"', plan)


def processor() -> str:
    """With clang's name for it, since a virtual machine may give only the brand."""
    model = re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text())
    return f"{model[1] if model else platform.machine()} ({native_target()[0]})"


def driver(compiler: str, language: str, target: Target) -> list[str]:
    """How a command of "clang" or "gcc" starts, for the language "c" or "c++"."""
    # Debian's packages are written for GCC, and clang rejects some of them by
    # default with what are really warnings.
    if compiler == "clang":
        clang = llvm_tool("clang++" if language == "c++" else "clang")
        quiet = ["-Wno-everything", "-Qunused-arguments"]
        return [str(clang), *target.compile_flags, *quiet]
    return ["g++" if language == "c++" else "gcc", "-w"]
