"""A private cache for each test, and a tiny program to fill it with."""

import os
import shutil
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from harness import corpus, paths

BUILD_DIR = Path(os.environ.get("LAYLINE_BUILD_DIR", paths.BUILD_DIR))


def needs_built(*files: str) -> None:
    for file in files:
        if not (BUILD_DIR / file).exists():
            raise unittest.SkipTest(f"there is no {BUILD_DIR / file}")


class TestCase(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        private = {"LAYLINE_CACHE": str(self.folder / "cache"), "LAYLINE_JOBS": "1"}
        self.enterContext(mock.patch.dict(os.environ, private))
        shutil.copytree(Path(__file__).with_name("collatz"), self.folder / "collatz")

    def describe(self, **changes: str) -> Path:
        """Writes a description of the tiny program, with some keys changed."""
        keys = {
            "directory": "collatz",
            "build": "$CC -DODD_FACTOR=3 main.c steps.c -o collatz",
            "binary": "collatz",
            "workload": '"$PROGRAM" 1000',
        } | changes
        lines = [f"{key} = '''\n{value}'''\n" for key, value in keys.items()]
        file = self.folder / "collatz.toml"
        file.write_text("[collatz]\n" + "".join(lines))
        return file

    def program(self, **changes: str) -> corpus.Program:
        return corpus.load_file(self.describe(**changes))[0]
