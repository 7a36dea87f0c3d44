"""Plots of a contingency table, a resolution sweep and a null distribution."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import cycle
from typing import TYPE_CHECKING

import numpy as np

from ..catalog import CATALOG
from ..comparison.assignment import best_matching
from ..comparison.overlap import Overlap
from ..comparison.scope import Missing
from ..inputs.communities import Communities
from ..model.arrays import Ints
from ..model.errors import check_choice
from ..teaching.notation import label
from .canvas import COLOURS, Theme, axes, enlarge_text, ink_on, label_in, legend_below, room
from .fonts import literal_text

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from ..experiments.significance import ModularityTest

MAX_SHOWN, MAX_NUMBERED = 50, 20
SWEPT = ["modularity_at_resolution", "modularity", "eq", "nmi", "ari", "onmi", "stability"]
SWEEP_LABELS = {
    "modularity_at_resolution": "Q at each resolution",
    "modularity": "Q at 1",
    "eq": "EQ at 1",
}


def plot_contingency(
    reference: Communities,
    candidate: Communities,
    *,
    missing: Missing = "raise",
    ax: Axes | None = None,
) -> Axes:
    """Draw the contingency table, ordered so that the best matching lies on the diagonal.

    Nodes outside the framed cells are the misplaced ones of `classification_error`. Of a larger
    table the first 50 rows and columns are shown, with a title that says so.

    Parameters
    ----------
    reference, candidate : list of sets, dict or flat labels
        Two partitions, in any form of :doc:`/input`.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes that one side leaves out. "ignore" keeps the common nodes.
    ax : matplotlib Axes, optional
        Where to draw. By default, in a new figure.

    Returns
    -------
    matplotlib Axes

    See Also
    --------
    contingency_table : The table itself.
    draw_comparison : The same matching, on the graph.

    Examples
    --------
    .. plot::

        >>> G = nx.karate_club_graph()
        >>> found = nx.community.greedy_modularity_communities(G)
        >>> ax = cq.plot_contingency(dict(G.nodes(data="club")), found)
    """
    overlap = Overlap.of_partitions(reference, candidate, missing).in_given_order()
    cells = best_matching(overlap)
    cells = cells[np.lexsort((cells, -overlap.counts[cells]))]
    rows = _matched_first(overlap.rows[cells], overlap.row_sizes)
    columns = _matched_first(overlap.columns[cells], overlap.column_sizes)
    table = overlap.table()[rows[:MAX_SHOWN]][:, columns[:MAX_SHOWN]].toarray()
    height, width = np.clip(np.array(table.shape) * 0.4, 1.6, 7)
    ax = axes(ax, width + 2.2, height + 1)

    from matplotlib.patches import Rectangle
    from matplotlib.ticker import MaxNLocator

    # Empty cells show the background, and the fullest differ from it most.
    cmap = "cividis" if Theme.behind(ax).is_dark else "cividis_r"
    image = ax.imshow(np.ma.masked_equal(table, 0), cmap=cmap, vmin=0, aspect="auto")
    ax.grid(False)
    bar = ax.figure.colorbar(image, ax=ax, label="nodes", ticks=MaxNLocator(5, integer=True))
    label_in(bar.ax, size := enlarge_text(ax))
    for i in range(min(cells.size, MAX_SHOWN)):
        ax.add_patch(
            Rectangle(
                (i - 0.5, i - 0.5), 1, 1, fill=False, ec=COLOURS[6], lw=1.5, clip_on=False, zorder=3
            )
        )
    is_small = max(table.shape) <= MAX_NUMBERED
    cell_width, cell_height = room(ax) / table.shape[::-1]
    for i, j in np.argwhere(table * is_small).tolist():
        ax.text(
            j,
            i,
            str(table[i, j]),
            ha="center",
            va="center",
            color=ink_on(image.to_rgba(table[i, j])),
            size=min(size, 0.7 * cell_height, 1.2 * cell_width / len(str(table.max()))),
        )
    for axis, order, cover in (
        (ax.yaxis, rows, overlap.reference),
        (ax.xaxis, columns, overlap.candidate),
    ):
        names = cover.community_names()
        texts = [label(names[c], 16) for c in order[:MAX_SHOWN]]
        upright = axis is ax.xaxis and 0.7 * size * max(map(len, texts)) > cell_width
        pitch = cell_width if axis is ax.xaxis else cell_height
        style = {"rotation": 90 * upright, "size": min(size, 0.9 * pitch), **literal_text(texts)}
        axis.set_ticks(range(len(texts)), texts, **style)
    ax.set(xlabel="candidate community", ylabel="reference community")
    if table.shape != (rows.size, columns.size):
        ax.set_title(
            f"The first {table.shape[0]} of {rows.size:,} rows "
            f"and {table.shape[1]} of {columns.size:,} columns"
        )
    return ax


def _matched_first(matched: Ints, sizes: Ints) -> Ints:
    rest = np.setdiff1d(np.flatnonzero(sizes), matched)
    return np.append(matched, rest[np.argsort(-sizes[rest], kind="stable")])


def plot_sweep(
    sweep: pd.DataFrame, *, measures: Iterable[str] | None = None, ax: Axes | None = None
) -> Axes:
    """Draw a `resolution_sweep`: its scores, and on a second axis the number of communities.

    Parameters
    ----------
    sweep : pandas.DataFrame
        What `resolution_sweep` returned.
    measures : list of column names, optional
        By default Q at each resolution, Q at 1, NMI and ARI if there was a truth, and the
        stability if there were several runs.
    ax : matplotlib Axes, optional
        Where to draw. By default, in a new figure.

    Returns
    -------
    matplotlib Axes
        The one that holds the scores.

    See Also
    --------
    resolution_sweep : Makes the table.

    Examples
    --------
    .. plot::

        >>> G, louvain = nx.ring_of_cliques(30, 5), nx.community.louvain_communities
        >>> sweep = cq.resolution_sweep(G, louvain, [0.1, 0.2, 0.5, 1, 2, 5, 10], seed=0)
        >>> ax = cq.plot_sweep(sweep)
    """
    if not {"resolution", "communities"} <= set(getattr(sweep, "columns", ())):
        raise TypeError("plot_sweep takes the table that cq.resolution_sweep returns.")
    if measures is None:
        scores = [name for name in sweep.columns if name in CATALOG or name in SWEPT]
        measures = [name for name in scores if name in SWEPT or "coverage" not in scores]
    names = [measures] if isinstance(measures, str) else list(measures)
    for name in names:
        check_choice("column", name, list(sweep.select_dtypes("number").columns))
    ax, sweep = axes(ax), sweep.sort_values("resolution")
    x, size = sweep["resolution"], enlarge_text(ax)

    from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter

    colours = cycle(COLOURS[i] for i in (0, 6, 2, 3, 5, 1))
    for name, colour, marker in zip(names, colours, cycle("os^Dv"), strict=False):
        legend = SWEEP_LABELS.get(name, name)
        ax.plot(x, sweep[name], color=colour, marker=marker, ms=0.4 * size, label=legend)
    counts = ax.twinx()
    grey = Theme.behind(ax).faded(0.7)
    counts.plot(x, sweep["communities"], "x:", color=grey, ms=size / 2, label="communities")
    counts.grid(False)
    counts.set(ylabel="number of communities", ylim=(0, 1.2 * sweep["communities"].fillna(1).max()))
    counts.yaxis.set_major_locator(MaxNLocator(integer=True))
    ax.set(xlabel="resolution", ylabel="score")
    if 0 < 10 * x.min() <= x.max():
        ax.set_xscale("log")
        ax.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if x.max() < 1000 * x.min() else (1,)))
        ax.xaxis.set_major_formatter("{x:g}")
        ax.xaxis.set_minor_formatter(NullFormatter())
    lines = [*ax.get_lines(), *counts.get_lines()]
    label_in(counts, size)
    legend_below(ax, lines, size)
    return ax


def plot_null(result: ModularityTest, *, ax: Axes | None = None) -> Axes:
    """Draw a `modularity_test`: the rewired graphs' optima, and the real graph's.

    Parameters
    ----------
    result : ModularityTest
        What `modularity_test` returned.
    ax : matplotlib Axes, optional
        Where to draw. By default, in a new figure.

    Returns
    -------
    matplotlib Axes

    See Also
    --------
    modularity_test : Makes the result.

    Examples
    --------
    .. plot::

        >>> ax = cq.plot_null(cq.modularity_test(nx.karate_club_graph(), weight=None, seed=0))
    """
    if not hasattr(result, "null_distribution"):
        raise TypeError("plot_null takes the result that cq.modularity_test returns.")
    ax, null = axes(ax), result.null_distribution

    from matplotlib.ticker import MaxNLocator

    margin = 0.005 if np.ptp(null) < 1e-9 else 0
    span = null.min() - margin, null.max() + margin
    ax.hist(null, bins="sqrt", range=span, color=COLOURS[0], label="rewired graphs")
    ax.axvline(
        result.statistic,
        color=COLOURS[6],
        lw=2,
        label=f"this graph: Q = {result.statistic:.3f}, p = {result.pvalue:.2g}",
    )
    ax.set(xlabel="modularity that the detector reached", ylabel="number of rewired graphs")
    ax.yaxis.set_major_locator(MaxNLocator(integer=True))
    legend_below(ax, ax.get_legend_handles_labels()[0], enlarge_text(ax))
    return ax
