"""Small inputs on which other libraries go wrong, each with its right value or its error."""

from math import nan

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import nx_commquality as cq

from .samples import barbell, close, graph, labels, sets

LOLLIPOP = nx.lollipop_graph(3, 2)
SPLIT = [[0, 1, 2], [3, 4]]
BOWTIE = graph(nx.Graph, 6, [(0, 1), (0, 2), (1, 2), (2, 3), (2, 4), (3, 4), (4, 5)])
WINGS = [[0, 1, 2], [2, 3, 4, 5]]
SINGLETONS = [[0], [1], [2], [3]], [[3], [2], [1], [0]]
EIGHT = [[0, 1, 2, 3], [4, 5, 6, 7]], [[0, 1], [2, 3, 4], [5, 6], [7]]
CHAIN = [[0, 1, 2, 3], [3, 4, 5], [6, 7]]
SHIFTED = [[0, 1, 2], [2, 3, 4, 5, 6], [6, 7]]
LARGE = labels([[70000, 20000], [10000, 60000]])


def weighted(*weights):
    return graph(nx.Graph, 5, [(*e, w) for e, w in zip(LOLLIPOP.edges, weights, strict=True)])


GRAPH_SCORES = [
    (lambda: cq.modularity(LOLLIPOP, iter(SPLIT)), 11 / 50),
    (lambda: cq.modularity(weighted(0, 0, 0, 0, 0), SPLIT), cq.UndefinedScore),
    (
        lambda: cq.modularity(
            graph(
                nx.MultiGraph, 5, [(0, 1, 2), (0, 2, 1), (1, 2, 1), (2, 3, 1), (3, 4, 3), (0, 1, 4)]
            ),
            SPLIT,
        ),
        95 / 288,
    ),
    (lambda: cq.modularity(weighted(1, 1, 1, -3, 1), SPLIT), cq.InvalidWeight),
    (lambda: cq.modularity(weighted(1, nan, 1, 1, 1), SPLIT), cq.InvalidWeight),
    (lambda: cq.modularity(weighted(5, 1, 1, 2, 4), SPLIT), 54 / 169),
    (lambda: cq.eq(BOWTIE, WINGS), 10 / 49),
    (lambda: cq.modularity(LOLLIPOP, SPLIT), 11 / 50),
    (lambda: cq.modularity(graph(nx.Graph, 0, []), []), cq.UndefinedScore),
    (lambda: cq.modularity(graph(nx.Graph, 1, [(0, 0)]), [[0]]), 0.0),
    (lambda: cq.modularity(LOLLIPOP, [[0, 1, 2, 3, 4]]), 0.0),
    (lambda: cq.modularity(weighted(1, None, 1, 1, 1), SPLIT), cq.InvalidWeight),
    (lambda: cq.modularity(weighted(1, "heavy", 1, 1, 1), SPLIT), cq.InvalidWeight),
    (lambda: cq.modularity(weighted(1, 1, 1, -4, 1), SPLIT), cq.InvalidWeight),
    (lambda: cq.modularity(weighted(1e200, 1e200, 1e200, 1e200, 1e200), SPLIT), 11 / 50),
    (lambda: cq.modularity(weighted(1e-200, 1e-200, 1e-200, 1e-200, 1e-200), SPLIT), 11 / 50),
    (
        lambda: cq.modularity(weighted(*np.int32([20000, 10000, 10000, 5000, 20000])), SPLIT),
        127 / 338,
    ),
    (lambda: cq.modularity(weighted(5, 1, 1, 2, 4), SPLIT, weight="wieght"), cq.InvalidWeight),
    (lambda: cq.modularity(LOLLIPOP, [[1, 2], [3, 4]]), cq.InvalidCommunities),
    (lambda: cq.modularity(LOLLIPOP, [[0, 1, 2], [3, 4, 9]]), cq.InvalidCommunities),
    (lambda: cq.modularity(LOLLIPOP, [["0", "1", "2"], ["3", "4"]]), cq.InvalidCommunities),
    (lambda: cq.modularity(LOLLIPOP, [[0, 1, 2], [2, 3, 4]]), cq.InvalidCommunities),
    (lambda: cq.modularity(LOLLIPOP, [[0, 1, 2, 2], [3, 4]]), 11 / 50),
    (lambda: cq.modularity(LOLLIPOP, [[0, 1, 2], [], [3, 4]]), 11 / 50),
    (lambda: cq.modularity(LOLLIPOP, [iter(c) for c in SPLIT]), 11 / 50),
    (
        lambda: cq.modularity(
            graph(nx.Graph, 6, [*LOLLIPOP.edges, (4, 5), (5, 0)]).subgraph([0, 1, 2, 3, 4]), SPLIT
        ),
        11 / 50,
    ),
    (lambda: cq.eq(BOWTIE, [[0, 1, 2, 0, 1], [2, 3, 4, 5]]), 10 / 49),
    (lambda: cq.eq(BOWTIE, [[0, 1, 2, 9], [2, 3, 4, 5]]), cq.InvalidCommunities),
    (lambda: cq.eq(BOWTIE, [iter(c) for c in WINGS]), 10 / 49),
    (lambda: cq.eq(BOWTIE, [[0, 1, 2], [2, 3, 4, 5], [0, 1, 2]]), 47 / 294),
    (lambda: cq.eq(graph(nx.Graph, 6, [*BOWTIE.edges, (2, 2)]), WINGS), 23 / 128),
    (lambda: cq.eq(LOLLIPOP, SPLIT), 11 / 50),
    (lambda: cq.performance(graph(nx.MultiGraph, 5, [*LOLLIPOP.edges, (2, 3)]), SPLIT), 9 / 10),
    (
        lambda: cq.modularity(nx.Graph([(2, 0), (0, 1), (1, 3)]), [0, 0, 1, 1]),
        cq.InvalidCommunities,
    ),
    (lambda: cq.modularity(barbell(), {0: [0, 1, 2], 1: [3, 4, 5]}), cq.InvalidCommunities),
    (
        lambda: cq.modularity(barbell(), {v: {0, 1, 2} if v < 3 else {3, 4, 5} for v in range(6)}),
        5 / 14,
    ),
    (lambda: cq.eq(barbell(), [[0, 1, 2]], missing="singletons"), 9 / 98),
    (lambda: cq.eq(barbell(), [[0, 1, 2]]), 5 / 28),
    (lambda: cq.modularity(nx.karate_club_graph(), "club", weight=None), 1453 / 4056),
    (lambda: cq.eq(barbell(), {0: 0, 1: 0, 2: 0, 3: 1, 4: 1, 5: 1}.items()), cq.InvalidCommunities),
    (lambda: cq.eq(barbell(), [{0, 1, 2}] * 3 + [{3, 4, 5}] * 3), cq.InvalidCommunities),
    (
        lambda: cq.modularity(nx.Graph([(2, 0), (0, 1), (1, 3)]), pd.Series([0, 0, 1, 1])),
        cq.InvalidCommunities,
    ),
    (lambda: cq.modularity(barbell(), [[0, 1, 2], [3, 4, 5]], resolution=5), -23 / 14),
]

