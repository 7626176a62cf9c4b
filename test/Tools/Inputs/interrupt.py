"""Checks that COMMAND dies of the last of SIGNALS, and leaves nothing behind.

usage: interrupt.py SIGNALS group|alone|reader COMMAND...

The signals go to its process group, or to it alone, once a compiler has written
to the FIFO `stalled`. With `reader`, its output is a pipe that nobody reads.
"""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

names, target, *command = sys.argv[1:]
signals = [signal.Signals["SIG" + name] for name in names.split(",")]
# The command would inherit whatever the test runner ignores.
for each in signals:
    signal.signal(each, signal.SIG_DFL)
signal.alarm(120)

for folder in ("out", "tmp"):
    shutil.rmtree(folder, ignore_errors=True)
    os.mkdir(folder)
Path("out/old").write_text("old")
Path("stalled").unlink(missing_ok=True)
os.mkfifo("stalled")

reader, writer = os.pipe()
if target == "reader":
    os.close(reader)
process = subprocess.Popen(
    command,
    env={**os.environ, "TMPDIR": os.path.abspath("tmp")},
    stdout=writer,
    stderr=subprocess.PIPE,
    start_new_session=True,
)
if target != "reader":
    stalled = os.open("stalled", os.O_RDONLY)
    os.read(stalled, 1)
    for each in signals:
        (os.killpg if target == "group" else os.kill)(process.pid, each)
_, messages = process.communicate()

assert process.returncode == -signals[-1], (process.returncode, messages)
assert b"error" not in messages, messages
assert os.listdir("tmp") == []
assert os.listdir("out") == ["old"] and Path("out/old").read_text() == "old"
if target != "reader":
    # This raises an error, and finds no end, if a compiler still has it open.
    os.set_blocking(stalled, False)
    while os.read(stalled, 1):
        pass
