"""Runs cases, remembers their results, and keeps the folders of those that fail."""

import enum
import hashlib
import json
import shutil
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tqdm import tqdm

from harness import cache, files, toolchain
from harness.errors import BenchmarkError, Unavailable

from .case import Case, NotApplicable, Workspace
from .settings import Settings


class Verdict(enum.StrEnum):
    PASSED = enum.auto()
    FAILED = enum.auto()
    SKIPPED = enum.auto()


def summary(counts: Counter[Verdict]) -> str:
    return ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict)


class Runner:
    """A case that failed or lacked a package gets no record, so it is tried again."""

    def __init__(self, settings: Settings, afresh: bool) -> None:
        here = Path(__file__).parent
        checks = sorted(map(cache.digest, [*here.glob("*.py"), here / "drivers"]))
        llvm = toolchain.clang_version()
        key = (settings.layline, settings.seed, llvm, checks)
        self._folder = cache.entry("verify/run", key, lambda folder: None)
        self._afresh = afresh

    def run(self, check: str, cases: Sequence[Case], jobs: int) -> Counter[Verdict]:
        counts: Counter[Verdict] = Counter()
        with (
            ThreadPoolExecutor(jobs) as pool,
            tqdm(desc=check, total=len(cases), leave=False, disable=None) as bar,
        ):
            results = pool.map(lambda case: self._result(check, case), cases)
            for case, (verdict, message) in zip(cases, results):
                counts[verdict] += 1
                if message:
                    bar.write(f"{verdict}: {check}/{case.name}: {message}")
                bar.update()
        return counts

    def _result(self, check: str, case: Case) -> tuple[Verdict, str]:
        key = repr((check, case.name, case.inputs)).encode()
        record = self._folder / f"{hashlib.sha256(key).hexdigest()[:32]}.json"
        if record.exists() and not self._afresh:
            verdict, message = json.loads(record.read_text())
            return Verdict(verdict), message
        folder = self._folder / check / case.name
        record.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        try:
            result = Verdict.PASSED, case.run(Workspace(folder)) or ""
        except NotApplicable as reason:
            result = Verdict.SKIPPED, str(reason)
        except Unavailable as reason:
            return Verdict.SKIPPED, str(reason)
        except BenchmarkError as error:
            (folder / "failure.txt").write_text(f"{error}\n")
            return Verdict.FAILED, f"{error}\n  kept in {folder}"
        files.replace_json(record, result)
        shutil.rmtree(folder)
        return result