PARTITION_COMPARISONS = [
    (lambda: cq.ari(*LARGE), 190472 / 487613),
    (lambda: cq.ami(*SINGLETONS, average_method="arithmetic"), 1.0),
    (
        lambda: cq.ami(
            np.arange(20000) % 1000, np.arange(20000) % 900, average_method="arithmetic"
        ),
        0.26391170525965524,
    ),
    (lambda: cq.nmi([0.11, 0.52, 0.73, 0.94], [0.8, 0.15, 0.6, 0.33]), cq.InvalidCommunities),
    (lambda: cq.van_dongen(*labels([[5, 0], [3, 2]])), 1 / 4),
    (lambda: cq.nmi([[0, 1, 2], [3, 4, 5]], [[0, 1], [3, 4]]), cq.InvalidCommunities),
    (lambda: cq.ari(sets("012|345"), sets("013|245")), -1 / 9),
    (lambda: cq.ari([], []), cq.UndefinedScore),
    (lambda: cq.nmi([], []), cq.UndefinedScore),
    (lambda: cq.ari([[0]], [[0]]), 1.0),
    (lambda: cq.rand_index([[0]], [[0]]), 1.0),
    (lambda: cq.ari([[0, 1, 2, 3]], [[0, 1, 2, 3]]), 1.0),
    (lambda: cq.ami([[0, 1, 2, 3]], [[0, 1, 2, 3]], average_method="arithmetic"), 1.0),
    (lambda: cq.ari(*SINGLETONS), 1.0),
    (lambda: cq.jaccard_index(*SINGLETONS), 1.0),
    (lambda: cq.wallace([[0], [1], [2], [3]], [[0, 1], [2, 3]]), [0, 0]),
    (lambda: cq.nmi([[0, 1, 2, 3]], [[0, 1], [2, 3]], average_method="min"), 0.0),
    (lambda: cq.ami([0, 1, 2, 3], [0, 1, 0, 1], average_method="min"), 0.0),
    (lambda: cq.ami([0, 1, 2, 3, 4, 5], [0, 1, 0, 1, 0, 1], average_method="min"), 0.0),
    (lambda: cq.ami([0, 1, 2, 3, 4, 5, 6], [0, 1, 0, 1, 0, 1, 0], average_method="min"), 0.0),
    (lambda: cq.ari(*labels([[9, 1]])), 0.0),
    (lambda: cq.ari(*EIGHT), 12 / 89),
    (lambda: cq.rand_index(*EIGHT), 17 / 28),
    (lambda: cq.jaccard_index(*EIGHT), 3 / 14),
    (lambda: cq.classification_error(*labels([[3, 2], [2, 0]])), 3 / 7),
    (lambda: cq.mutual_information(*LARGE), 0.2157615543388357),
    (lambda: cq.rand_index(*LARGE), 37083 / 53333),
    (lambda: cq.nmi(*labels([[199998, 1], [0, 1]])), 0.6183199035530927),
    (lambda: cq.ari([1, 1, "1", "1"], [0, 0, 1, 1]), 1.0),
    (lambda: cq.ari([None, None, 1, 1], [0, 0, 1, 1]), cq.InvalidCommunities),
    (lambda: cq.ari([nan, nan, 1, 1], [0, 0, 1, 1]), cq.InvalidCommunities),
    (lambda: cq.ari([nan, nan, "y", "y"], [0, 0, 1, 1]), cq.InvalidCommunities),
    (lambda: cq.ari([-1, -1, 0, 0], [0, 0, 1, 1]), 1.0),
    (lambda: cq.ari([2**63 + 1, 2**63 + 1, 2**63 + 2, 2**63 + 2], [0, 0, 1, 1]), 1.0),
    (lambda: cq.ari([0.25, 0.25, 0.75, 0.75], [0, 0, 1, 1]), cq.InvalidCommunities),
    (lambda: cq.ari([2**63 + 1, 2**63 + 1, 2**63 + 2, 2**63 + 2, -1, -1], [0, 0, 1, 1, 2, 2]), 1.0),
    (lambda: cq.ari(iter([0, 0, 1, 1]), iter([0, 0, 0, 1])), 0.0),
    (lambda: cq.ari([0, 0, 1, 1], [0, 0, 1]), cq.InvalidCommunities),
    (lambda: cq.nmi(sets("01|23"), sets("02|13")), 0.0),
    (lambda: cq.nmi([[0, 1], [2, 3]], [[0, 2], [1, 3]]), 0.0),
    (lambda: cq.ari({0: 0, 1: 0, 2: 1, 3: 1}, {0: 0, 2: 0, 1: 1, 3: 1}), -1 / 2),
    (
        lambda: cq.ari(
            pd.Series({"p": 0, "q": 0, "r": 1, "s": 1}), pd.Series({"p": 0, "r": 1, "q": 0, "s": 1})
        ),
        1.0,
    ),
    (lambda: cq.ari([[0, 1], [2, 3]], [["0", "1"], ["2", "3"]]), cq.InvalidCommunities),
    (lambda: cq.rand_index([[0, 1], [2, 3]], [["0", "1"], ["2", "3"]]), cq.InvalidCommunities),
    (
        lambda: cq.ari(
            [[frozenset({0}), frozenset({1})], [frozenset({2}), frozenset({3})]],
            [[frozenset({0}), frozenset({2})], [frozenset({1}), frozenset({3})]],
        ),
        -1 / 2,
    ),
    (lambda: cq.ari([[0, 1], [], [2, 3]], [[0, 1], [2, 3]]), 1.0),
    (lambda: cq.nmi([0, 0, 1, 1], [{0, 1}, {2, 3}]), cq.InvalidCommunities),
    (lambda: cq.ami([[0, 1, 2], [3, 4, 5]], [[0, 1], [2, 3], [4, 5]]), 0.22504228319830885),
    (lambda: cq.ari([[0, 1], [3, 4]], [[0, 1, 2], [3, 4, 5]], missing="ignore"), 1),
]

