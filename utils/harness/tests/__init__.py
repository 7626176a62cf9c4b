"""Tests of the harness. utils/test-python runs them."""
