"""Align text in columns, where a Chinese, Japanese or Korean character is two cells wide."""

from unicodedata import category, east_asian_width, normalize


def display_width(text: str) -> int:
    """Count the cells that the text takes on a terminal."""
    shown = (c for c in normalize("NFC", text) if category(c) not in ("Mn", "Me", "Cf"))
    return sum(2 if east_asian_width(c) in "WF" else 1 for c in shown)


def padded(text: str, width: int, *, right: bool = False) -> str:
    """Fill the text with spaces to a width; `right` sets it against the right edge."""
    spaces = " " * (width - display_width(text))
    return spaces + text if right else text + spaces
