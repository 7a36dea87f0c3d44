"""Seeded graphs, labels and covers."""

import networkx as nx
import numpy as np
from scipy import sparse


def planted(n, m, k, seed=0, power=1):
    """Labels, and edges of which four in five lie inside. A power above 1 skews the degrees."""
    rng = np.random.default_rng(seed)
    labels = (rng.random(n) ** power * k).astype(np.int64)
    by_label, sizes = labels.argsort(), np.bincount(labels)
    tail = (rng.random(m) ** power * n).astype(np.int64)
    home = labels[tail]
    inside = by_label[(sizes.cumsum() - sizes)[home] + rng.integers(sizes[home])]
    head = np.where(rng.random(m) < 0.8, inside, rng.integers(n, size=m))
    return labels, tail[tail != head], head[tail != head]


def graph(nodes, tail, head, weighted=True, cls=nx.Graph, order=None):
    """Edges arrive in random order, as from a file, which scatters them in memory."""
    G = cls()
    G.add_nodes_from(nodes if order is None else map(nodes.__getitem__, order.tolist()))
    ends = [map(nodes.__getitem__, end.tolist()) for end in (tail, head)]
    if weighted:
        weights = np.random.default_rng(1).random(tail.size).tolist()
        G.add_weighted_edges_from(zip(*ends, weights, strict=True))
    else:
        G.add_edges_from(zip(*ends, strict=True))
    return G


def matrix(n, tail, head, weights):
    A = sparse.csr_array((weights, (tail.astype(np.int32), head.astype(np.int32))), (n, n))
    return A + A.T


def sets(labels, nodes=None):
    groups = {}
    for node, label in zip(nodes or range(len(labels)), labels.tolist(), strict=True):
        groups.setdefault(label, set()).add(node)
    return list(groups.values())


def with_overlap(communities, share=0.2, extra=1, seed=0):
    """Put a share of the nodes in further communities."""
    rng, cover = np.random.default_rng(seed), [set(c) for c in communities]
    nodes = [node for community in communities for node in community]
    for v in np.flatnonzero(rng.random(len(nodes)) < share).tolist():
        for c in rng.integers(len(cover), size=extra).tolist():
            cover[c].add(nodes[v])
    return cover


def noisy(labels, noise=0.3, seed=1):
    rng = np.random.default_rng(seed)
    return np.where(rng.random(labels.size) < noise, rng.permutation(labels), labels)


def label_pair(n, k, noise=0.3, power=1):
    labels = (np.random.default_rng(0).random(n) ** power * k).astype(np.int64)
    return labels, noisy(labels, noise)


def cover_pair(n, k, share=0.2, extra=1):
    sides = enumerate(label_pair(n, k))
    return [with_overlap(sets(labels), share, extra, seed) for seed, labels in sides]


def perturbed(cover, noise=0.1, seed=0):
    """Swap a share of each community's members for random others."""
    rng, nodes = np.random.default_rng(seed), list(set().union(*cover))
    return [
        {nodes[rng.integers(len(nodes))] if rng.random() < noise else v for v in c} for c in cover
    ]
