"""The ways to compile a program that can be compared."""

import enum
import re
import shlex
from dataclasses import dataclass, replace
from pathlib import Path

from . import cache
from .errors import BenchmarkError
from .toolchain import TARGETS


class Profile(enum.Enum):
    NONE = enum.auto()
    WEIGHTS = enum.auto()  # True branch weights, for the back end alone.
    PGO = enum.auto()
    PGO_AND_BOLT = enum.auto()


@dataclass(frozen=True)
class Variant:
    """`flags` follow -O2. Those that start with -layline- go to the plugin."""

    name: str
    summary: str
    flags: tuple[str, ...] = ()
    plugin: bool = False
    profile: Profile = Profile.NONE
    compiler: str = "clang"
    targets: tuple[str, ...] = tuple(TARGETS)
    first_seed: int = 1  # Of its link orders.

    @property
    def is_lto(self) -> bool:
        return any(flag.startswith("-flto") for flag in self.flags)


def _layline(name: str, summary: str, *flags: str) -> Variant:
    return Variant(name, summary, flags, plugin=True)


def _layline_lto(name: str, summary: str, *flags: str) -> Variant:
    # The plugin needs lld, which does not link for SPARC here.
    return Variant(name, summary, (*flags, "-layline-lto"), True, targets=_X86)


def _pgo(name: str, summary: str, *flags: str, plugin: bool = False) -> Variant:
    # Clang has no profile runtime for SPARC.
    return Variant(name, summary, flags, plugin, Profile.PGO, targets=_X86)


_EXT_TSP = ("-mllvm", "-enable-ext-tsp-block-placement")
_EXT_TSP_UNPROFILED = (*_EXT_TSP, "-mllvm", "-ext-tsp-apply-without-profile")
_HOST = ("x86-64",)
_X86 = ("x86-64", "ia32")

GROUPS = {
    "main": [
        Variant("stock", "clang -O2"),
        Variant(
            "stock-again", "The control: stock, other link orders", first_seed=1001
        ),
        Variant("llvm-exttsp", "LLVM's ExtTSP", _EXT_TSP_UNPROFILED),
        _layline("layline", "Layline"),
    ],
    "references": [
        Variant("O3", "clang -O3", ("-O3",)),
        _layline("layline-O3", "Layline at -O3", "-O3"),
        Variant("gcc", "gcc -O2", compiler="gcc", targets=_HOST),
    ],
    "link-time": [
        Variant("lto", "Full LTO", ("-flto",), targets=_X86),
        Variant("thin-lto", "ThinLTO", ("-flto=thin",), targets=_X86),
        _layline_lto("layline-lto", "Layline with full LTO", "-flto"),
        _layline_lto("layline-thin-lto", "Layline with ThinLTO", "-flto=thin"),
    ],
    "growth": [
        _layline(f"growth-{n}", f"Layline, growth {n}", f"-layline-growth={n}")
        for n in (0, 10, 50, 100)
    ],
    "thresholds": [
        Variant(
            f"threshold-{n}",
            f"clang, threshold {n}",
            ("-mllvm", f"-inline-threshold={n}"),
        )
        for n in (450, 900)
    ],
    "parts": [
        _layline(f"no-{name}", f"Layline without {part}", f"-layline-{option}=false")
        for name, part, option in (
            ("inlining", "steering the inliner", "steer-inlining"),
            ("pricing", "pricing register saves", "price-saves"),
            ("promotion", "promotion", "promote"),
            ("loop-copies", "copies of loops", "copy-loops"),
            ("duplication", "duplication", "duplicate"),
        )
    ],
    "schedulers": [
        _layline(
            name, f"Layline with the scheduler {name}", f"-layline-scheduler={name}"
        )
        for name in ("normal", "random")
    ],
    "estimators": [
        _layline(
            f"estimator-{name}",
            f"Layline with the estimator {name}",
            f"-layline-estimator={name}",
        )
        for name in ("llvm", "uniform", "wu-larus")
    ],
    "ceilings": [
        Variant("true-weights", "Layline on true weights", (), True, Profile.WEIGHTS),
        _pgo("pgo", "PGO"),
        _pgo("pgo-exttsp", "PGO with LLVM's ExtTSP", *_EXT_TSP),
        _pgo("pgo-layline", "PGO with Layline", plugin=True),
        Variant(
            "pgo-bolt", "PGO, then BOLT", profile=Profile.PGO_AND_BOLT, targets=_HOST
        ),
    ],
    "k-sweep": [
        _layline(f"k{k}", f"Layline with K = {k}", f"-layline-split-threshold={k}")
        for k in (0, 4, 16, 64, 128, 512)
    ],
    "sizes": [
        _layline(
            f"{name}-sizes", f"Layline with {name} sizes", f"-layline-sizes={name}"
        )
        for name in ("exact", "fixed")
    ],
}
VARIANTS = {variant.name: variant for group in GROUPS.values() for variant in group}


def select(words: list[str]) -> list[Variant]:
    """The variants that the words mean: each a name, a group or "all"."""
    known = {name: [variant] for name, variant in VARIANTS.items()}
    known |= GROUPS | {"all": list(VARIANTS.values())}
    for word in words:
        if word not in known:
            raise BenchmarkError(f"no variant or group is called '{word}'; try --list")
    return list(dict.fromkeys(variant for word in words for variant in known[word]))


def with_defined(chosen: list[Variant], definitions: list[str]) -> list[Variant]:
    """The chosen variants, and then one for each definition."""
    result = [*chosen, *map(_define, definitions)]
    names = [variant.name for variant in result]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise BenchmarkError(f"two variants are called '{repeated[0]}'")
    return result


def _define(text: str) -> Variant:
    """Makes a variant from "NAME=[VARIANT] FLAG...", on top of stock by default."""
    name, equals, definition = text.partition("=")
    if not equals or not re.fullmatch(r"\w[\w.+-]*", name):
        raise BenchmarkError(f"'{text}' is not of the form NAME=[VARIANT] FLAG...")
    try:
        words = shlex.split(definition)
    except ValueError as error:
        raise BenchmarkError(f"variant '{name}': {error}") from error
    base = VARIANTS["stock"]
    if words and not words[0].startswith("-"):
        if words[0] not in VARIANTS:
            raise BenchmarkError(f"no variant is called '{words[0]}'; try --list")
        base = VARIANTS[words.pop(0)]
    return replace(
        base,
        name=name,
        summary=definition,
        flags=(*base.flags, *map(_pin_file, words)),
        plugin=base.plugin or any(word.startswith("-layline-") for word in words),
    )


def _pin_file(flag: str) -> str:
    """Makes -option=FILE depend on the file's content, and not on the cwd."""
    option, _, value = flag.partition("=")
    return f"{option}={cache.snapshot(Path(value))}" if Path(value).is_file() else flag
