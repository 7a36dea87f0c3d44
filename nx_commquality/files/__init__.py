"""Readers for community and graph files."""
