"""A function of 200,000 blocks costs llc at most a tenth more time and memory."""

import functools
import random
from collections.abc import Callable, Iterator

from harness import debian
from harness.errors import BenchmarkError
from harness.toolchain import llvm_tool

from .case import Case, Workspace
from .settings import Settings

_BLOCKS = 200_000
_MAX_RATIO = 1.1

# Given a block's number, the two blocks that it branches to, or the one.
Shape = Callable[[int, random.Random], tuple[int, ...]]


def _diamonds(block: int, _: random.Random) -> tuple[int, ...]:
    top = block - block % 3
    return (top + 1, top + 2) if block == top else (top + 3,)


def _loops(block: int, generator: random.Random) -> tuple[int, ...]:
    """One small loop after another, with forward branches inside each."""
    # LLVM takes quadratic time to add preheaders, which would hide Layline's share.
    preheader = block - block % 10
    if block == preheader:
        return (block + 1,)
    latch = preheader + 9
    other = preheader + 1 if block == latch else generator.randint(block + 1, latch)
    return tuple(dict.fromkeys((block + 1, other)))


_SHAPES: dict[str, Shape] = {"diamonds": _diamonds, "loops": _loops}


def cases(settings: Settings) -> Iterator[Case]:
    debian.require_installed(("time",))
    for name, shape in settings.sample(list(_SHAPES.items())):
        yield Case(name, functools.partial(_check, settings, shape), settings.repeats)


def _function(shape: Shape, generator: random.Random) -> Iterator[str]:
    """Volatile accesses keep LLVM from merging blocks or folding branches."""
    yield "@state = external dso_local global i32\n"
    yield "define void @huge() nounwind {\n  br label %b0\n"
    for block in range(_BLOCKS):
        labels = [f"label %b{min(to, _BLOCKS)}" for to in shape(block, generator)]
        yield f"b{block}:\n"
        if len(labels) == 1:
            yield f"  store volatile i32 {block}, ptr @state\n  br {labels[0]}\n"
            continue
        predicate = generator.choice(("eq", "ne", "slt", "ugt"))
        yield f"  %v{block} = load volatile i32, ptr @state\n"
        yield f"  %c{block} = icmp {predicate} i32 %v{block}, {block}\n"
        yield f"  br i1 %c{block}, {', '.join(labels)}\n"
    yield f"b{_BLOCKS}:\n  ret void\n}}\n"


def _cost(workspace: Workspace, flags: list[str]) -> tuple[float, float]:
    """The CPU seconds and the peak mebibytes of one run of llc."""
    llc = [str(llvm_tool("llc")), "-mtriple=x86_64-linux-gnu", "-O2", "-filetype=obj"]
    time = ["time", "--format=%U %S %M", "--output=/dev/stdout"]
    report = workspace.run([*time, *llc, *flags, "huge.ll"])
    user, system, kibibytes = map(float, report.split())
    return user + system, kibibytes / 1024


def _check(settings: Settings, shape: Shape, workspace: Workspace) -> str:
    with (workspace.folder / "huge.ll").open("w") as file:
        file.writelines(_function(shape, random.Random(settings.seed)))
    stock, layline = [], []
    for _ in range(settings.repeats):
        stock.append(_cost(workspace, []))
        layline.append(_cost(workspace, settings.layline.llc_flags))

    # Noise only ever adds, so the least of each figure is the truest.
    least = [map(min, zip(*runs)) for runs in (stock, layline)]
    figures = list(zip(("s", "MiB"), *least))
    summary = ", ".join(
        f"{before:.1f} -> {after:.1f} {unit} ({after / before:.2f}x)"
        for unit, before, after in figures
    )
    if any(after > _MAX_RATIO * before for _, before, after in figures):
        raise BenchmarkError(f"{summary}: more than {_MAX_RATIO}x")
    return summary
