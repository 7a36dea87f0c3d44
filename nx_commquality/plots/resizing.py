"""Keep sizes in points in step with the axes. Importing this needs matplotlib."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.artist import Artist


class Resizer(Artist):
    """Draws nothing, but first of all: it rescales other artists if their axes were resized."""

    zorder = -np.inf

    def __init__(self, width: float) -> None:
        """Take the width, in points, of the axes that the present sizes suit."""
        super().__init__()
        self.set_in_layout(False)
        self._width = width
        self._followers: list[tuple[Artist, str, float]] = []

    def follow(self, artists: Iterable[Artist], name: str, power: float = 1) -> None:
        """Make a property grow with the axes: a length by power 1, and an area by power 2."""
        self._followers += [(artist, name, power) for artist in artists]

    def draw(self, renderer: Any) -> None:
        """Rescale, just before the others are drawn."""
        ax: Any = self.axes
        width = ax.bbox.width * 72 / ax.figure.dpi
        if width > 0 and not np.isclose(width, self._width):
            for artist, name, power in self._followers:
                size = np.multiply(getattr(artist, f"get_{name}")(), (width / self._width) ** power)
                getattr(artist, f"set_{name}")(size)
            self._width = width
