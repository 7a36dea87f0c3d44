"""A layout from the edges alone: it never sees the communities, so it cannot flatter them.

Distances on the page imitate those in the graph (stress majorization, started from pivot MDS).
An edge is shorter and stiffer the more neighbours its ends share, which draws dense groups
together. The unit is the distance between close nodes.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..model.arrays import Floats, Ints, sums
from ..model.graph import IndexedGraph
from .spacing import lying_flat, push_apart

MAX_PAIRS = 400_000  # above this, each node measures its distance to a sample of the others
MAX_CLEARED = 25_000  # nodes x edges; in a larger picture nobody follows single edges
ROUNDS, SPACING_ROUNDS = 150, 60
SHORTENING = 0.6  # of an edge whose ends have the same neighbours
EDGE_PULL = 3  # of a node's edges, against all its other springs
ROOM = 0.9  # the mean distance between n nodes, in units of sqrt(n)
EDGE_ROOM = 1.4  # the least mean length of an edge
CLEARANCE = 0.6  # between a node and the edges of others
TETHER = 0.1  # keeps a dense group, where some edges must cross nodes, from swelling
GAP = 2  # between two components
ASPECT = 1.5  # the width over the height that components are packed to


class Springs(NamedTuple):
    """Each pulls or pushes `node` towards lying at `length` from `anchor`."""

    node: Ints
    anchor: Ints
    length: Floats
    stiffness: Floats


def edge_layout(network: IndexedGraph, seed: int | None) -> Floats:
    """Lay each connected component out, and pack them side by side."""
    from scipy.sparse.csgraph import connected_components

    rng, n = np.random.default_rng(seed), network.nodes.size
    similarity = _similarity(network)
    count, component = connected_components(similarity, directed=False)
    # Shuffled, since nodes are often listed by community, and their order must not show.
    parts = [np.flatnonzero(component == c) for c in rng.permutation(count)]
    linked = [(nodes, similarity[nodes][:, nodes]) for nodes in parts if nodes.size > 1]
    position, springs = np.zeros((n, 2)), []
    for nodes, part in linked:
        position[nodes], (node, anchor, *rest) = _start(part, MAX_PAIRS // n, rng)
        springs.append((nodes[node], nodes[anchor], *rest))
    if springs:
        position = _relaxed(position, Springs(*map(np.concatenate, zip(*springs, strict=True))))
    for nodes, part in linked:
        position[nodes] = lying_flat(_at_scale(position[nodes], *part.nonzero()))
    position += rng.normal(scale=0.02, size=(n, 2))  # twins coincide, and have no way to part
    _pack(position, parts)
    (tail, head, _), home = network.links.edges, position.copy()
    for heat in np.linspace(1, -0.2, SPACING_ROUNDS):
        if heat > 0 and n * tail.size <= MAX_CLEARED:
            position += heat * (_off_edges(position, tail, head) + TETHER * (home - position))
        push_apart(position, np.full(n, 0.55))
    _pack(position, parts)  # again, as spacing the nodes has made the components grow
    return position


def _similarity(network: IndexedGraph) -> Any:
    """Return, at each linked pair, the cosine of the two nodes' closed neighbourhoods."""
    from scipy.sparse import csr_array, eye_array

    n, (tail, head, _) = network.nodes.size, network.links.edges
    ends = np.append(tail, head).astype(np.int32), np.append(head, tail).astype(np.int32)
    linked = csr_array((np.ones(2 * tail.size), ends), (n, n)).sign()
    closed = linked + eye_array(n, format="csr")
    root = np.sqrt(closed.sum(1))
    return csr_array(
        linked.multiply(closed @ closed).multiply(1 / root).multiply(1 / root[:, None])
    )


