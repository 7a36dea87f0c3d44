"""Files of graphs, for the command line, with a strict parser for each format."""
