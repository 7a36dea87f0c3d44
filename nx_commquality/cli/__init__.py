"""The command `nx-commquality`: a thin layer over the library."""

from .commands import main

__all__ = ["main"]
