"""Many measures, results or runs from one call."""
