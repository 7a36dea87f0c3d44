"""`draw_communities`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ..comparison.assignment import misplaced_nodes
from ..inputs.communities import Communities, read_memberships
from ..inputs.graphs import GraphLike, no_weight
from ..inputs.placement import on_graph
from ..model.arrays import Floats, Mask, sums
from ..model.conversion import as_list
from ..model.cover import Cover
from ..model.graph import IndexedGraph
from ..quality.inside import edges_inside
from ..quality.tally import Tally
from ..teaching.notation import label
from .canvas import COLOURS, GREY, axes
from .layout import community_layout

if TYPE_CHECKING:
    from matplotlib.axes import Axes


MAX_NODES, MAX_EDGES, MAX_MEMBERSHIPS = 2_000, 50_000, 10_000
MAX_NAMED = 60
RADIUS = 0.31


def draw_communities(
    G: GraphLike,
    communities: Communities,
    *,
    truth: Communities | None = None,
    pos: Mapping[Any, Sequence[float]] | None = None,
    seed: int | None = 0,
    with_labels: bool | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a graph with its communities kept together.

    A shared node is a pie, and a node in no community is grey. There are seven colours that
    the colour-blind can tell apart. With more communities than that, close ones get different
    colours, and up to 60 carry their labels. Edges have no arrows, and loops are not drawn.

    Parameters
    ----------
    G : graph
        Of at most 2,000 nodes and 50,000 edges.
    communities : list of sets, dict, flat labels or attribute name
        A partition or a cover, of at most 10,000 memberships.
    truth : same forms, optional
        Misplaced nodes get a ring: those that both sides hold, but in no pair of communities
        that the matching of `classification_error` joins.
    pos : dict, optional
        Each node's position, in place of the built-in layout.
    seed : int or None
        The same seed gives the same layout.
    with_labels : bool, optional
        Whether to write the nodes' names. By default, up to 60 nodes get them.
    ax : matplotlib Axes, optional
        Where to draw. By default, in a new figure.

    Returns
    -------
    matplotlib Axes

    Examples
    --------
    >>> G = nx.karate_club_graph()
    >>> ax = cq.draw_communities(G, nx.community.louvain_communities(G, seed=0), truth="club")
    """
    _check_size(len(G), MAX_NODES, "nodes")
    tally = Tally.of_cover(G, communities, no_weight(G), "ignore").in_given_order()
    network, cover = tally.graph.links, tally.cover
    _check_size(network.edges.tail.size, MAX_EDGES, "edges")
    _check_size(cover.community.size, MAX_MEMBERSHIPS, "memberships")
    misplaced = np.zeros(tally.n, bool)
    if truth is not None:
        misplaced = misplaced_nodes(on_graph(read_memberships(truth, G), tally.graph), cover)
    xy, radius = (
        (community_layout(network, cover, seed), RADIUS) if pos is None else _given(pos, cover)
    )

    if with_labels is None:
        with_labels = tally.n <= MAX_NAMED
    names = [label(node, 16) for node in as_list(cover.nodes.nodes)] if with_labels else []
    has_long_names = any(len(name) > 3 for name in names)
    low, high = xy.min(0) - 3 * radius, xy.max(0) + 3 * radius
    width = float(np.clip((high - low)[0] / radius / 7, 7 if has_long_names else 5.5, 9))
    ax = axes(ax, width, float(np.clip(width * (high - low)[1] / (high - low)[0], 2, 9)) + 0.5)
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal")
    ax.set_axis_off()
    colours = _colours(cover, xy)
    _draw_edges(ax, network, cover, xy)
    _draw_nodes(ax, cover, xy, radius, colours, misplaced)
    points = 72 / ax.figure.dpi * (ax.bbox.size / (high - low)).min() * radius
    for name, (x, y) in zip(names, xy, strict=False):
        _write(ax, x, y, name, float(np.clip(points, 6, 8 if has_long_names else 11)))
    _draw_key(ax, cover, xy, radius, colours, misplaced)
    return ax


