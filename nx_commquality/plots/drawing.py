"""`draw_communities` and `draw_comparison`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from ..comparison.assignment import misplaced_nodes
from ..comparison.scope import ALL_NODES, IGNORE, Missing, Scope
from ..extras import needs_full_extra
from ..inputs.communities import Communities, read_memberships
from ..inputs.graphs import GraphLike, no_weight, read_graph
from ..inputs.placement import on_graph
from ..model.cover import Cover
from ..model.errors import InvalidCommunities
from ..model.graph import IndexedGraph
from .canvas import new_axes
from .colouring import Colours, coloured, coloured_alike
from .scene import Layout, Positions, Scene

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_NODES, MAX_EDGES, MAX_MEMBERSHIPS = 2_000, 50_000, 10_000
TITLES = "reference", "candidate"


def draw_communities(
    G: GraphLike,
    communities: Communities,
    *,
    truth: Communities | None = None,
    missing: Missing | None = None,
    layout: Layout = "edges",
    pos: Positions | None = None,
    seed: int | None = 0,
    with_labels: bool | None = None,
    node_size: float | None = None,
    font_size: float | None = None,
    edge_width: float | None = None,
    colors: Colours = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a graph, with its nodes coloured by community.

    A shared node is a pie whose slices face their communities, and a node in no community is
    grey. Edges between communities are fainter, and arcs have arrows. Weights, loops and parallel
    edges are not shown.

    Parameters
    ----------
    G : graph
        Of at most 2,000 nodes and 50,000 edges.
    communities : list of sets, dict, flat labels or attribute name
        A partition or a cover, of at most 10,000 memberships, in any form of :doc:`/input`.
    truth : same forms, optional
        Misplaced nodes get a ring: those that both sides hold, but in no pair of communities
        that the matching of `classification_error` joins.
    missing : {"raise", "singletons", "ignore"}, optional
        What becomes of nodes that a side leaves out. By default they stay in no community. So
        they do with "ignore", which also cuts a truth down to the graph's nodes.
    layout : {"edges", "communities"}
        "edges" never looks at the communities, so poor ones look poor. "communities" gives each
        a place of its own: that shows who is in which, but makes even random labels look tidy.
    pos : dict, optional
        Each node's position, in place of a layout.
    seed : int or None
        The same seed gives the same layout.
    with_labels : bool, optional
        Whether to write the nodes' names. By default, up to 60 nodes get them. Names that do not
        fit inside the nodes stand beside them.
    node_size : float, optional
        The square of a node's diameter in points, as in ``nx.draw``.
    font_size, edge_width : float, optional
        In points. Each of the three sizes that is not given follows the size of the axes.
    colors : list, dict or colormap name, optional
        Colours in the order of the legend, which is sorted by label; or a dict from labels to
        colours. By default there are 20, of which the first seven are safe for the colour-blind.
        If they run out, distant communities share a colour, and up to 60 carry their labels.
    ax : matplotlib Axes, optional
        Where to draw. By default, in a new figure.

    Returns
    -------
    matplotlib Axes

    See Also
    --------
    draw_comparison : Two sets of communities, side by side.
    node_table : Lists the misplaced nodes.

    Examples
    --------
    .. plot::

        >>> G = nx.karate_club_graph()
        >>> ax = cq.draw_communities(G, next(nx.community.girvan_newman(G)), truth="club")
    """
    scope, network = Scope.read(missing), _read_network(G)
    cover = _read_result(G, communities, network, scope)
    misplaced = np.zeros(network.nodes.size, bool)
    if truth is not None:
        misplaced = misplaced_nodes(_read_truth(G, truth, network, scope), cover)
    sizes = {"node_size": node_size, "font_size": font_size, "edge_width": edge_width}
    scene = Scene.arrange(network, cover, pos, layout, seed, with_labels, **sizes)
    with needs_full_extra():
        from .picture import Panel, draw_panels

    colouring = coloured(cover, scene.xy, colors)
    if ax is None:
        (ax,) = _new_panels(scene, "")
    draw_panels(scene, [Panel(ax, colouring, misplaced)])
    return ax


