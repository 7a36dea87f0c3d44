"""Small inputs on which other libraries go wrong, each with its right value or its error."""

from math import nan

import networkx as nx
import numpy as np
import pandas as pd

import nx_commquality as cq

from .samples import barbell, check_case, each_case, graph, labels, sets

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


GRAPH_SCORES = {
    "an iterator of communities": (lambda: cq.modularity(LOLLIPOP, iter(SPLIT)), 11 / 50),
    "weights that are all 0": (
        lambda: cq.modularity(weighted(0, 0, 0, 0, 0), SPLIT),
        cq.UndefinedScore,
    ),
    "parallel edges add up": (
        lambda: cq.modularity(
            graph(
                nx.MultiGraph, 5, [(0, 1, 2), (0, 2, 1), (1, 2, 1), (2, 3, 1), (3, 4, 3), (0, 1, 4)]
            ),
            SPLIT,
        ),
        95 / 288,
    ),
    "a negative weight": (lambda: cq.modularity(weighted(1, 1, 1, -3, 1), SPLIT), cq.InvalidWeight),
    "a NaN weight": (lambda: cq.modularity(weighted(1, nan, 1, 1, 1), SPLIT), cq.InvalidWeight),
    "weights": (lambda: cq.modularity(weighted(5, 1, 1, 2, 4), SPLIT), 54 / 169),
    "a shared node": (lambda: cq.eq(BOWTIE, WINGS), 10 / 49),
    "no weights": (lambda: cq.modularity(LOLLIPOP, SPLIT), 11 / 50),
    "no nodes": (lambda: cq.modularity(graph(nx.Graph, 0, []), []), cq.UndefinedScore),
    "one node with a loop": (lambda: cq.modularity(graph(nx.Graph, 1, [(0, 0)]), [[0]]), 0.0),
    "one community": (lambda: cq.modularity(LOLLIPOP, [[0, 1, 2, 3, 4]]), 0.0),
    "a weight of None": (
        lambda: cq.modularity(weighted(1, None, 1, 1, 1), SPLIT),
        cq.InvalidWeight,
    ),
    "a weight that is a word": (
        lambda: cq.modularity(weighted(1, "heavy", 1, 1, 1), SPLIT),
        cq.InvalidWeight,
    ),
    "weights that add up to 0": (
        lambda: cq.modularity(weighted(1, 1, 1, -4, 1), SPLIT),
        cq.InvalidWeight,
    ),
    "huge weights": (
        lambda: cq.modularity(weighted(1e200, 1e200, 1e200, 1e200, 1e200), SPLIT),
        11 / 50,
    ),
    "tiny weights": (
        lambda: cq.modularity(weighted(1e-200, 1e-200, 1e-200, 1e-200, 1e-200), SPLIT),
        11 / 50,
    ),
    "int32 weights whose products overflow": (
        lambda: cq.modularity(weighted(*np.int32([20000, 10000, 10000, 5000, 20000])), SPLIT),
        127 / 338,
    ),
    "a misspelt weight": (
        lambda: cq.modularity(weighted(5, 1, 1, 2, 4), SPLIT, weight="wieght"),
        cq.InvalidWeight,
    ),
    "a node left out": (lambda: cq.modularity(LOLLIPOP, [[1, 2], [3, 4]]), cq.InvalidCommunities),
    "a foreign node": (
        lambda: cq.modularity(LOLLIPOP, [[0, 1, 2], [3, 4, 9]]),
        cq.InvalidCommunities,
    ),
    "ids as text": (
        lambda: cq.modularity(LOLLIPOP, [["0", "1", "2"], ["3", "4"]]),
        cq.InvalidCommunities,
    ),
    "overlap given to Q": (
        lambda: cq.modularity(LOLLIPOP, [[0, 1, 2], [2, 3, 4]]),
        cq.InvalidCommunities,
    ),
    "a node listed twice": (lambda: cq.modularity(LOLLIPOP, [[0, 1, 2, 2], [3, 4]]), 11 / 50),
    "an empty community": (lambda: cq.modularity(LOLLIPOP, [[0, 1, 2], [], [3, 4]]), 11 / 50),
    "iterators as communities": (
        lambda: cq.modularity(LOLLIPOP, [iter(c) for c in SPLIT]),
        11 / 50,
    ),
    "a subgraph view": (
        lambda: cq.modularity(
            graph(nx.Graph, 6, [*LOLLIPOP.edges, (4, 5), (5, 0)]).subgraph([0, 1, 2, 3, 4]), SPLIT
        ),
        11 / 50,
    ),
    "a node listed twice in a cover": (
        lambda: cq.eq(BOWTIE, [[0, 1, 2, 0, 1], [2, 3, 4, 5]]),
        10 / 49,
    ),
    "a foreign node in a cover": (
        lambda: cq.eq(BOWTIE, [[0, 1, 2, 9], [2, 3, 4, 5]]),
        cq.InvalidCommunities,
    ),
    "iterators in a cover": (lambda: cq.eq(BOWTIE, [iter(c) for c in WINGS]), 10 / 49),
    "a community listed twice": (
        lambda: cq.eq(BOWTIE, [[0, 1, 2], [2, 3, 4, 5], [0, 1, 2]]),
        47 / 294,
    ),
    "a loop at a shared node": (
        lambda: cq.eq(graph(nx.Graph, 6, [*BOWTIE.edges, (2, 2)]), WINGS),
        23 / 128,
    ),
    "EQ of a partition": (lambda: cq.eq(LOLLIPOP, SPLIT), 11 / 50),
    "performance of a multigraph": (
        lambda: cq.performance(graph(nx.MultiGraph, 5, [*LOLLIPOP.edges, (2, 3)]), SPLIT),
        9 / 10,
    ),
    "flat labels on nodes out of order": (
        lambda: cq.modularity(nx.Graph([(2, 0), (0, 1), (1, 3)]), [0, 0, 1, 1]),
        cq.InvalidCommunities,
    ),
    "a dict from name to members": (
        lambda: cq.modularity(barbell(), {0: [0, 1, 2], 1: [3, 4, 5]}),
        cq.InvalidCommunities,
    ),
    "each node's own community": (
        lambda: cq.modularity(barbell(), {v: {0, 1, 2} if v < 3 else {3, 4, 5} for v in range(6)}),
        5 / 14,
    ),
    "EQ with singletons added": (
        lambda: cq.eq(barbell(), [[0, 1, 2]], missing="singletons"),
        9 / 98,
    ),
    "EQ with nodes left out": (lambda: cq.eq(barbell(), [[0, 1, 2]]), 5 / 28),
    "a node attribute": (
        lambda: cq.modularity(nx.karate_club_graph(), "club", weight=None),
        1453 / 4056,
    ),
    "a dict's items": (
        lambda: cq.eq(barbell(), {0: 0, 1: 0, 2: 0, 3: 1, 4: 1, 5: 1}.items()),
        cq.InvalidCommunities,
    ),
    "each community once per member": (
        lambda: cq.eq(barbell(), [{0, 1, 2}] * 3 + [{3, 4, 5}] * 3),
        cq.InvalidCommunities,
    ),
    "a default index on nodes out of order": (
        lambda: cq.modularity(nx.Graph([(2, 0), (0, 1), (1, 3)]), pd.Series([0, 0, 1, 1])),
        cq.InvalidCommunities,
    ),
    "a high resolution": (
        lambda: cq.modularity(barbell(), [[0, 1, 2], [3, 4, 5]], resolution=5),
        -23 / 14,
    ),
}

