"""Matches, means and stability of small inputs, with values worked out from the definitions."""

import networkx as nx

import nx_commquality as cq

from ..samples import TRIANGLES, barbell, check_case, each_case

T, P = barbell(), TRIANGLES
K = nx.karate_club_graph()
for *_, data in K.edges(data=True):
    data.clear()
greedy = nx.community.greedy_modularity_communities(K)

CASES = {
    "tied matchings": (
        lambda: [cq.matched_f1(dict(K.nodes(data="club")), c) for c in (greedy, greedy[::-1])],
        [0.7905882353, 0.7905882353],
    ),
    "the order of a list moves no node": (
        lambda: [
            cq.node_table(K, c, truth="club").loc[0, "misplaced"] for c in (greedy, greedy[::-1])
        ],
        [0, 0],
    ),
    "fewer communities than classes": (
        lambda: [
            f([0, 0, 0, 1, 1, 1, 2, 2, 2], [0, 0, 0, 1, 1, 1, 1, 1, 1])
            for f in (cq.accuracy, cq.matched_f1)
        ],
        [2 / 3, 5 / 9],
    ),
    "average Jaccard": (
        lambda: cq.average_jaccard([{0, 1, 2, 3}, {3, 4, 5}], [{0, 1, 2}, {2, 3, 4}, {4, 5}]),
        97 / 144,
    ),
    "finding the shared nodes": (
        lambda: cq.overlap_f1([{0, 1, 2, 3}, {2, 3, 4, 5}], [{0, 1, 2}, {2, 3, 4}, {4, 5}]),
        1 / 2,
    ),
    "mean conductance": (
        lambda: [cq.conductance(K, greedy, average=a) for a in ("uniform", "size")],
        [0.2808302808, 0.2433742728],
    ),
    "coverage of a cover": (
        lambda: cq.coverage(K, nx.community.k_clique_communities(K, 3)),
        73 / 78,
    ),
    "best matches": (
        lambda: cq.match_communities(P, [{0, 1}, {2, 3, 4, 5}])[["match", "shared", "f1"]],
        [[0, 2, 4 / 5], [1, 3, 6 / 7]],
    ),
    "stability of nodes": (
        lambda: cq.node_table(T, P, runs=[[{0, 1}, {2, 3}, {4, 5}], [{0, 1, 2, 3}, {4, 5}]])[
            "stability"
        ],
        [17 / 24, 17 / 24, 13 / 24, 7 / 24, 2 / 3, 2 / 3],
    ),
    "a community in two pieces": (
        lambda: cq.community_table(T, [{0, 1, 4, 5}, {2, 3}])["components"],
        [2, 1],
    ),
    "a consensus that no run found": (
        lambda: cq.ari(
            P,
            cq.consensus([[{0, 1}, {2, 3, 4, 5}], [{0, 1, 2, 3}, {4, 5}], [{1, 2}, {0, 3, 4, 5}]]),
        ),
        1,
    ),
}


@each_case(CASES)
def test_case(call, expected):
    check_case(call, expected)