def draw_comparison(
    G: GraphLike,
    reference: Communities,
    candidate: Communities,
    *,
    missing: Missing | None = None,
    layout: Layout = "edges",
    pos: Positions | None = None,
    seed: int | None = 0,
    with_labels: bool | None = None,
    node_size: float | None = None,
    font_size: float | None = None,
    edge_width: float | None = None,
    colors: Colours = None,
    axes: Iterable[Axes] | None = None,
) -> tuple[Axes, Axes]:
    """Draw two sets of communities side by side, on one layout.

    Communities that the matching of `classification_error` joins have one colour, and each of the
    others has a colour of its own. In the candidate's picture, misplaced nodes get a ring.

    Parameters
    ----------
    G : graph
        Of at most 2,000 nodes and 50,000 edges.
    reference, candidate : list of sets, dict, flat labels or attribute name
        The truth and a result: partitions or covers, in any form of :doc:`/input`.
    missing : {"raise", "singletons", "ignore"}, optional
        What becomes of nodes that a side leaves out. By default they stay in no community. So
        they do with "ignore", which also cuts the reference down to the graph's nodes.
    layout : {"edges", "communities"}
        "edges" looks at neither side. "communities" groups the nodes by the reference.
    pos : dict, optional
        Each node's position, in place of a layout.
    seed : int or None
        The same seed gives the same layout.
    with_labels : bool, optional
        Whether to write the nodes' names. By default, up to 60 nodes get them. Names that do not
        fit inside the nodes stand beside them.
    node_size : float, optional
        The square of a node's diameter in points, as in ``nx.draw``.
    font_size, edge_width : float, optional
        In points. Each of the three sizes that is not given follows the size of the axes.
    colors : list, dict or colormap name, optional
        As in `draw_communities`, for the reference. The candidate's unmatched communities get
        other colours.
    axes : two matplotlib Axes, optional
        Where to draw. By default, in a new figure.

    Returns
    -------
    tuple of two matplotlib Axes
        The reference's and the candidate's.

    See Also
    --------
    draw_communities : One set of communities.
    plot_contingency : The same matching, as a table.

    Examples
    --------
    .. plot::

        >>> G = nx.karate_club_graph()
        >>> found = nx.community.greedy_modularity_communities(G)
        >>> left, right = cq.draw_comparison(G, "club", found)
    """
    scope, network = Scope.read(missing), _read_network(G)
    truth = _read_truth(G, reference, network, scope)
    _check_size(truth.community.size, MAX_MEMBERSHIPS, "memberships")
    result = _read_result(G, candidate, network, scope)
    sizes = {"node_size": node_size, "font_size": font_size, "edge_width": edge_width}
    scene = Scene.arrange(network, truth, pos, layout, seed, with_labels, **sizes)
    with needs_full_extra():
        from .picture import Panel, draw_panels

    first, second = coloured_alike(truth, result, scene.xy, colors)
    left, right = _new_panels(scene, *TITLES) if axes is None else _two_axes(axes)
    misplaced = misplaced_nodes(truth, result)
    panels = Panel(left, first, np.zeros_like(misplaced)), Panel(right, second, misplaced)
    draw_panels(scene, panels, TITLES)
    return left, right


def _read_network(G: GraphLike) -> IndexedGraph:
    graph = read_graph(G, no_weight(G))
    _check_size(graph.nodes.size, MAX_NODES, "nodes")
    _check_size(graph.links.edges.tail.size, MAX_EDGES, "edges")
    return graph.links


def _read_result(G: GraphLike, given: Communities, network: IndexedGraph, scope: Scope) -> Cover:
    cover = scope.on_graph(on_graph(read_memberships(given, G), network), disjoint=False)
    _check_size(cover.community.size, MAX_MEMBERSHIPS, "memberships")
    return cover.in_given_order()


def _read_truth(G: GraphLike, given: Communities, network: IndexedGraph, scope: Scope) -> Cover:
    try:
        truth = scope.place_truth(read_memberships(given, G), network)
    except InvalidCommunities as error:
        if ALL_NODES not in error.options:
            raise
        # A picture shows every node of the graph, so it has no nodes= to offer.
        raise InvalidCommunities(error.cause, "To leave them out, pass ", IGNORE, ".") from None
    return scope.completed(truth, "The truth leaves", disjoint=False).in_given_order()


def _new_panels(scene: Scene, *titles: str) -> list[Axes]:
    """Make a figure, and lay it out now, so that sizes suit the room that it will have."""
    width, height = scene.inches()
    panels = new_axes(len(titles), width * len(titles), height)
    for ax, title in zip(panels, titles, strict=True):
        ax.set_axis_off()
        ax.set_title(title)
    panels[0].figure.figure.draw_without_rendering()
    return panels


def _two_axes(axes: Iterable[Axes]) -> list[Axes]:
    from matplotlib.axes import Axes

    given = list(np.ravel(np.array(list(axes), object))) if np.iterable(axes) else []
    if len(given) != 2 or given[0] is given[1] or not all(isinstance(ax, Axes) for ax in given):
        raise ValueError("axes= takes two matplotlib Axes, as in fig, axes = plt.subplots(1, 2).")
    return given


def _check_size(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise ValueError(
            f"Cannot draw {count:,} {what} legibly; the limit is {limit:,}. Draw a few "
            "communities on G.subgraph(nodes), or look at them all with cq.community_table."
        )
