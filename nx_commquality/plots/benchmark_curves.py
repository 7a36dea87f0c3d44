"""`plot_benchmark`: each method's mean and sd, as curves or as bars."""

from __future__ import annotations

from itertools import cycle
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from ..experiments.averages import Averages
from .canvas import COLOURS, Theme, axes, enlarge_text, extent, legend_below, room
from .fonts import literal_text

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

ON_LIGHT = [COLOURS[i] for i in (5, 6, 2, 3, 1, 0)]  # without the yellow
ON_DARK = [COLOURS[i] for i in (0, 1, 2, 3, 4, 6)]  # without the dark blue
MARKERS, DASHES, HATCHES = "so^DvPX", ["-", "--", ":", "-."], ["", "///", "...", "xxx"]
GROUP_WIDTH = 0.8


def plot_benchmark(results: pd.DataFrame, measure: str = "nmi", *, ax: Axes | None = None) -> Axes:
    """Draw a `benchmark`: the mean of each method on each graph, with its sd as an error bar.

    If the graphs' names are numbers, such as the mixing of LFR graphs, each method is a curve
    over them. Otherwise each graph has a group of bars. A mean that lacks some of its runs is
    drawn hollow. Where there is no mean, a curve has a gap, and a word stands in for a bar.

    Parameters
    ----------
    results : pandas.DataFrame
        What `benchmark` returned, or some of its rows.
    measure : str
        The column to draw: a measure, "communities" or "seconds".
    ax : matplotlib Axes, optional
        Where to draw. By default, in a new figure.

    Returns
    -------
    matplotlib Axes

    See Also
    --------
    lfr_benchmark : Graphs with a known truth, for each mixing.
    summarize : The same means, as a table.

    Examples
    --------
    .. plot::

        >>> from functools import partial
        >>> graphs = {mu: partial(cq.lfr_benchmark, 200, mu) for mu in (0.2, 0.4, 0.6)}
        >>> methods = {"Louvain": nx.community.louvain_communities}
        >>> results = cq.benchmark(graphs, methods, runs=2, seed=0)
        >>> _ = cq.plot_benchmark(results, "ari").set_xlabel("mixing")
    """
    cells = Averages.of(results, measure)
    if not cells.scored.any():
        raise ValueError(f"No run has a value for {measure}. The column note says why.")
    ax = axes(ax)
    size, theme = enlarge_text(ax), Theme.behind(ax)
    palette = ON_DARK if theme.is_dark else ON_LIGHT
    # When the colours run out they come again, with other dashes or hatches.
    looks = [(palette[i % len(palette)], i // len(palette)) for i in range(len(cells.algorithms))]
    numbered = all(isinstance(name, Real) and not isinstance(name, bool) for name in cells.graphs)
    handles = (_curves if numbered else _bars)(ax, cells, looks, size, theme)
    for handle, name, scored in zip(handles, cells.algorithms, cells.scored.T, strict=True):
        handle.set_label(f"{name}" if scored.any() else f"{name} (no value)")
    if cells.is_partial.any():
        from matplotlib.lines import Line2D

        hollow = Line2D([], [], ls="", marker="o" if numbered else "s", ms=0.6 * size, mfc="none")
        hollow.set(markeredgecolor=theme.ink, label="some runs missing")
        handles.append(hollow)
    ax.set_ylabel(measure, **literal_text([measure]))
    legend_below(ax, handles, size)
    return ax


def _curves(
    ax: Axes, cells: Averages, looks: list[tuple[str, int]], size: float, theme: Theme
) -> list[Any]:
    from matplotlib.ticker import MaxNLocator

    x = cells.graphs.to_numpy(float)
    order = x.argsort()
    x, lines = x[order], []
    columns = (values[order].T for values in (cells.mean, cells.sd, cells.is_partial))
    for (colour, turn), marker, mean, sd, partial in zip(looks, cycle(MARKERS), *columns):
        style: dict[str, Any] = {"color": colour, "marker": marker, "ms": 0.55 * size}
        lines += ax.plot(x, mean, ls=DASHES[turn % len(DASHES)], lw=0.15 * size, **style)
        ax.vlines(x, mean - sd, mean + sd, colour, linewidth=0.11 * size)
        if partial.any():
            style |= {"mfc": theme.paper, "mew": 0.11 * size, "zorder": 3}
            ax.plot(x[partial], mean[partial], ls="", **style)
    if 0 < 100 * x[0] <= x[-1] and (x[1:] >= 2 * x[:-1]).all():  # such as 100, 1000 and 10000
        ax.set_xscale("log")
    elif not (x % 1).any():
        ax.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
    ax.set_xlabel("graph")
    return lines


def _bars(
    ax: Axes, cells: Averages, looks: list[tuple[str, int]], size: float, theme: Theme
) -> list[Any]:
    from matplotlib.patches import Patch

    places, width = np.arange(len(cells.graphs)), GROUP_WIDTH / len(looks)
    pitch, handles = room(ax)[0] / places.size, []
    for j, (colour, turn) in enumerate(looks):
        x = places + (j + 0.5) * width - GROUP_WIDTH / 2
        mean, sd, has = cells.mean[:, j], cells.sd[:, j], cells.scored[:, j] > 0
        style: dict[str, Any] = {"fc": colour, "ec": theme.paper, "lw": 0}
        style["hatch"] = HATCHES[turn % len(HATCHES)]
        bars = ax.bar(x[has], mean[has], 0.9 * width, **style)
        for bar, partial in zip(bars, cells.is_partial[has, j], strict=True):
            if partial:
                bar.set(facecolor="none", edgecolor=colour, linewidth=0.13 * size)
        ax.vlines(x, mean - sd, mean + sd, theme.ink, linewidth=0.11 * size, zorder=3)
        small = min(0.85 * size, 0.8 * pitch * width)
        for at, word in zip(x[~has], cells.absence[~has, j], strict=True):
            ax.text(at, 0, f" {word}", rotation=90, ha="center", va="bottom", c=colour, size=small)
        handles.append(Patch(**style))
    names = list(map(str, cells.graphs))
    ax.set_xticks(places, names, **literal_text(names))
    ax.set_xlim(-0.5, places.size - 0.5)
    ax.grid(False, axis="x")
    if max(extent(text)[0] for text in ax.get_xticklabels()) > 0.8 * pitch:
        for text in ax.get_xticklabels():
            text.set(rotation=30, ha="right", rotation_mode="anchor")
    return handles
