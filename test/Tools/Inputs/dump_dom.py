"""Prints a page as headless Chromium has drawn it, one tag on each line.

usage: dump_dom.py PAGE [FRAGMENT [SCRIPT]]

With a script, which acts as a user would, it prints what that passes to say().
"""

import html
import os
import pathlib
import re
import subprocess
import sys
import tempfile

RUNNER = """<pre id="said"></pre><script>
const say = (...words) => byId("said").append(words.join(" ") + "\\n");
const followed = () => new Promise((go) => addEventListener("hashchange", go));
onerror = say;
(async () => { %s })().catch(say);
</script>"""

page, fragment, script = [*sys.argv[1:], "", ""][:3]
with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
    copy = pathlib.Path(profile, "page.html")
    runner = RUNNER % pathlib.Path(script).read_text() if script else ""
    copy.write_bytes(pathlib.Path(page).read_bytes() + runner.encode())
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
        "--window-size=1300,700",
        "--virtual-time-budget=10000",
        f"{copy.as_uri()}#{fragment}",
    ]
    if os.geteuid() == 0:
        command.append("--no-sandbox")
    dom = subprocess.run(command, capture_output=True, timeout=120, check=True).stdout

if script:
    print(html.unescape(re.findall(r'<pre id="said">([^<]*)', dom.decode())[-1]))
else:
    # The data and the script would match nearly any pattern.
    drawn = dom.partition(b'<script id="data"')[0]
    sys.stdout.buffer.write(drawn.replace(b"><", b">\n<"))
