"""Prints a page as headless Chromium has drawn it, one tag on each line.

usage: dump_dom.py PAGE [FRAGMENT]
"""

import os
import pathlib
import subprocess
import sys
import tempfile

url = pathlib.Path(sys.argv[1]).resolve().as_uri() + "#" + "".join(sys.argv[2:])
with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
    command = [
        "chromium",
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        f"--user-data-dir={profile}",
        "--dump-dom",
        url,
    ]
    if os.geteuid() == 0:
        command.append("--no-sandbox")
    dom = subprocess.check_output(command, timeout=120)

# The data and the script would match nearly any pattern.
drawn = dom.partition(b'<script id="data"')[0]
sys.stdout.buffer.write(drawn.replace(b"><", b">\n<"))
