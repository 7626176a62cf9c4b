"""Builds, runs and measures the corpus. docs/benchmarking.md is the manual."""
