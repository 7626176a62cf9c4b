"""Draws the page of `layline report` for the docs, with headless Chromium."""

import os
import tempfile
from pathlib import Path

from harness import debian, process
from harness.paths import ROOT
from harness.tools import Tools

_SOURCE = "utils/demo.c"
_FUNCTION = "evaluate"
_CHROMIUM = (
    *("timeout", "120", "chromium", "--headless", "--disable-gpu", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update"),
    *("--hide-scrollbars", "--window-size=1340,780"),
)


def draw(tools: Tools) -> bytes:
    """Returns a PNG."""
    debian.require_installed(("chromium",))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        page, image = Path(folder, "report.html"), Path(folder, "report.png")
        process.run([tools.command, "report", _SOURCE, "-o", page, "--", "-O2"], ROOT)
        flags = [f"--user-data-dir={folder}/profile", f"--screenshot={image}"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")  # Chromium has no sandbox for root.
        address = f"{page.as_uri()}#f={_FUNCTION}"
        process.run([*_CHROMIUM, *flags, address], env={"HOME": folder})
        return image.read_bytes()
