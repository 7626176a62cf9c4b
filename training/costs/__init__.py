"""Trains the weights of the cost model, and the choice of a sequence."""
