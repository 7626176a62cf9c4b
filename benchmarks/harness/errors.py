"""The failures that are reported to the user as a message, not a traceback."""


class BenchmarkError(Exception):
    """Something failed, and the message says what."""


class Unavailable(BenchmarkError):
    """A package cannot be had, so whatever needs it is skipped."""
