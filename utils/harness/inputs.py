"""Makes the files that any workload finds in $INPUTS, from Debian's packages."""

import wave
from pathlib import Path

from . import cache, debian

# Each input is the concatenation of a package's files that match a pattern.
_COPIED = {
    "text.txt": ("fortunes", "usr/share/games/fortunes/*.u8"),
    "words.txt": ("wamerican", "usr/share/dict/american-english"),
    "source.c": ("libstb-dev", "usr/include/stb/*.h"),
    "data.xml": ("shared-mime-info", "usr/share/mime/packages/freedesktop.org.xml"),
    "data.json": ("iso-codes", "usr/share/iso-codes/json/iso_639-3.json"),
    "data.csv": ("ieee-data", "usr/share/ieee-data/oui.csv"),
    "page.html": ("debian-reference-en", "usr/share/debian-reference/ch09.en.html"),
    "binary.bin": ("libc6-arm64-cross", "usr/aarch64-linux-gnu/lib/libc.so.6"),
    "image.jpg": ("python-matplotlib-data", "usr/share/**/grace_hopper.jpg"),
}
_IMAGE_MODES = {"ppm": "RGB", "pgm": "L", "png": "RGB", "bmp": "RGB", "gif": "P"}
_AUDIO = ("alsa-utils", "usr/share/sounds/alsa/*_*.wav")


def folder() -> Path:
    return cache.entry("inputs/inputs", (_COPIED, _IMAGE_MODES, _AUDIO), _make)


def _files(package: str, pattern: str) -> list[Path]:
    return sorted(debian.binary_package(package).glob(pattern))


def _make(folder: Path) -> None:
    from PIL import Image  # Slow to import, and needed only this once.

    for name, origin in _COPIED.items():
        (folder / name).write_bytes(b"".join(map(Path.read_bytes, _files(*origin))))
    with Image.open(folder / "image.jpg") as image:
        for suffix, mode in _IMAGE_MODES.items():
            image.convert(mode).save(folder / f"image.{suffix}")
    with wave.open(str(folder / "audio.wav"), "wb") as audio:
        for number, file in enumerate(_files(*_AUDIO)):
            with wave.open(str(file)) as part:
                if number == 0:
                    audio.setparams(part.getparams())
                audio.writeframes(part.readframes(part.getnframes()))
