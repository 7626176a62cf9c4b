"""Runs a command with a distccd of its own, on the loopback address.

usage: with_distccd.py FOLDER COMMAND...

distccd gives up root, so it gets a copy of FOLDER that every user can read. In
COMMAND, {} stands for the copy. A job that the server fails is not retried locally.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading

# lit's own folder for temporary files is closed to distccd.
os.environ["TMPDIR"] = "/tmp"


def serve(listener: socket.socket) -> None:
    """Starts distccd as inetd would, so that there is no port to guess or await."""
    while True:
        connection, _ = listener.accept()
        with connection:
            subprocess.run(["distccd", "--inetd", "--log-stderr"],
                           stdin=connection, stdout=connection)


folder, *command = sys.argv[1:]
with socket.create_server(("127.0.0.1", 0)) as server, \
        tempfile.TemporaryDirectory() as copy:
    shutil.copytree(folder, copy, dirs_exist_ok=True)
    subprocess.run(["chmod", "-R", "a+rX", copy], check=True)
    threading.Thread(target=serve, args=[server], daemon=True).start()
    sys.exit(subprocess.call(
        [word.replace("{}", copy) for word in command],
        env=dict(os.environ, DISTCC_HOSTS=f"127.0.0.1:{server.getsockname()[1]}",
                 DISTCC_DIR=copy, DISTCC_FALLBACK="0")))
