"""What all plots share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..extras import needs_full_extra

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Okabe and Ito's palette, which the colour-blind can tell apart.
COLOURS = ["#56B4E9", "#E69F00", "#009E73", "#CC79A7", "#F0E442", "#0072B2", "#D55E00"]
GREY = "#D0D0D0"


def axes(ax: Axes | None, width: float = 6.4, height: float = 4.2) -> Axes:
    """Return the caller's axes, or those of a new figure."""
    if ax is not None:
        return ax
    with needs_full_extra():
        import matplotlib.pyplot as plt

    return plt.subplots(figsize=(width, height), layout="constrained")[1]