def _check_size(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise ValueError(
            f"Cannot draw {count:,} {what} legibly; the limit is {limit:,}. Draw a few "
            "communities on G.subgraph(nodes), or look at them all with cq.community_table."
        )


def _given(pos: Mapping[Any, Sequence[float]], cover: Cover) -> tuple[Floats, float]:
    """Return the caller's positions, and a radius to suit them."""
    nodes = as_list(cover.nodes.nodes)
    if callable(pos):
        raise TypeError("pos holds positions, such as nx.spring_layout(G), and is no function.")
    if (absent := np.flatnonzero([node not in pos for node in nodes])).size:
        raise ValueError(f"pos has no position for {cover.nodes.describe(absent)}.")
    xy = np.array([pos[node] for node in nodes], float)
    return xy, 0.17 * (np.ptp(xy, axis=0).max() or 1) / np.sqrt(len(nodes))


def _colours(cover: Cover, xy: Floats) -> dict[int, str]:
    """Colour the communities; when colours run out, reuse the one farthest away."""
    clearance = np.full((len(COLOURS), len(xy)), np.inf)  # from each colour to each node
    colours = {}
    order = np.flatnonzero(cover.sizes)
    if order.size > len(COLOURS):  # from left to right, which keeps equal colours well apart
        x = sums(cover.community, xy[cover.member, 0], cover.count)
        centres = x.take(order) / cover.sizes.take(order)
        order = order.take(centres.argsort())
    for community in order.tolist():
        members = cover.member[cover.community == community]
        choice = clearance[:, members].min(1).argmax()
        dx, dy = (xy[:, None] - xy.take(members, 0)).T
        distance = np.hypot(dx, dy).min(0)
        clearance[choice] = np.minimum(clearance[choice], distance)
        colours[community] = COLOURS[choice]
    return colours


def _draw_edges(ax: Axes, network: IndexedGraph, cover: Cover, xy: Floats) -> None:
    from matplotlib.collections import LineCollection

    segments: Any = np.stack([xy[network.edges.tail], xy[network.edges.head]], 1)
    inside = np.zeros(len(segments), bool)
    for batch in edges_inside(network.edges, cover):
        inside[batch.edge] = True
    ink = float(np.clip(14 / np.sqrt(len(segments) + 1), 0.15, 1))
    for chosen, shade in ((~inside, "0.72"), (inside, "0.35")):
        ax.add_collection(
            LineCollection(segments[chosen], colors=shade, lw=0.3 + 0.6 * ink, alpha=ink, zorder=1)
        )


def _draw_nodes(
    ax: Axes, cover: Cover, xy: Floats, radius: float, colours: Mapping[int, str], misplaced: Mask
) -> None:
    from matplotlib.collections import PatchCollection
    from matplotlib.patches import Circle, Patch, Wedge

    shapes: list[Patch] = []
    for centre, first, count in zip(xy.tolist(), cover.first, cover.multiplicity, strict=True):
        fills = [colours[c] for c in cover.community[first : first + count]] or [GREY]
        if len(fills) == 1:
            shapes.append(Circle(centre, radius, fc=fills[0], ec="white", lw=0.5))
            continue
        angles = np.linspace(90, 450, count + 1)
        for fill, start, stop in zip(fills, angles, angles[1:], strict=False):
            shapes.append(Wedge(centre, 1.15 * radius, start, stop, fc=fill, ec="white", lw=0.5))
    ax.add_collection(PatchCollection(shapes, match_original=True, zorder=2, label="_nodes"))
    if rings := [
        Wedge(centre, 1.3 * radius, 0, 360, width=0.24 * radius)
        for centre in xy[misplaced].tolist()
    ]:
        ax.add_collection(
            PatchCollection(rings, fc="black", ec="none", zorder=3, label="_misplaced")
        )


def _draw_key(
    ax: Axes, cover: Cover, xy: Floats, radius: float, colours: Mapping[int, str], misplaced: Mask
) -> None:
    """Name the communities in a legend or, if colours repeat, on the communities themselves."""
    from matplotlib.lines import Line2D

    names, entries = cover.community_names(), []
    for community, colour in colours.items():
        if len(colours) <= len(COLOURS):
            entries.append((label(names[community]), colour, colour))
        elif len(colours) <= MAX_NAMED and cover.sizes[community] > 1:
            members = cover.member[cover.community == community]
            held_by = cover.multiplicity.take(members)
            own = xy.take(members[held_by == held_by.min()], 0)
            box = {"boxstyle": "round,pad=0.15", "fc": "white", "ec": colour, "alpha": 0.9}
            x, y = _free_spot(own, xy, 2.6 * radius)
            _write(ax, x, y, label(names[community], 12), 8, bbox=box)
    entries += [("no community", GREY, GREY)] * bool(cover.left_out.size)
    entries += [("misplaced", "white", "black")] * bool(misplaced.any())
    if entries:
        dots = [
            Line2D([], [], ls="", marker="o", ms=9, mfc=f, mec=e, mew=1.6) for _, f, e in entries
        ]
        legend = ax.legend(
            dots,
            ["x"] * len(dots),
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            ncols=min(len(dots), 5),
            frameon=False,
            title="community" if 0 < len(colours) <= len(COLOURS) else None,
            handletextpad=0.1,
            columnspacing=1,
        )
        # Set afterwards: a legend would drop "_a", and typeset "$a$".
        for text, (name, _, _) in zip(legend.get_texts(), entries, strict=True):
            text.set(text=name, parse_math=False)


def _free_spot(own: Floats, everyone: Floats, distance: float) -> Floats:
    """Find a place beside a community's nodes that is clear of all others."""
    angles = np.linspace(0, 2 * np.pi, 16, endpoint=False)
    directions = np.stack([np.sin(angles), np.cos(angles)], 1)
    spots = own[(own @ directions.T).argmax(0)] + distance * directions
    clearance = np.hypot(*(everyone[:, None] - spots).T).min(1).clip(max=0.99 * distance)
    spot: Floats = spots[clearance.argmax()]
    return spot


def _write(ax: Axes, x: float, y: float, text: str, size: float, **style: Any) -> None:
    ax.text(
        x,
        y,
        text,
        size=size,
        ha="center",
        va="center_baseline",
        zorder=4,
        parse_math=False,
        **style,
    )