PARTITION_COMPARISONS = {
    "pair counts past 32 bits": (lambda: cq.ari(*LARGE), 190472 / 487613),
    "AMI of singletons": (lambda: cq.ami(*SINGLETONS, average_method="arithmetic"), 1.0),
    "AMI of many small communities": (
        lambda: cq.ami(
            np.arange(20000) % 1000, np.arange(20000) % 900, average_method="arithmetic"
        ),
        0.26391170525965524,
    ),
    "continuous values as labels": (
        lambda: cq.nmi([0.11, 0.52, 0.73, 0.94], [0.8, 0.15, 0.6, 0.33]),
        cq.InvalidCommunities,
    ),
    "van Dongen is normalised": (lambda: cq.van_dongen(*labels([[5, 0], [3, 2]])), 1 / 4),
    "one side leaves nodes out": (
        lambda: cq.nmi([[0, 1, 2], [3, 4, 5]], [[0, 1], [3, 4]]),
        cq.InvalidCommunities,
    ),
    "a negative ARI": (lambda: cq.ari(sets("012|345"), sets("013|245")), -1 / 9),
    "ARI of nothing": (lambda: cq.ari([], []), cq.UndefinedScore),
    "NMI of nothing": (lambda: cq.nmi([], []), cq.UndefinedScore),
    "ARI of one node": (lambda: cq.ari([[0]], [[0]]), 1.0),
    "Rand of one node": (lambda: cq.rand_index([[0]], [[0]]), 1.0),
    "ARI of one community": (lambda: cq.ari([[0, 1, 2, 3]], [[0, 1, 2, 3]]), 1.0),
    "AMI of one community": (
        lambda: cq.ami([[0, 1, 2, 3]], [[0, 1, 2, 3]], average_method="arithmetic"),
        1.0,
    ),
    "ARI of singletons": (lambda: cq.ari(*SINGLETONS), 1.0),
    "Jaccard of singletons": (lambda: cq.jaccard_index(*SINGLETONS), 1.0),
    "Wallace with no pair together": (
        lambda: cq.wallace([[0], [1], [2], [3]], [[0, 1], [2, 3]]),
        [0, 0],
    ),
    "NMI by the smaller entropy of 0": (
        lambda: cq.nmi([[0, 1, 2, 3]], [[0, 1], [2, 3]], average_method="min"),
        0.0,
    ),
    "AMI against 4 singletons": (
        lambda: cq.ami([0, 1, 2, 3], [0, 1, 0, 1], average_method="min"),
        0.0,
    ),
    "AMI against 6 singletons": (
        lambda: cq.ami([0, 1, 2, 3, 4, 5], [0, 1, 0, 1, 0, 1], average_method="min"),
        0.0,
    ),
    "AMI against 7 singletons": (
        lambda: cq.ami([0, 1, 2, 3, 4, 5, 6], [0, 1, 0, 1, 0, 1, 0], average_method="min"),
        0.0,
    ),
    "ARI against one community": (lambda: cq.ari(*labels([[9, 1]])), 0.0),
    "ARI of eight nodes": (lambda: cq.ari(*EIGHT), 12 / 89),
    "Rand of eight nodes": (lambda: cq.rand_index(*EIGHT), 17 / 28),
    "Jaccard of eight nodes": (lambda: cq.jaccard_index(*EIGHT), 3 / 14),
    "a greedy matching is not the best": (
        lambda: cq.classification_error(*labels([[3, 2], [2, 0]])),
        3 / 7,
    ),
    "MI of a large table": (lambda: cq.mutual_information(*LARGE), 0.2157615543388357),
    "Rand of a large table": (lambda: cq.rand_index(*LARGE), 37083 / 53333),
    "NMI of very unequal sizes": (
        lambda: cq.nmi(*labels([[199998, 1], [0, 1]])),
        0.6183199035530927,
    ),
    "1 and '1' are two labels": (lambda: cq.ari([1, 1, "1", "1"], [0, 0, 1, 1]), 1.0),
    "None as a label": (lambda: cq.ari([None, None, 1, 1], [0, 0, 1, 1]), cq.InvalidCommunities),
    "NaN among numbers": (lambda: cq.ari([nan, nan, 1, 1], [0, 0, 1, 1]), cq.InvalidCommunities),
    "NaN among words": (lambda: cq.ari([nan, nan, "y", "y"], [0, 0, 1, 1]), cq.InvalidCommunities),
    "-1 is a label": (lambda: cq.ari([-1, -1, 0, 0], [0, 0, 1, 1]), 1.0),
    "labels past int64": (
        lambda: cq.ari([2**63 + 1, 2**63 + 1, 2**63 + 2, 2**63 + 2], [0, 0, 1, 1]),
        1.0,
    ),
    "fractional labels": (
        lambda: cq.ari([0.25, 0.25, 0.75, 0.75], [0, 0, 1, 1]),
        cq.InvalidCommunities,
    ),
    "labels past int64 beside a negative one": (
        lambda: cq.ari([2**63 + 1, 2**63 + 1, 2**63 + 2, 2**63 + 2, -1, -1], [0, 0, 1, 1, 2, 2]),
        1.0,
    ),
    "iterators of labels": (lambda: cq.ari(iter([0, 0, 1, 1]), iter([0, 0, 0, 1])), 0.0),
    "flat labels of two lengths": (lambda: cq.ari([0, 0, 1, 1], [0, 0, 1]), cq.InvalidCommunities),
    "independent sets": (lambda: cq.nmi(sets("01|23"), sets("02|13")), 0.0),
    "independent lists": (lambda: cq.nmi([[0, 1], [2, 3]], [[0, 2], [1, 3]]), 0.0),
    "dicts in two orders": (
        lambda: cq.ari({0: 0, 1: 0, 2: 1, 3: 1}, {0: 0, 2: 0, 1: 1, 3: 1}),
        -1 / 2,
    ),
    "Series in two orders": (
        lambda: cq.ari(
            pd.Series({"p": 0, "q": 0, "r": 1, "s": 1}), pd.Series({"p": 0, "r": 1, "q": 0, "s": 1})
        ),
        1.0,
    ),
    "ARI of ids as text": (
        lambda: cq.ari([[0, 1], [2, 3]], [["0", "1"], ["2", "3"]]),
        cq.InvalidCommunities,
    ),
    "Rand of ids as text": (
        lambda: cq.rand_index([[0, 1], [2, 3]], [["0", "1"], ["2", "3"]]),
        cq.InvalidCommunities,
    ),
    "frozensets as nodes": (
        lambda: cq.ari(
            [[frozenset({0}), frozenset({1})], [frozenset({2}), frozenset({3})]],
            [[frozenset({0}), frozenset({2})], [frozenset({1}), frozenset({3})]],
        ),
        -1 / 2,
    ),
    "ARI with an empty community": (lambda: cq.ari([[0, 1], [], [2, 3]], [[0, 1], [2, 3]]), 1.0),
    "flat labels against sets": (
        lambda: cq.nmi([0, 0, 1, 1], [{0, 1}, {2, 3}]),
        cq.InvalidCommunities,
    ),
    "AMI by the larger entropy": (
        lambda: cq.ami([[0, 1, 2], [3, 4, 5]], [[0, 1], [2, 3], [4, 5]]),
        0.22504228319830885,
    ),
    "only the common nodes": (
        lambda: cq.ari([[0, 1], [3, 4]], [[0, 1, 2], [3, 4, 5]], missing="ignore"),
        1,
    ),
}

