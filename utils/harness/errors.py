"""The failures that are reported to the user as a message, not a traceback."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from tqdm import tqdm


class BenchmarkError(Exception):
    """Something failed, and the message says what."""


class Unavailable(BenchmarkError):
    """A package cannot be had, so whatever needs it is skipped."""


@dataclass
class Problems:
    skipped: list[str] = field(default_factory=list)
    failed: list[str] = field(default_factory=list)

    @contextlib.contextmanager
    def noted(self, what: str) -> Iterator[None]:
        """Reports an error at once and remembers it, so that the run goes on."""
        try:
            yield
        except BenchmarkError as error:
            skip = isinstance(error, Unavailable)
            (self.skipped if skip else self.failed).append(f"{what}: {error}")
            tqdm.write(f"{'skipped' if skip else 'error:'} {what}: {error}", sys.stderr)


def exit_status(work: Callable[[], bool]) -> int:
    """Runs a command's work, which says whether it all went well."""
    try:
        return 0 if work() else 1
    except (BenchmarkError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\ninterrupted; the same command carries on from here", file=sys.stderr)
        return 130
