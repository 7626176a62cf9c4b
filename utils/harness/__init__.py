"""Fetches, builds and runs programs for benchmarks/, training/ and test/scale/."""