COVER_COMPARISONS = [
    (
        lambda: cq.onmi(
            [[0, 1], [2], [3], [4], [5, 6]], [[6, 5], [4], [3], [2], [1, 0]], variant="lfk"
        ),
        1.0,
    ),
    (lambda: cq.onmi(CHAIN, SHIFTED, variant="lfk"), 0.6420264523428495),
    (lambda: cq.average_f1([[0, 1, 2], [1, 2, 3]], [[0, 1, 2], [1, 2, 3]]), 1.0),
    (lambda: cq.onmi(CHAIN, SHIFTED), 0.6174405968131227),
    (
        lambda: cq.omega(
            [[0, 1, 2, 3], [4, 5], [6, 7]], [[0, 1, 2, 3]], nodes=[0, 1, 2, 3, 4, 5, 6, 7]
        ),
        30 / 37,
    ),
    (lambda: cq.omega(*SINGLETONS), 1.0),
    (lambda: cq.omega(CHAIN, SHIFTED), 3 / 7),
    (lambda: cq.onmi(CHAIN, CHAIN, variant="lfk"), 1.0),
    (
        lambda: cq.onmi(
            [[0, 1, 2, 3], [0, 1], [2, 3]], [[0, 1, 2, 3], [2, 3], [0, 1]], variant="lfk"
        ),
        1.0,
    ),
    (
        lambda: cq.onmi(
            [[0, 1, 2, 3], [0, 1], [2, 3]], [[0, 1, 2, 3], [0, 1], [2, 3]], variant="lfk"
        ),
        1.0,
    ),
    (lambda: cq.onmi([[0, 1], [2, 3], []], [[0, 1], [2, 3]], variant="lfk"), 1.0),
    (lambda: cq.onmi([[0, 1, 2], [3, 4]], [[0, 1], [2, 3, 4]]), 0.43253806776631254),
    (lambda: cq.onmi([[0]], [range(1, 61)], nodes=range(80)), 0.03124127967875574),
    (lambda: cq.average_f1([[0, 1]], [[0, 1], [2, 3], [4, 5]]), 2 / 3),
    (lambda: cq.average_f1([[0, 1]], [[0, 1, 2, 3]]), 2 / 3),
    (lambda: cq.omega([[0, 1, 1], [2, 3]], [[0, 1], [2, 3]]), 1.0),
    (lambda: cq.compare([[0, 1], [3, 4]], WINGS), cq.InvalidCommunities),
]

