"""The failures that are reported to the user as a message, not a traceback."""

import sys
from collections.abc import Callable


class BenchmarkError(Exception):
    """Something failed, and the message says what."""


class Unavailable(BenchmarkError):
    """A package cannot be had, so whatever needs it is skipped."""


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
