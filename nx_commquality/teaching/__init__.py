"""Worked steps."""
