"""The objects that users hold beside NetworkX graphs and lists of sets."""

from copy import copy
from functools import partial

import igraph
import networkit
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
from scipy import sparse
from sklearn import metrics
from sknetwork.clustering import get_modularity

import nx_commquality as cq

from . import inputs, peers
from .races import Race, allowance


def label_columns(n, k):
    """Yield each form of two label columns, with the fastest way that users have to their NMI."""
    sides, names = inputs.label_pair(n, k), np.array([f"type {c}" for c in range(k)])
    words, cells = [names[side] for side in sides], [f"cell {v}" for v in range(n)]
    obs = pd.DataFrame(dict(enumerate(words)), cells)
    categories = obs.astype("category")

    def in_igraph(x, y):
        return igraph.compare_communities(x.tolist(), y.tolist(), "nmi")

    def of_codes(x, y):
        return in_igraph(x.cat.codes, y.cat.codes)

    def factorized(x, y):
        return in_igraph(pd.factorize(x)[0], pd.factorize(y)[0])

    shuffled = categories[1].sample(frac=1, random_state=0)
    g, lists = igraph.Graph(n), [side.tolist() for side in sides]
    sklearn = {"scikit-learn": metrics.normalized_mutual_info_score}
    for form, given, against in [
        (
            "categorical columns",
            (categories[0], categories[1]),
            {"igraph on their codes": of_codes},
        ),
        (
            "categorical Series in two orders",
            (categories[0], shuffled),
            {"pandas, then igraph": lambda x, y: of_codes(x, y.reindex(x.index))},
        ),
        ("text columns", (obs[0], obs[1]), {"pandas, then igraph": factorized}),
        ("whole floats", [side.astype(float) for side in sides], {"igraph": in_igraph}),
        ("string arrays", words, sklearn),
        ("lists of strings", [side.tolist() for side in words], sklearn),
        ("polars text columns", list(map(pl.Series, words)), sklearn),
        ("Arrow text columns", list(map(pa.array, words)), sklearn),
        (
            "igraph's result objects",
            [igraph.VertexClustering(g, side) for side in lists],
            {"igraph": partial(igraph.compare_communities, method="nmi")},
        ),
    ]:
        yield (
            form,
            partial(cq.nmi, *given),
            {name: partial(f, *given) for name, f in against.items()},
        )


def graph_objects(n, m, k):
    """Yield each kind of graph, with the fastest way that users have to its Q."""
    labels, tail, head = inputs.planted(n, m, k)
    weights = np.random.default_rng(1).random(tail.size)
    A = inputs.matrix(n, tail, head, weights)
    yield (
        "a sparse matrix and labels",
        partial(cq.modularity, A, labels),
        {"scikit-network": partial(get_modularity, sparse.csr_matrix(A), labels)},
    )
    g = igraph.Graph(
        n, np.column_stack([tail, head]).tolist(), edge_attrs={"weight": weights.tolist()}
    )
    found = igraph.VertexClustering(g, labels.tolist())
    peer = {"igraph": partial(g.modularity, found, "weight")}
    yield "an igraph graph and its result", partial(cq.modularity, g, found), peer
    yield "igraph's result on a `Network`", partial(cq.modularity, cq.Network(g), found), peer
    for kind, nodes in (
        ("integers", np.arange(n)),
        ("text", np.char.add("n", np.arange(n).astype(str))),
    ):
        edges = pd.DataFrame({"source": nodes[tail], "target": nodes[head], "weight": weights})
        linked = np.union1d(tail, head)
        column = pd.Series(labels[linked], nodes[linked])

        def ours(edges=edges, column=column):
            return cq.modularity(cq.Network.from_edges(*(edges[name] for name in edges)), column)

        def in_igraph(edges=edges, column=column):
            ends = np.column_stack(
                [column.index.get_indexer(edges[end]) for end in ("source", "target")]
            )
            g = igraph.Graph(len(column), ends)
            return g.modularity(column.tolist(), edges["weight"].tolist())

        yield f"an edge table of {kind}", ours, {"pandas, then igraph": in_igraph}


def result_objects(n, m, k):
    """Yield the other forms of a result, against scoring the list of sets that users would make."""
    labels, tail, head = inputs.planted(n, m, k)
    network, P = cq.Network.from_edges(tail, head, nodes=range(n)), inputs.sets(labels)
    C = inputs.with_overlap(P)
    partition, cover = networkit.Partition(n, labels.tolist()), networkit.Cover(n)
    cover.setUpperBound(len(C))
    lists = [[] for _ in range(n)]
    for number, community in enumerate(C):
        for v in community:
            cover.addToSubset(number, v)
            lists[v].append(number)
    cells = np.array([(v, c) for v, held in enumerate(lists) for c in held]).T
    matrix = sparse.csr_array((np.ones(cells.shape[1]), tuple(cells)))
    for form, given, sets in [
        ("networkit's Partition", lambda: partition, P),
        ("networkit's Cover", lambda: cover, C),
        ("igraph's VertexCover", partial(copy, igraph.VertexCover(igraph.Graph(n), C)), C),
        ("cdlib's result", partial(copy, peers.NodeClustering(list(map(list, C)), None)), C),
        ("each node's labels", partial(cq.from_memberships, lists), C),
        ("a membership matrix", partial(cq.from_memberships, matrix), C),
        (
            "labels with NaN",
            partial(copy, np.where(labels, labels, np.nan)),
            inputs.sets(labels[labels > 0], np.flatnonzero(labels).tolist()),
        ),
    ]:
        yardstick = {"our EQ of sets": partial(cq.eq, network, sets)}
        yield f"EQ, {form}", lambda given=given: cq.eq(network, given()), yardstick


def columns():
    n = 3 * 10**5
    for form, ours, against in label_columns(n, 30):
        yield Race(f"`nmi`, {form}, 300,000 rows", ours, against, 2, allowance(0, 3 * n))


def graphs():
    for kind, ours, against in graph_objects(10**5, 10**6, 100):
        yield Race(f"Q of {kind}, 10^6 edges", ours, against, 1.5, allowance(10**6, 2 * 10**5))


GROUPS = [columns, graphs]
