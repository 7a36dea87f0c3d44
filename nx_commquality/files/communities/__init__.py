"""Files of communities, with a strict parser for each format."""

from .reading import FORMATS, Options, read_communities, read_file

__all__ = ["FORMATS", "Options", "read_communities", "read_file"]
