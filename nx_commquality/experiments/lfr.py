"""`lfr_benchmark`: graphs with planted communities, which may overlap."""

from __future__ import annotations

from itertools import chain, islice
from typing import Any

import networkx as nx
import numpy as np

from ..model.arrays import Ints, Numbers
from .lfr_planting import Planting
from .lfr_settings import MOST_ENTRIES, STEEPEST, Settings, between, whole
from .lfr_wiring import Wiring

MU_TOLERANCE = 0.005
DEGREE_TOLERANCE = 0.01
PIECE = 2048
MOST_DRAWS = 200  # of the sizes
MOST_WIRINGS, FEWEST_WIRINGS = 20, 3
STUB_BUDGET = 10**6  # a larger graph varies less between draws, so it gets fewer


def lfr_benchmark(
    n: int,
    mu: float,
    *,
    average_degree: float = 20,
    max_degree: int = 50,
    tau1: float = 2,
    tau2: float = 1,
    min_community: int = 20,
    max_community: int = 100,
    overlapping_nodes: int = 0,
    memberships: int = 2,
    seed: int | np.random.Generator | None = None,
) -> tuple[nx.Graph[int], list[set[int]]]:
    r"""Make a Lancichinetti-Fortunato-Radicchi graph, and return it with its communities.

    Degrees and community sizes follow power laws. An edge is outer if its ends share no
    community. A node of degree :math:`d` has :math:`\mu d` outer edges, rounded at random, and
    its other edges are split evenly over its communities.

    Parameters
    ----------
    n : int
        The number of nodes.
    mu : float
        The mixing :math:`\mu`, from 0 to 1. The higher, the harder the communities are to find.
    average_degree : float
        The mean degree. The lowest degree follows from it.
    max_degree : int
        No node has more edges.
    tau1, tau2 : float
        The exponents: a degree :math:`d` has a probability in proportion to :math:`d^{-\tau_1}`,
        and a size :math:`s` to :math:`s^{-\tau_2}`.
    min_community, max_community : int
        The bounds on a community's size, both included.
    overlapping_nodes : int
        Exactly so many nodes, chosen at random, are in several communities.
    memberships : int
        The number of communities of each of those nodes.
    seed : int or numpy.random.Generator, optional
        One seed gives one graph.

    Returns
    -------
    G : networkx.Graph
        On the nodes 0 to n - 1, with no loops. Neither the nodes' order nor the edges' gives the
        communities away.
    truth : list of sets
        The communities, the largest first.

    Raises
    ------
    ValueError
        If the parameters contradict each other, if a bounded search finds no graph for them, or
        above :math:`10^8` edges or memberships. The message says which to change.

    See Also
    --------
    benchmark : Runs detectors on a new graph for each seed.
    plot_benchmark : Draws their scores against mu.

    Notes
    -----
    Each graph is checked before it is returned. Its share of outer edges is within 0.005 of `mu`
    and its mean degree within 1% of `average_degree`, or within one edge on a graph too small for
    that. The bounds and the overlap hold exactly. Where hubs nearly fill their communities, they
    may lose a few edges that find no other end.

    A community must be larger than its members' inner degrees. If the sizes that were drawn
    cannot hold them, they are drawn again, and in the end from a narrower range. Unless `mu`
    is 0, no community has over half the memberships.

    References
    ----------
    Lancichinetti, Fortunato and Radicchi (2008), Phys. Rev. E 78, 046110.
    https://doi.org/10.1103/PhysRevE.78.046110

    Lancichinetti and Fortunato (2009), Phys. Rev. E 80, 016118.
    https://doi.org/10.1103/PhysRevE.80.016118

    Examples
    --------
    >>> G, truth = cq.lfr_benchmark(1000, 0.3, seed=0)
    >>> round(1 - cq.coverage(G, truth), 2)
    0.3
    >>> G, truth = cq.lfr_benchmark(1000, 0.3, overlapping_nodes=100, memberships=3, seed=0)
    >>> sum(map(len, truth))
    1200
    """
    settings = Settings(
        whole("n", n, 2),
        between("mu", mu, 0, 1),
        between("average_degree", average_degree, 1, MOST_ENTRIES),
        whole("max_degree", max_degree, 1),
        between("tau1", tau1, 0, STEEPEST),
        between("tau2", tau2, 0, STEEPEST),
        whole("min_community", min_community, 1),
        whole("max_community", max_community, 1),
        whole("overlapping_nodes", overlapping_nodes, 0),
        whole("memberships", memberships, 2 if overlapping_nodes else 0),
    )
    rng = np.random.default_rng(seed)
    planting, tails, heads = _search(settings, rng)
    labels = rng.permutation(settings.n).astype(np.int32)  # the wiring's order follows the truth
    nodes = np.arange(settings.n).astype(object)  # so that each node is one int object
    members = iter(nodes[labels[planting.node[planting.community.argsort(kind="stable")]]])
    truth = [set(islice(members, size)) for size in np.bincount(planting.community).tolist()]
    return _graph(nodes, labels[tails], labels[heads]), truth


