"""Takes a compiler's command line apart, so that it can be run in another way."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

_LANGUAGES = {".c": "c"} | dict.fromkeys((".cc", ".cpp", ".cxx", ".c++", ".C"), "c++")
_TAKES_A_VALUE = re.compile(
    r"-[oxDUILlzu]|-M[FTQ]|-i(nclude|macros|system|quote|dirafter)|-X\w+|--param"
)
# What the variant decides, what writes other files, and what changes no code.
_DROPPED = re.compile(
    r"-[cswv]|-[oOgM].*|-W(?![lpa],).*|-Wp,-M.*|-Wl,(-s|-O\d|--dependency-file.*)"
    r"|-Wl,--(no-)?whole-archive|-pipe|-pedantic.*|-flto.*|-ffat-lto-objects"
    r"|--target=.*|-fuse-ld=.*|-Qunused-arguments"
)
_FOR_THE_LINKER = re.compile(r"-[lLzu].*|-Wl,.*|-Xlinker|-rdynamic|-static.*|[^-].*")


@dataclass
class Arguments:
    sources: list[tuple[str, str]] = field(default_factory=list)  # With language.
    compile_flags: list[str] = field(default_factory=list)
    link_arguments: list[str] = field(default_factory=list)  # Flags and files.


def parse(words: list[str], cwd: Path, driver_language: str) -> Arguments:
    result = Arguments()
    forced_language = ""
    remaining = _expand_response_files(words, cwd)
    for word in remaining:
        option = [word, next(remaining)] if _TAKES_A_VALUE.fullmatch(word) else [word]
        language = forced_language or _LANGUAGES.get(Path(word).suffix)
        if word.startswith("-x"):
            forced_language = "".join(option)[2:].replace("none", "")
        elif language and not word.startswith("-"):
            # A C++ driver takes even a .c file for C++.
            if driver_language == "c++" and not forced_language:
                language = "c++"
            result.sources.append((word, language))
        elif not _DROPPED.fullmatch(word):
            result.link_arguments += option
            if not _FOR_THE_LINKER.fullmatch(word):
                result.compile_flags += option
    return result


def _expand_response_files(words: list[str], cwd: Path) -> Iterator[str]:
    for word in words:
        if word.startswith("@"):
            yield from shlex.split((cwd / word[1:]).read_text())
        else:
            yield word
