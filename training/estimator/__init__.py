"""Trains the branch model that is built into the plugin."""
