"""The cost model and the sequences: their training and their measurement."""
