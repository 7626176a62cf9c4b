"""Measures the cost model, tuning and sequences."""
