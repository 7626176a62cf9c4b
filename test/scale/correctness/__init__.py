"""Checks at scale that Layline changes no behaviour. See docs/testing.md."""
