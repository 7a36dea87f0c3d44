"""The legend of a drawn graph. Sizes are in points. Importing this needs matplotlib."""

from math import ceil
from typing import Any

from matplotlib.axes import Axes
from matplotlib.legend import Legend
from matplotlib.lines import Line2D

from ..model.errors import counted
from ..teaching.notation import label
from .canvas import SMALLEST_TEXT, Theme
from .colouring import Colouring
from .fonts import literal_text
from .marks import left_out_colour

MAX_LISTED = 20
LINE_HEIGHT = 1.45  # in font sizes


def lists_communities(colouring: Colouring) -> bool:
    """Tell whether a legend can name the communities: they are few, and their colours differ."""
    return len(set(colouring.colours.values())) == len(colouring.colours) <= MAX_LISTED


def draw_legend(
    ax: Axes, colouring: Colouring, has_rings: bool, size: float, height: float | None, theme: Theme
) -> Legend:
    """Draw a legend in columns of at most this height or, with no height, in one row.

    matplotlib fills columns first, so a few long rows would not read in order.
    """
    cover, colours = colouring
    names, title = cover.community_names(), "community"
    entries: list[tuple[str, dict[str, Any]]] = []
    if lists_communities(colouring):
        entries = [(label(names[c]), {"mfc": colour}) for c, colour in colours.items()]
    else:
        title = f"{len(colours):,} communities\nin {counted(len(set(colours.values())), 'colour')}"
    if cover.left_out.size:
        entries.append(("no community", {"mfc": left_out_colour(theme)}))
    if has_rings:
        entries.append(("misplaced", {"mfc": "none", "mec": theme.ink}))
    rows = 1
    if height is not None:  # rather smaller text than a second column
        size = min(size, max(SMALLEST_TEXT, height / (LINE_HEIGHT * (len(entries) + 2))))
        rows = max(1, round(height / (LINE_HEIGHT * size)) - 2)
    legend = ax.legend(
        [_dot(size, **style) for _, style in entries],
        ["x"] * len(entries),  # named below: a legend would drop "_a"
        loc="center",
        ncols=max(1, ceil(len(entries) / rows)),
        title=(title.replace("\n", " ") if height is None else title) if colours else None,
        alignment="center" if height is None else "left",
        frameon=False,
        fontsize=size,
        title_fontsize=size,
        labelcolor=theme.ink,
        labelspacing=0.35,
        handlelength=1.3,
        handletextpad=0.4,
        columnspacing=1.2,
        borderaxespad=0,
        markerscale=1,
        numpoints=1,
    )
    legend.get_title().set_color(theme.ink)
    style = literal_text(name for name, _ in entries)
    for text, (name, _) in zip(legend.get_texts(), entries, strict=True):
        text.set(text=name, **style)
    return legend


def _dot(size: float, mfc: Any, mec: Any = "none") -> Line2D:
    return Line2D([], [], ls="", marker="o", ms=0.95 * size, mfc=mfc, mec=mec, mew=size / 7)
