"""Writes results so that an interruption leaves the old file or the new one."""

import json
import os
from pathlib import Path


def replace(path: Path, content: str | bytes) -> None:
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        partial.write_bytes(content.encode() if isinstance(content, str) else content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def replace_json(path: Path, content: object) -> None:
    replace(path, json.dumps(content, indent=1) + "\n")