def _start(similarity: Any, most_pivots: int, rng: np.random.Generator) -> tuple[Floats, Springs]:
    """Return first positions for a connected graph, and the springs that will improve them."""
    from scipy.sparse.csgraph import dijkstra

    n, lengths = similarity.shape[0], similarity.copy()
    lengths.data = 1 - SHORTENING * similarity.data
    pivots = rng.permutation(n)[:most_pivots]
    distance = dijkstra(lengths, indices=pivots).T
    position = _pivot_mds(distance, pivots) + rng.normal(scale=0.1, size=(n, 2))

    node, pivot = distance.nonzero()
    far = distance[node, pivot]
    tail, head = np.arange(n).repeat(np.diff(similarity.indptr)), similarity.indices
    pull = similarity.data**2
    balance = np.sqrt(sums(node, far**-2, n) / sums(tail, pull, n))
    # In a small world every node is a few steps from all others, but on a page it cannot be.
    crowding = min(1, 1.5 * distance.mean() / np.sqrt(n))
    return position, Springs(
        np.append(node, tail),
        np.append(pivots[pivot], head),
        np.append(far, crowding * lengths.data),
        np.append(far**-2, EDGE_PULL * pull * balance[tail] * balance[head]),
    )


def _pivot_mds(distance: Floats, pivots: Ints) -> Floats:
    """Project the nodes on a plane, given their distances to the pivots."""
    centred = distance**2 - (distance**2).mean(0)
    centred -= centred.mean(1, keepdims=True)
    vectors, values, _ = np.linalg.svd(centred, full_matrices=False)
    position: Floats = vectors[:, :2] * np.sqrt(values[:2])
    drawn = np.hypot(*(position[:, None] - position[pivots]).T)
    position *= distance.mean() / drawn.mean()
    return position


def _relaxed(position: Floats, springs: Springs) -> Floats:
    """Move each node, again and again, to the mean of the places where its springs want it."""
    order = springs.node.argsort(kind="stable")
    node, anchor = springs.node[order], springs.anchor[order]
    moving, first, count = np.unique(node, return_index=True, return_counts=True)
    share = (springs.stiffness[order] / sums(node, springs.stiffness[order], 0)[node]).astype("f4")
    reach = share * springs.length[order].astype("f4")
    z = (position @ [1, 1j]).astype(np.complex64)  # x + iy, so that one pass moves both
    for _ in range(ROUNDS):
        offset = z[moving].repeat(count) - z.take(anchor)
        offset *= reach / (abs(offset) + 1e-6) - share
        z[moving] += 0.9 * np.add.reduceat(offset, first)  # a full step could swing for ever
    return np.stack([z.real, z.imag], 1).astype(float)


def _at_scale(position: Floats, tail: Ints, head: Ints) -> Floats:
    """Enlarge a component until there is room for its nodes, and its edges show."""
    from scipy.spatial.distance import pdist

    edge = np.hypot(*(position[tail] - position[head]).T).mean()
    scale = max(ROOM * np.sqrt(len(position)) / pdist(position).mean(), EDGE_ROOM / edge)
    scaled: Floats = position * scale
    return scaled


def _off_edges(position: Floats, tail: Ints, head: Ints) -> Floats:
    """Return steps that part nodes from edges that pass under them, and so seem to end there."""
    z = position @ [1, 1j]
    edge = z[head] - z[tail] + 1e-9
    seen = (z[:, None] - z[tail]) / edge  # each edge now runs from 0 to 1
    along, across = seen.real, seen.imag * abs(edge)
    is_under = (abs(along - 0.5) < 0.49) & (abs(across) < CLEARANCE)
    push = is_under * (np.copysign(CLEARANCE, across) - across) * 1j * edge / abs(edge)
    step = push.sum(1)
    np.subtract.at(step, tail, (push * (1 - along)).sum(0))
    np.subtract.at(step, head, (push * along).sum(0))
    step *= 0.4 / np.maximum(1, abs(step))
    return np.stack([step.real, step.imag], 1)


def _pack(position: Floats, parts: list[Ints]) -> None:
    """Move the components, the largest first, each to the highest free place. In place."""
    parts = sorted(parts, key=len, reverse=True)
    boxes = np.array([np.ptp(position[nodes], axis=0) for nodes in parts]) + GAP
    widths = np.ceil(boxes[:, 0]).astype(int)
    depth = np.zeros(max(widths.max(), int(np.sqrt(ASPECT * widths @ boxes[:, 1]))))
    for nodes, width, height in zip(parts, widths, boxes[:, 1], strict=True):
        tops = sliding_window_view(depth, width).max(1)
        left = tops.argmin()
        position[nodes] += left - position[nodes, 0].min(), -tops[left] - position[nodes, 1].max()
        depth[left : left + width] = tops[left] + height
