"""`modularity_test`."""

from itertools import cycle

import networkx as nx
import numpy as np
import pytest

import nx_commquality as cq

from .. import reference
from ..samples import close, real_graph


def test_the_detector_runs_again_on_each_rewiring():
    optima = []

    def detect(G, weight, resolution):
        found = nx.community.greedy_modularity_communities(G, weight, resolution)
        optima.append(reference.modularity(G, found, weight=None, resolution=1.5))
        return found

    G = nx.gnm_random_graph(20, 40, seed=2)
    nx.set_edge_attributes(G, {edge: sum(edge) for edge in G.edges}, "weight")
    result = cq.modularity_test(G, detect, n_resamples=9, seed=0, weight=None, resolution=1.5)
    observed, *null = optima
    assert [result.statistic, *result.null_distribution] == close(optima)
    assert result.pvalue == (1 + sum(q >= observed - 1e-12 for q in null)) / 10
    assert result.zscore == close((observed - np.mean(null)) / np.std(null, ddof=1))


def test_random_graphs_are_rarely_significant():
    pvalues = [
        cq.modularity_test(nx.gnm_random_graph(24, 48, seed=seed), n_resamples=19, seed=seed).pvalue
        for seed in range(100)
    ]
    assert 1 <= sum(p <= 0.05 for p in pvalues) <= 11  # the central 99% of Binomial(100, 0.05)
    assert np.mean(pvalues) == pytest.approx(0.525, abs=0.09)


def test_football_gets_the_smallest_p():
    assert cq.modularity_test(real_graph("football"), n_resamples=49, seed=0).pvalue == 1 / 50


def test_mutual_edges_do_not_make_a_random_graph_significant():
    graphs = [nx.gnm_random_graph(24, 48, seed=seed).to_directed() for seed in range(10)]
    pvalues = [cq.modularity_test(G, n_resamples=9, seed=0).pvalue for G in graphs]
    assert np.mean(pvalues) == pytest.approx(0.55, abs=0.25)


@pytest.mark.parametrize("found", [[0, 1] * 17, list(range(34)), [0] * 34, [{0, 1}, {1, 2}], []])
def test_a_detector_that_always_gives_the_same_answer_is_refused(found):
    turns = cycle([1, -1] if found and isinstance(found[0], set) else [1])
    with pytest.raises(cq.UndefinedScore, match="ignores its argument"):
        cq.modularity_test(real_graph("karate"), lambda G: found[:: next(turns)], n_resamples=3)


@pytest.mark.parametrize("kind", ["matrix", "igraph", "directed igraph"])
def test_the_default_detector_takes_every_type_of_graph(kind):
    G = nx.ring_of_cliques(5, 5)
    given = nx.to_scipy_sparse_array(G)
    if kind != "matrix":
        named = nx.relabel_nodes(G.to_directed() if "directed" in kind else G, str)
        given = pytest.importorskip("igraph").Graph.from_networkx(named)
    result = cq.modularity_test(given, n_resamples=9, seed=0)
    assert (result.statistic, result.pvalue) == (close(10 / 11 - 1 / 5), 0.1)
