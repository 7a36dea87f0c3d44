"""Small inputs that are easy to misread, each with its right value or its error."""

from functools import partial

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

import nx_commquality as cq

from ..samples import TRIANGLES, barbell, check_case, each_case

T, P = barbell(), TRIANGLES
A = nx.to_scipy_sparse_array(T)
# Two triangles, with the nodes out of order.
S = nx.Graph([(0, 3), (1, 2), (0, 4), (3, 4), (1, 5), (2, 5), (4, 5)])


def igraph():
    return pytest.importorskip("igraph")


def found(g):
    return g.community_fastgreedy().as_clustering()


CASES = {
    "an igraph result holds positions, not nodes": (
        lambda: cq.modularity(S, found(igraph().Graph.from_networkx(S))),
        5 / 14,
    ),
    "an igraph result in a comparison": (
        lambda: cq.nmi([{0, 3, 4}, {1, 2, 5}], found(igraph().Graph.from_networkx(S))),
        1,
    ),
    "an igraph result with no names, on nodes out of order": (
        lambda: cq.modularity(
            S, found(igraph().Graph.Adjacency(nx.to_numpy_array(S).tolist(), mode="undirected"))
        ),
        cq.InvalidCommunities,
    ),
    "an igraph graph and its own flat labels": (
        lambda: cq.modularity(
            igraph().Graph.from_networkx(S), found(igraph().Graph.from_networkx(S)).membership
        ),
        5 / 14,
    ),
    "a sparse matrix as the graph": (lambda: cq.modularity(A, [0, 0, 0, 1, 1, 1]), 5 / 14),
    "a matrix with named nodes, and a categorical in another order": (
        lambda: cq.modularity(
            cq.Network.from_scipy(A, nodes=list("abcdef")),
            pd.Series(list("yxyxyx"), list("daebfc"), "category"),
        ),
        5 / 14,
    ),
    "asymmetry of one rounding": (
        lambda: cq.modularity(
            cq.Network.from_scipy(A / 3 + sp.coo_array(([6e-17], ([0], [1])), (6, 6))), P
        ),
        5 / 14,
    ),
    "columns of an edge table": (
        lambda: cq.modularity(cq.Network.from_edges(*pd.DataFrame(list(T.edges)).T.values), P),
        5 / 14,
    ),
    "each node's labels are not communities": (
        lambda: cq.eq(T, [[0], [0], [0, 1], [0, 1], [1], [1]]),
        cq.InvalidCommunities,
    ),
    "each node's labels, said to be so": (
        lambda: cq.eq(T, cq.from_memberships([[0], [0], [0, 1], [0, 1], [1], [1]])),
        1 / 7,
    ),
    "a membership matrix, said to be so": (
        lambda: cq.eq(
            T, cq.from_memberships(np.array([[1, 0], [1, 0], [1, 1], [1, 1], [0, 1], [0, 1]]))
        ),
        1 / 7,
    ),
    "labels in one pair of brackets too many": (
        lambda: cq.ari([[0, 0, 1, 1]], [[0, 1, 0, 1]]),
        cq.InvalidCommunities,
    ),
    "(node, label) rows as lists": (
        lambda: cq.eq(T, [[0, 1], [1, 1], [2, 1], [2, 4], [3, 4], [4, 4], [5, 4]]),
        cq.InvalidCommunities,
    ),
    "a dict's values have lost their nodes": (
        lambda: cq.modularity(T, {0: "a", 3: "b", 1: "a", 4: "b", 2: "a", 5: "b"}.values()),
        cq.InvalidCommunities,
    ),
    "a generator that is used up": (
        lambda: (g := nx.community.k_clique_communities(T, 3), list(g), cq.eq(T, g)),
        cq.InvalidCommunities,
    ),
    "a result that found nothing": (
        lambda: list(cq.evaluate(T, [], P, measures=["eq", "onmi", "average_f1"]).values()),
        [0, 0, 0],
    ),
    "unlabelled nodes in a Series": (
        lambda: cq.ari(
            pd.Series(["t", "t", None, "b", "b"]), pd.Series([0, 0, 0, 1, 1]), missing="ignore"
        ),
        1,
    ),
    "leaving out the hard nodes gains nothing": (
        lambda: cq.evaluate(T, [{0, 1}, {4, 5}], P, missing="ignore", measures="nmi")["nmi"],
        0.6853314789615864,
    ),
    "a truth that is larger than the graph": (
        lambda: cq.evaluate(
            T, P, [{0, 1, 2, 10}, {3, 4, 5}, {11, 12}], missing="ignore", measures="ari"
        )["ari"],
        1,
    ),
    "a larger truth with no decision": (
        lambda: cq.evaluate(T, P, [{0, 1, 2, 10}, {3, 4, 5}, {11, 12}]),
        cq.InvalidCommunities,
    ),
    "a cut far smaller than the degrees": (
        lambda: (
            cq.community_table(nx.Graph([*T.edges, (2, 3, {"weight": 1e-14})]), P)["cut"] * 1e14
        ),
        [1, 1],
    ),
    "LFK with a community of all nodes": (
        lambda: cq.onmi([set(T), *P], [{0, 1}, {2, 3, 4, 5}], variant="lfk"),
        0.40304930567574804,
    ),
    "two variants in one table": (
        lambda: list(
            cq.compare(
                [{0, 1, 2, 3}, {3, 4, 5}, {6, 7}],
                [{0, 1, 2}, {2, 3, 4, 5, 6}, {6, 7}],
                measures={"max": cq.onmi, "lfk": partial(cq.onmi, variant="lfk")},
            ).values()
        ),
        [0.6174405968131228, 0.6420264523428495],
    ),
    "a user's own measure": (
        lambda: cq.evaluate(
            T,
            P,
            measures={
                "largest": cq.Measure(lambda G, c: max(map(len, c)) / len(G), against="graph")
            },
        )["largest"],
        0.5,
    ),
}


@each_case(CASES)
def test_case(call, expected):
    check_case(call, expected)
