"""Read what users hold, graphs and communities, into the types of `model`."""
