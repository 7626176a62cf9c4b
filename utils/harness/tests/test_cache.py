"""The cache, under interruption and contention."""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import cache

from . import support


class CacheTest(support.TestCase):
    def test_what_a_failure_left_is_kept_only_to_resume(self) -> None:
        def fail(folder: Path) -> None:
            (folder / "half").touch()
            raise InterruptedError

        for resume in False, True:
            with self.assertRaises(InterruptedError):
                cache.entry("entry", resume, fail, resume)
            folder = cache.entry("entry", resume, lambda folder: None, resume)
            self.assertEqual((folder / "half").exists(), resume)

    def test_two_callers_make_an_entry_once(self) -> None:
        made = []

        def make(folder: Path) -> None:
            time.sleep(0.1)
            made.append(folder)

        with ThreadPoolExecutor(2) as pool:
            got = list(pool.map(lambda _: cache.entry("entry", 1, make), range(2)))
        self.assertEqual(got, 2 * made)
