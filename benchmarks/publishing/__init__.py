"""Puts measured figures into the docs. See docs/benchmarking.md."""
