"""Comparisons of two sets of communities: formulas over an `Overlap`. No graph."""
