"""Compares variants of the corpus. docs/benchmarking.md is the manual."""
