"""A layout that keeps communities together. Its unit is the distance between close nodes."""

from typing import Any

import networkx as nx
import numpy as np

from ..model.arrays import Floats
from ..model.cover import Cover
from ..model.graph import IndexedGraph
from ..model.numerics import divide
from .spacing import lying_flat, push_apart

GAP = 1.3  # between the discs of two communities
SHARED_TIE = 200  # makes a shared node bind two communities far more than an edge does
ROUNDS = 120


def community_layout(network: IndexedGraph, cover: Cover, seed: int | None) -> Floats:
    """Give each community a disc, and then settle each node in its own, or between several."""
    from scipy.sparse import csr_array
    from scipy.spatial import KDTree

    rng, n = np.random.default_rng(seed), cover.nodes.size
    tail, head, _ = network.links.arcs()
    linked = csr_array((np.ones(tail.size), (tail, head)), (n, n))
    linked = linked + linked.T
    # A node in no community is laid out as a community of its own.
    cover = cover.with_singletons
    shares = cover.matrix(1 / cover.multiplicity[cover.member])[:, np.flatnonzero(cover.sizes)]
    radii = (0.72 * np.sqrt(shares.sum(0)) - 0.5).clip(0)
    ties = shares.T @ linked @ shares + SHARED_TIE * shares.T @ shares
    centres = _centres(ties, radii + 0.3 + GAP / 2 * np.minimum(radii + 0.2, 1), rng)

    shared = np.flatnonzero(cover.multiplicity > 1)
    homes, reach, degree = shares @ centres, shares @ radii, linked.sum(1)[:, None].repeat(2, 1)
    position = homes + rng.normal(size=(n, 2)) * (reach[:, None] / 2 + 0.01)
    discs = KDTree(centres)
    for heat in np.linspace(1, -0.3, ROUNDS).clip(0):
        towards_neighbours = divide(linked @ position - degree * position, degree, 0)
        position += 0.25 * heat * _at_most(towards_neighbours, 1)
        astray = position - homes - _at_most(position - homes, reach)
        astray[shared] = heat * _at_most(position[shared] - homes[shared], 1)
        position -= (0.1 + 0.5 * heat) * astray
        # A shared node keeps to the rim of whichever disc it has strayed into.
        distance, disc = discs.query(position[shared])
        outwards = (position[shared] - centres[disc]) / (distance[:, None] + 1e-9)
        position[shared] += 0.8 * outwards * (radii[disc] + 0.5 - distance).clip(0)[:, None]
        push_apart(position, np.full(n, 0.6))
    return lying_flat(position)


def _centres(ties: Any, radii: Floats, rng: np.random.Generator) -> Floats:
    """Pack the discs, those with strong ties side by side."""
    ties = ties.tocoo()
    apart = ties.row != ties.col
    strength = np.sqrt(ties.data[apart] / ties.data[apart].max(initial=1e-9))
    quotient: nx.Graph[int] = nx.empty_graph(radii.size)
    quotient.add_weighted_edges_from(
        zip(ties.row[apart].tolist(), ties.col[apart].tolist(), strength, strict=True)
    )
    start = nx.spring_layout(
        quotient, seed=int(rng.integers(2**31)), iterations=100 if radii.size < 500 else 10
    )
    centres: Floats = np.array(list(start.values())) * 2 * np.sqrt((radii**2).sum())
    for heat in np.linspace(1, -0.5, 2 * ROUNDS).clip(0):
        centres *= 1 - 0.03 * heat
        push_apart(centres, radii)
    return centres


def _at_most(vectors: Floats, length: Any) -> Floats:
    shortened: Floats = vectors * np.minimum(1, length / (np.hypot(*vectors.T) + 1e-9))[:, None]
    return shortened
