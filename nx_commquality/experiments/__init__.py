"""Run detectors, and sum up their runs."""
