"""Tests of the benchmark. docs/benchmarking.md says how to run them."""
