"""Tests of the trainers. utils/test-python runs them."""
