"""Graphs and communities as arrays. All input is checked here, once."""
