"""Worked steps and pictures."""
