"""Tests of the benchmarks. utils/test-python runs them."""
