"""The peers' calls, with their inputs converted beforehand, unless the name says so."""

import contextlib
import io
import warnings

import igraph
import networkit
import networkx as nx
import numpy as np
from genieclust import compare_partitions as genie
from sklearn import metrics

with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
    from cdlib import NodeClustering, evaluation

CDLIB_COLUMNS = {
    "size": "size",
    "internal_weight": "edges_inside",
    "conductance": "conductance",
    "internal_density": "internal_edge_density",
    "average_degree": "average_internal_degree",
    "expansion": "expansion",
    "cut_ratio": "cut_ratio",
    "flake_odf": "flake_odf",
    "tpr": "triangle_participation_ratio",
}
CDLIB_OTHERWISE_DEFINED = ["normalized_cut", "max_odf", "avg_odf", "fraction_over_median_degree"]


def networkx_q(G, communities, function="modularity", **options):
    score = getattr(nx.community, function)
    return {"NetworkX": lambda: score(G, communities, backend="networkx", **options)}


def igraph_q(G, labels, weighted):
    H, membership = igraph.Graph(len(G), list(G.edges)), labels.tolist()
    weights = np.array([w for *_, w in G.edges(data="weight")]).tolist() if weighted else None
    return {"igraph": lambda: H.modularity(membership, weights)}


def label_comparisons(name, a, b):
    """All peers of a comparison. Those that would take minutes on many communities sit out."""
    x, y, k = a.tolist(), b.tolist(), max(np.unique(a).size, np.unique(b).size)
    in_genie = {
        "ari": genie.adjusted_rand_score,
        "nmi": genie.normalized_mi_score,
        "rand_index": genie.rand_score,
        "fowlkes_mallows": genie.fm_score,
        "mutual_information": genie.mi_score,
        "classification_error": lambda a, b: (
            (1 - genie.normalized_pivoted_accuracy(a, b)) * (1 - 1 / k)
        ),
    }
    in_igraph = {
        "ari": "adjusted_rand",
        "nmi": "nmi",
        "rand_index": "rand",
        "variation_of_information": "vi",
        "van_dongen": "split-join",
    }
    in_sklearn = {
        "ari": metrics.adjusted_rand_score,
        "nmi": metrics.normalized_mutual_info_score,
        "ami": lambda a, b: metrics.adjusted_mutual_info_score(a, b, average_method="max"),
        "fowlkes_mallows": metrics.fowlkes_mallows_score,
        "mutual_information": metrics.mutual_info_score,
        "homogeneity": metrics.homogeneity_score,
        "completeness": metrics.completeness_score,
    }
    peers = {}
    if np.unique(a).size != np.unique(b).size:
        del in_genie["classification_error"]  # it takes square tables only
    if name in in_genie and 1 < k <= (100 if "mi" in name or "mutual" in name else 5000):
        peers["genieclust"] = lambda: in_genie[name](a, b)
    if name in in_igraph:
        scale = 2 * a.size if name == "van_dongen" else 1
        peers["igraph"] = lambda: igraph.compare_communities(x, y, in_igraph[name]) / scale
    if name in in_sklearn and (name != "ami" or k <= 1000):
        peers["scikit-learn"] = lambda: in_sklearn[name](a, b)
    return peers


def igraph_ari_of_sets(X, Y, n):
    def labels(communities):
        result = [0] * n
        for label, community in enumerate(communities):
            for node in community:
                result[node] = label
        return result

    return {
        "a loop, then igraph": lambda: igraph.compare_communities(
            labels(X), labels(Y), "adjusted_rand"
        )
    }


def networkit_covers(X, Y, n, prebuilt=False):
    """Both start from the lists of sets, unless networkit's own `Cover`s are `prebuilt`."""

    def build():
        covers = [networkit.Cover(n), networkit.Cover(n)]
        for cover, communities in zip(covers, (X, Y), strict=True):
            cover.setUpperBound(len(communities))
            add = cover.addToSubset
            for label, community in enumerate(communities):
                for node in community:
                    add(label, node)
        return covers

    G, built = networkit.Graph(n), build() if prebuilt else None

    def onmi():
        distance = networkit.community.OverlappingNMIDistance()
        return 1 - distance.getDissimilarity(G, *(built or build()))

    def average_f1():
        covers, f1 = built or build(), networkit.community.CoverF1Similarity
        return np.mean([f1(G, *way).run().getUnweightedAverage() for way in (covers, covers[::-1])])

    name = "networkit, its `Cover`s ready" if prebuilt else "a loop, then networkit"
    return {"onmi": {name: onmi}, "average_f1": {name: average_f1}}


def cdlib_omega(X, Y):
    sides = [NodeClustering(list(map(list, side)), None, overlap=True) for side in (X, Y)]
    return {"cdlib": lambda: evaluation.omega(*sides).score}


def cdlib_table(G, communities):
    clustering = NodeClustering([], G)
    clustering.communities = list(map(list, communities))  # the constructor would sort them

    def columns():
        names = [*CDLIB_COLUMNS.values(), *CDLIB_OTHERWISE_DEFINED]
        values = [getattr(evaluation, name)(G, clustering, summary=False) for name in names]
        return values[: len(CDLIB_COLUMNS)]

    return {"cdlib": columns}
