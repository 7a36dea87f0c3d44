"""The runners and the null model: against igraph and networkit, and against a bare loop."""

import itertools
import random
from functools import partial

import igraph
import networkit
import networkx as nx
import numpy as np
from scipy.sparse import csr_matrix

import nx_commquality as cq
from nx_commquality.experiments.null_graphs import NullGraphs
from nx_commquality.experiments.rewiring import Rewiring
from nx_commquality.inputs.graphs import read_graph

from . import inputs
from .races import Race, allowance

louvain = nx.community.louvain_communities


def planted(n, m, k, weighted=False):
    return inputs.graph(range(n), *inputs.planted(n, m, k)[1:], weighted=weighted)


def leiden(g):
    return g.community_leiden("modularity")


def rewired_by_igraph(g):
    h = g.copy()
    h.rewire(10 * h.ecount())
    return h


def rewiring():
    G = planted(10**4, 10**5, 100)
    g, K = igraph.Graph(len(G), G.edges), networkit.nxadapter.nx2nk(G)
    rewire = Rewiring(read_graph(G).edges, len(G), directed=False)
    numbers = itertools.count()
    peers = {
        "igraph": partial(rewired_by_igraph, g),
        "networkit": lambda: networkit.randomization.GlobalCurveball(K).run().getGraph(),
    }
    room = allowance(G.size(), len(G))
    yield Race(
        "one rewired graph, 10^5 edges", lambda: rewire.sample(next(numbers)), peers, 2, room, False
    )

    def loop():
        random.seed(0)
        statistic = leiden(g).modularity
        return (
            1 + sum(leiden(rewired_by_igraph(g)).modularity >= statistic for _ in range(9))
        ) / 10

    yield Race(
        "`modularity_test`, igraph's Leiden, 10^5 edges",
        lambda: cq.modularity_test(g, leiden, n_resamples=9, seed=0).pvalue,
        {"the same loop in igraph": loop},
        2,
    )


def null_test_overhead():
    for name, G, count in (
        ("karate", nx.karate_club_graph(), 99),
        ("600 edges", nx.planted_partition_graph(12, 10, 0.7, 0.04, seed=0), 99),
        ("10^4 edges", planted(2000, 10**4, 20, weighted=True), 9),
    ):
        null = NullGraphs(G, read_graph(G), "weight")
        samples = [G, *(null.sample(number)[0] for number in range(count))]
        yield Race(
            f"`modularity_test`, {name}",
            partial(cq.modularity_test, G, n_resamples=count, seed=0),
            {
                "its Louvain runs alone": lambda samples=samples: [
                    louvain(H, seed=0) for H in samples
                ]
            },
            0.5,
            comparable=False,
        )


def benchmark_overhead():
    G, runs = planted(4000, 40_000, 40), 5
    g, A = igraph.Graph(len(G), G.edges), csr_matrix(nx.to_scipy_sparse_array(G))
    as_igraph = igraph.Graph.Weighted_Adjacency

    def ours(graph, detect):
        return cq.benchmark({"G": graph}, {"method": detect}, runs=runs, seed=0)["modularity"]

    def loop(graph, detect, score):
        scores = []
        for seed in np.random.default_rng(0).integers(2**31, size=runs).tolist():
            random.seed(seed)
            scores.append(score(detect(graph)))
        return scores

    for kind, graph, detect, score in (
        ("NetworkX's Louvain", G, lambda H: louvain(H), partial(nx.community.modularity, G)),
        ("igraph's Leiden", g, leiden, g.modularity),
        (
            "Leiden on a matrix",
            A,
            lambda B: leiden(as_igraph(B, "undirected")).membership,
            g.modularity,
        ),
    ):
        yield Race(
            f"`benchmark`, {kind}, 40,000 edges",
            partial(ours, graph, detect),
            {"a loop with no copies": partial(loop, graph, detect, score)},
            0.8,
        )


def workers():
    graphs = {"G": planted(12_000, 60_000, 600, weighted=True)}

    def on(n_jobs):
        table = cq.benchmark(graphs, {"louvain": louvain}, runs=8, seed=0, n_jobs=n_jobs)
        return table["modularity"]

    yield Race("`benchmark` on two workers", partial(on, 2), {"one worker": partial(on, 1)}, 1.6)


GROUPS = [rewiring, null_test_overhead, benchmark_overhead, workers]