COVER_COMPARISONS = {
    "LFK of a reordered copy": (
        lambda: cq.onmi(
            [[0, 1], [2], [3], [4], [5, 6]], [[6, 5], [4], [3], [2], [1, 0]], variant="lfk"
        ),
        1.0,
    ),
    "LFK": (lambda: cq.onmi(CHAIN, SHIFTED, variant="lfk"), 0.6420264523428495),
    "F1 of equal overlapping covers": (
        lambda: cq.average_f1([[0, 1, 2], [1, 2, 3]], [[0, 1, 2], [1, 2, 3]]),
        1.0,
    ),
    "ONMI by the larger entropy": (lambda: cq.onmi(CHAIN, SHIFTED), 0.6174405968131227),
    "Omega over given nodes": (
        lambda: cq.omega(
            [[0, 1, 2, 3], [4, 5], [6, 7]], [[0, 1, 2, 3]], nodes=[0, 1, 2, 3, 4, 5, 6, 7]
        ),
        30 / 37,
    ),
    "Omega of singletons": (lambda: cq.omega(*SINGLETONS), 1.0),
    "Omega": (lambda: cq.omega(CHAIN, SHIFTED), 3 / 7),
    "LFK of equal covers": (lambda: cq.onmi(CHAIN, CHAIN, variant="lfk"), 1.0),
    "LFK with all nodes in one, reordered": (
        lambda: cq.onmi(
            [[0, 1, 2, 3], [0, 1], [2, 3]], [[0, 1, 2, 3], [2, 3], [0, 1]], variant="lfk"
        ),
        1.0,
    ),
    "LFK with all nodes in one": (
        lambda: cq.onmi(
            [[0, 1, 2, 3], [0, 1], [2, 3]], [[0, 1, 2, 3], [0, 1], [2, 3]], variant="lfk"
        ),
        1.0,
    ),
    "LFK with an empty community": (
        lambda: cq.onmi([[0, 1], [2, 3], []], [[0, 1], [2, 3]], variant="lfk"),
        1.0,
    ),
    "ONMI of partitions is not NMI": (
        lambda: cq.onmi([[0, 1, 2], [3, 4]], [[0, 1], [2, 3, 4]]),
        0.43253806776631254,
    ),
    "a disjoint best match": (
        lambda: cq.onmi([[0]], [range(1, 61)], nodes=range(80)),
        0.03124127967875574,
    ),
    "F1 with surplus communities": (
        lambda: cq.average_f1([[0, 1]], [[0, 1], [2, 3], [4, 5]]),
        2 / 3,
    ),
    "F1 of a larger match": (lambda: cq.average_f1([[0, 1]], [[0, 1, 2, 3]]), 2 / 3),
    "Omega with a node listed twice": (
        lambda: cq.omega([[0, 1, 1], [2, 3]], [[0, 1], [2, 3]]),
        1.0,
    ),
    "a truth that leaves nodes out": (
        lambda: cq.compare([[0, 1], [3, 4]], WINGS),
        cq.InvalidCommunities,
    ),
}

