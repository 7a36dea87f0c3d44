"""What all plots share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..extras import needs_full_extra
from ..model.arrays import Floats
from .fonts import literal_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Okabe and Ito's palette, which the colour-blind can tell apart.
COLOURS = ["#56B4E9", "#E69F00", "#009E73", "#CC79A7", "#F0E442", "#0072B2", "#D55E00"]
GREY = "#D0D0D0"
USUAL_TEXT, SMALLEST_TEXT = 10, 5  # in points
TEXT_GROWTH = 0.7  # a power below 1 keeps text legible in small axes, and modest in large ones
SMALL_SIDE, LARGE_SIDE = 230, 310  # in points: between these, axes have text of the usual size


class Theme(NamedTuple):
    """The colours that suit a background."""

    paper: Any
    ink: str
    is_dark: bool

    @classmethod
    def behind(cls, ax: Axes) -> Theme:
        """Find what shows behind the data. On a transparent figure, the style's text tells."""
        from matplotlib import rcParams
        from matplotlib.colors import to_rgba

        figure: Any = ax.figure
        layers = [ax.patch] if ax.axison and ax.get_frame_on() else []
        layers += [figure.patch, figure.figure.patch]  # a subfigure's, then the figure's
        fills = [to_rgba(layer.get_facecolor()) for layer in layers if layer.get_visible()]
        paper = next((fill for fill in fills if fill[3] > 0.5), ink_on(rcParams["text.color"]))
        return cls(paper, ink_on(paper), ink_on(paper) == "white")

    def faded(self, strength: float) -> tuple[float, float, float]:
        """Mix the ink into the paper: 0 is the paper, and 1 the ink."""
        from matplotlib.colors import to_rgb

        pairs = zip(to_rgb(self.paper), to_rgb(self.ink), strict=True)
        red, green, blue = (paper + strength * (ink - paper) for paper, ink in pairs)
        return red, green, blue


def ink_on(colour: Any) -> str:
    """Return black or white, whichever has the higher WCAG contrast with a colour."""
    from matplotlib.colors import to_rgb

    red, green, blue = (channel**2.2 for channel in to_rgb(colour))
    return "black" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 else "white"


def axes(ax: Axes | None, width: float = 6.4, height: float = 4.2) -> Axes:
    """Return the caller's axes, or those of a new figure."""
    return new_axes(1, width, height)[0] if ax is None else ax


def new_axes(count: int, width: float, height: float) -> list[Axes]:
    """Return a row of axes in a new figure, whose size is in inches."""
    with needs_full_extra():
        import matplotlib.pyplot as plt

    figure = plt.figure(figsize=(width, height), layout="constrained")
    return list(figure.subplots(1, count, squeeze=False)[0])


def room(ax: Axes) -> Floats:
    """Measure the width and height, in points, that the axes may fill."""
    figure: Any = ax.figure
    box = ax.get_position(original=True).transformed(figure.transSubfigure)
    return np.array(box.size * 72 / figure.dpi)


def extent(artist: Any) -> Floats:
    """Measure an artist's width and height, in points."""
    return np.array(artist.get_window_extent().size * 72 / artist.figure.dpi)


def text_size(ax: Axes) -> float:
    """Return a font size that suits the axes. A style with large text keeps it."""
    from matplotlib import rcParams

    side = np.sqrt(room(ax).prod())
    shrunk = rcParams["font.size"] * min(1, side / SMALL_SIDE) ** TEXT_GROWTH
    return float(max(SMALLEST_TEXT, shrunk, USUAL_TEXT * (side / LARGE_SIDE) ** TEXT_GROWTH))


def enlarge_text(ax: Axes) -> float:
    """Let a chart's labels grow with large axes, such as a slide's. Return their size."""
    from matplotlib import rcParams

    if (size := text_size(ax)) <= rcParams["font.size"]:
        return float(rcParams["font.size"])
    label_in(ax, size)
    return size


def label_in(ax: Axes, size: float) -> None:
    """Set the font size of the ticks and of the axes' labels."""
    ax.tick_params(labelsize=size)
    for axis in (ax.xaxis, ax.yaxis):
        axis.label.set_fontsize(size)


def legend_below(ax: Axes, handles: Sequence[Any], size: float) -> None:
    """Put a legend under a chart, in rows that read from left to right and fit its width."""
    from matplotlib.transforms import offset_copy

    figure: Any = ax.figure
    names = [handle.get_label() for handle in handles]
    # Past the ticks and the axis's label, which the caller may add later.
    lowest = (ax.xaxis.get_tightbbox() or ax.bbox).y0
    drop = max(3 * size + 6, (ax.bbox.y0 - lowest) * 72 / figure.dpi + size / 2)
    style = literal_text(names)
    for columns in range(len(handles), 0, -1):
        order = sorted(range(len(handles)), key=lambda i: i % columns)  # columns are filled first
        legend = ax.legend(
            [handles[i] for i in order],
            ["x"] * len(order),  # named below: a legend would drop "_a"
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            bbox_transform=offset_copy(ax.transAxes, figure.figure, y=-drop, units="points"),
            ncols=columns,
            fontsize=size,
            frameon=False,
            borderaxespad=0,
            columnspacing=1.2,
        )
        for text, i in zip(legend.get_texts(), order, strict=True):
            text.set(text=names[i], **style)
        if extent(legend)[0] <= room(ax)[0]:
            break
    if figure.figure.get_layout_engine() is None:  # nothing else will make room for the legend
        box = ax.get_position(original=True)
        share = min(0.5, extent(legend)[1] / room(ax)[1])
        ax.set_position(box.shrunk(1, 1 - share).anchored("N", box))
        ax.set_in_layout(True)
