"""Tests of the checks at scale. utils/test-python runs them."""
