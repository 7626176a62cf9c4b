"""Finds everyday loops that Layline makes slower than stock clang."""
