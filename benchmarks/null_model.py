"""python -m benchmarks.null_model [graphs per family]

How often `modularity_test` reaches p <= 0.05. On random graphs that should be 5% of the time,
and with planted communities far more often. Over 200 graphs, a true 5% shows as 2% to 9% in
all but one family in 70.
"""

import sys

import igraph
import networkx as nx
import numpy as np

import nx_commquality as cq

from .timing import header, row

N, GROUPS = 80, 4


def chances(planted, skewed=False):
    """Each pair's chance of an edge, for a mean degree of about 7."""
    activity = np.arange(1.0, N + 1) ** (-0.6 * skewed)
    group = np.arange(N) // 2 % GROUPS
    odds = np.outer(activity, activity) * np.where(group[:, None] == group, 9 if planted else 1, 1)
    odds *= 7 * N / odds.sum()
    np.fill_diagonal(odds, 0)
    return odds / (1 + odds)


def plain(rng, planted, skewed=False):
    return nx.Graph(np.argwhere(np.triu(rng.random((N, N)) < chances(planted, skewed))).tolist())


def skewed(rng, planted):
    return plain(rng, planted, skewed=True)


def one_way(rng, planted):
    return nx.DiGraph(edge[:: rng.choice([1, -1])] for edge in plain(rng, planted).edges)


def mutual(rng, planted):
    return plain(rng, planted).to_directed()


def half_mutual(rng, planted):
    G = one_way(rng, planted)
    G.add_edges_from([(v, u) for u, v in G.edges if rng.random() < 0.5])
    return G


def weighted(family, weight):
    def make(rng, planted):
        G = family(rng, planted)
        for u, v, data in G.edges(data=True):
            data["weight"] = weight(G.degree[u] * G.degree[v], rng)
        return G

    return make


def counts(rng, planted):
    G = nx.MultiGraph()
    for (u, v), count in np.ndenumerate(np.triu(rng.poisson(2 * chances(planted, skewed=True)))):
        G.add_edges_from([(u, v)] * count)
    return G


def two_sides(rng, planted):
    G = nx.compose(plain(rng, planted), plain(rng, planted))
    G.remove_edges_from([(u, v) for u, v in G.edges if u % 2 == v % 2])
    nx.set_node_attributes(G, {v: v % 2 for v in G}, "bipartite")
    return G


def one_parallel(rng, planted):
    G = nx.MultiGraph(plain(rng, planted))
    G.add_edge(*list(G.edges())[rng.integers(G.size())])
    return G


FAMILIES = {
    "plain": plain,
    "skewed degrees": skewed,
    "directed, one-way": one_way,
    "directed, half mutual": half_mutual,
    "directed, all mutual": mutual,
    "random weights": weighted(plain, lambda _, rng: rng.exponential()),
    "weights 1/(k_u k_v)": weighted(plain, lambda product, _: 1 / product),
    "weights 1/(k_u k_v), skewed degrees": weighted(skewed, lambda product, _: 1 / product),
    "weights that rise with k_u k_v": weighted(skewed, lambda product, _: product**0.5),
    "counts of a multigraph": counts,
    "two sides": two_sides,
    "one parallel edge": one_parallel,
}


def leiden(g, weight):
    return g.community_leiden("modularity", weight)


def share_significant(family, planted, count):
    hits = 0
    for seed in range(count):
        g = igraph.Graph.from_networkx(family(np.random.default_rng(seed), planted))
        hits += cq.modularity_test(g, leiden, n_resamples=19, seed=seed).pvalue <= 0.05
    return f"{hits / count:.1%}"


def main(count=200):
    header("family", f"of {count} random graphs", f"of {count // 10} with planted communities")
    for name, family in FAMILIES.items():
        row(
            name,
            share_significant(family, False, count),
            share_significant(family, True, count // 10),
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