TABLES = [
    (
        lambda: cq.community_table(LOLLIPOP, [[0, 1, 2, 3], [4]])["internal_density"],
        [0.6666666666666666, nan],
    ),
    (
        lambda: cq.community_table(LOLLIPOP, SPLIT)["conductance"],
        [0.3333333333333333, 0.3333333333333333],
    ),
    (lambda: cq.community_table(weighted(5, 1, 1, 2, 4), SPLIT)["conductance"], [0.2, 0.2]),
    (lambda: cq.community_table(LOLLIPOP, [[0, 1, 2, 3, 4]])["conductance"], [nan]),
    (
        lambda: cq.community_table(graph(nx.Graph, 6, LOLLIPOP.edges), [[0, 1, 2], [3, 4], [5]])[
            "conductance"
        ],
        [0.3333333333333333, 0.3333333333333333, nan],
    ),
    (
        lambda: cq.community_table(graph(nx.DiGraph, 3, [(0, 1), (2, 1), (1, 2)]), [[0], [1, 2]])[
            "conductance"
        ],
        [1.0, 0.0],
    ),
    (
        lambda: cq.community_table(graph(nx.MultiGraph, 5, [*LOLLIPOP.edges, (2, 3)]), SPLIT)[
            "conductance"
        ],
        [0.5, 0.5],
    ),
    (lambda: cq.community_table(LOLLIPOP, [[3, 4, 9]])["conductance"], cq.InvalidCommunities),
]


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        pytest.param(call, expected, id=f"line {call.__code__.co_firstlineno}")
        for call, expected in GRAPH_SCORES + PARTITION_COMPARISONS + COVER_COMPARISONS + TABLES
    ],
)
def test_known_trap(call, expected):
    if isinstance(expected, type):
        with pytest.raises(expected):
            call()
    else:
        assert np.asarray(call()).tolist() == close(expected)