TABLES = {
    "density of one node": (
        lambda: cq.community_table(LOLLIPOP, [[0, 1, 2, 3], [4]])["internal_density"],
        [0.6666666666666666, nan],
    ),
    "conductance by the smaller side": (
        lambda: cq.community_table(LOLLIPOP, SPLIT)["conductance"],
        [0.3333333333333333, 0.3333333333333333],
    ),
    "weighted conductance": (
        lambda: cq.community_table(weighted(5, 1, 1, 2, 4), SPLIT)["conductance"],
        [0.2, 0.2],
    ),
    "conductance of all nodes": (
        lambda: cq.community_table(LOLLIPOP, [[0, 1, 2, 3, 4]])["conductance"],
        [nan],
    ),
    "conductance of an isolated node": (
        lambda: cq.community_table(graph(nx.Graph, 6, LOLLIPOP.edges), [[0, 1, 2], [3, 4], [5]])[
            "conductance"
        ],
        [0.3333333333333333, 0.3333333333333333, nan],
    ),
    "directed conductance": (
        lambda: cq.community_table(graph(nx.DiGraph, 3, [(0, 1), (2, 1), (1, 2)]), [[0], [1, 2]])[
            "conductance"
        ],
        [1.0, 0.0],
    ),
    "conductance with parallel edges": (
        lambda: cq.community_table(graph(nx.MultiGraph, 5, [*LOLLIPOP.edges, (2, 3)]), SPLIT)[
            "conductance"
        ],
        [0.5, 0.5],
    ),
    "a foreign node in a table": (
        lambda: cq.community_table(LOLLIPOP, [[3, 4, 9]])["conductance"],
        cq.InvalidCommunities,
    ),
}


@each_case(GRAPH_SCORES | PARTITION_COMPARISONS | COVER_COMPARISONS | TABLES)
def test_known_trap(call, expected):
    check_case(call, expected)
