"""Scores of communities on a graph: formulas over a `Tally`."""
