"""Builds one program in one variant, from its flags to its binaries."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import build, probe, process, profiles
from .recording import Recording
from .tools import Tools
from .variants import Profile, Variant

# How the links of one variant differ. Padding moves the code but keeps its
# order, so that it hides nothing of what a variant does to that order.
LINK_ORDERS = {
    "shuffled": "-Wl,--shuffle-sections=.text*={seed}",
    "padded": "-Wl,--randomize-section-padding={seed}",
    "plain": "",
}


def with_plugin_prefix(flags: Sequence[str]) -> list[str]:
    """Makes clang hand each -layline- option to the plugin."""
    result: list[str] = []
    for flag in flags:
        has_prefix = result and result[-1] in ("-mllvm", "-Xclang")
        if flag.startswith("-layline-") and not has_prefix:
            result += ["-Xclang", "-mllvm", "-Xclang"]
        result.append(flag)
    return result


@dataclass(frozen=True)
class Subject:
    """A program in a variant. Each method builds what it needs, or finds it cached."""

    recording: Recording
    variant: Variant
    tools: Tools

    def flags(self) -> list[str]:
        flags = ["-O2", *build.COMMON_FLAGS]
        if self.variant.plugin:
            flags.append(f"-fpass-plugin={self.tools.plugin}")
        if self.variant.profile is Profile.WEIGHTS:
            flags += ["-Xclang", "-disable-llvm-passes"]
        elif self.variant.profile is not Profile.NONE:
            flags.append(f"-fprofile-use={profiles.clang_profile(self.recording)}")
        return flags + with_plugin_prefix(self.variant.flags)

    def bitcode(self) -> list[Path]:
        """What is compiled in place of the sources, if anything."""
        if self.variant.profile is not Profile.WEIGHTS:
            return []
        return probe.annotate(self.recording, self.tools.plugin, self.tools.probe)

    def link_flags(self) -> list[str]:
        flags = self.flags() if self.variant.compiler == "clang" else []
        if self.variant.plugin and self.variant.is_lto:
            flags.append(f"-Wl,--load-pass-plugin={self.tools.plugin}")
        return flags

    def compiled(self) -> list[Path]:
        """An object for each unit, which under LTO holds bitcode."""
        compiler = self.variant.compiler
        return build.compile_units(
            self.recording, self.flags(), compiler, self.bitcode()
        )

    def objects(self) -> list[Path]:
        """The program's machine code."""
        if not self.variant.is_lto:
            return self.compiled()
        flags = self.link_flags()
        return build.optimise_at_link(self.recording, self.compiled(), flags)

    def binary(self) -> Path:
        """The program in the linker's own order."""
        return self.binaries("plain", 1)[0]

    def binaries(self, link_order: str, count: int) -> list[Path]:
        objects = self.objects()
        flags = self.link_flags()

        def link_with(seed: int) -> Path:
            order = LINK_ORDERS[link_order].format(seed=seed).split()
            if self.variant.profile is Profile.PGO_AND_BOLT:
                return profiles.link_with_bolt(self.recording, objects, flags + order)
            return build.link(self.recording, objects, flags + order)

        first = self.variant.first_seed
        return process.in_parallel(link_with, range(first, first + count))