def _search(settings: Settings, rng: np.random.Generator) -> tuple[Planting, Ints, Ints]:
    """Draw until a graph meets the settings.

    Each failure narrows the sizes of the next draw: from below if inner edges found no room, and
    from above if outer edges or shared nodes found too few other communities.
    """
    wirings = int(STUB_BUDGET / (settings.n * settings.average_degree))
    step = 1 / min(max(wirings, FEWEST_WIRINGS), MOST_WIRINGS)
    low, high = smallest, largest = settings.min_community, settings.largest_community
    planting, too_small, too_large = Planting(settings, rng), 0.0, 0.0
    while too_small + too_large <= 1:
        needed = max(smallest, int(planting.inner.max()) + 1)
        bounds = (
            round(smallest * (largest / smallest) ** too_small**2),
            round(largest * (needed / largest) ** too_large**2),
        )
        if settings.community_counts(*bounds):
            low, high = bounds
        sizes = settings.draw_sizes(low, high, rng)
        if not planting.place(sizes):
            too_small += 1 / MOST_DRAWS
            continue
        lost_inner, lost_outer = 0, 1
        if planting.settle(sizes):
            planting.number_by_community()
            tails, heads, outer = Wiring(planting, rng).pair(settings.min_degree)
            if _meets(settings, np.bincount(np.append(tails, heads), None, settings.n), outer):
                return planting, tails, heads
            lost_inner = int(planting.inner.sum()) - 2 * (tails.size - outer)
            lost_outer = int(planting.outer.sum()) - 2 * outer
        if lost_inner >= lost_outer:
            too_small += step
        else:
            too_large += step
        planting = Planting(settings, rng)
    if too_small > too_large:
        raise ValueError(
            f"Found no graph: at mu={settings.mu:g}, communities of {smallest} to {largest} nodes "
            "cannot hold the inner edges. Lower average_degree or max_degree, or raise "
            f"{'max_community' if largest == settings.max_community else 'n'}."
        )
    overlap = ", overlapping_nodes, memberships" if settings.overlapping_nodes else ""
    raise ValueError(
        f"Found no graph: n={settings.n} makes too few communities for the outer edges"
        f"{' and the shared nodes' if overlap else ''}. Raise n, or lower min_community{overlap} "
        "or max_degree."
    )


def _meets(settings: Settings, degrees: Ints, outer: int) -> bool:
    edges, wanted = degrees.sum() / 2, settings.n * settings.average_degree / 2
    return bool(
        degrees.min() >= settings.min_degree
        and abs(edges - wanted) <= max(DEGREE_TOLERANCE * wanted, 1)
        and abs(outer - settings.mu * edges) <= max(MU_TOLERANCE * edges, 1)
    )


def _graph(nodes: Numbers, tails: Numbers, heads: Numbers) -> nx.Graph[int]:
    """Build the graph with each node's neighbours in rising order.

    Filling the rows is quicker than `add_edges_from`. Both directions of an edge share one dict.
    """
    from scipy.sparse import csr_array

    ends = np.minimum(tails, heads), np.maximum(tails, heads)
    upper = csr_array((np.ones(tails.size, np.int32), ends), (nodes.size, nodes.size))
    upper.data = upper.data.cumsum(dtype=np.int32)  # each edge's number, from 1
    both = upper + upper.T
    data = np.fromiter(({} for _ in range(tails.size + 1)), object, tails.size + 1)
    # In pieces, so that each object is fetched from memory once.
    pieces = (slice(start, start + PIECE) for start in range(0, both.nnz, PIECE))
    entries = chain.from_iterable(
        zip(nodes[both.indices[piece]].tolist(), data[both.data[piece]].tolist(), strict=True)
        for piece in pieces
    )
    G: nx.Graph[int] = nx.Graph()
    G.add_nodes_from(nodes)
    rows: Any = G.adjacency()
    for (_, row), degree in zip(rows, np.diff(both.indptr).tolist(), strict=True):
        row.update(islice(entries, degree))
    return G
