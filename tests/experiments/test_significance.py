"""Rewiring, and the null test that is built on it."""

from collections import Counter

import networkx as nx
import numpy as np
import pytest
from scipy import stats

import nx_commquality as cq
from nx_commquality.experiments.rewiring import Rewiring

from .. import reference
from ..samples import CLASSES, close, real_graph


@pytest.mark.parametrize("cls", CLASSES)
def test_rewiring_keeps_degrees_loops_and_weights(cls):
    rng, G = np.random.default_rng(0), cls()
    G.add_weighted_edges_from(
        (f"n{u}", f"n{v}", w) for w, (u, v) in enumerate(rng.integers(30, size=(150, 2)))
    )
    G.add_node("alone", colour="red")
    H = Rewiring(G).sample(1)
    assert type(H) is cls
    assert list(H.nodes(data=True)) == list(G.nodes(data=True))
    for degree in ("in_degree", "out_degree") if G.is_directed() else ("degree",):
        assert dict(getattr(H, degree)) == dict(getattr(G, degree))
    assert sorted(nx.selfloop_edges(H, "weight")) == sorted(nx.selfloop_edges(G, "weight"))
    assert sorted(w for *_, w in H.edges(data="weight")) == sorted(
        w for *_, w in G.edges(data="weight")
    )
    assert sum(H.has_edge(u, v) for u, v in G.edges()) < G.size() / 2


@pytest.mark.parametrize(
    ("G", "count"),
    [
        (nx.cycle_graph(6), 70),  # 60 hexagons and 10 pairs of triangles
        (nx.cycle_graph(4, nx.DiGraph), 9),  # the derangements of four things
    ],
)
def test_every_graph_with_these_degrees_is_equally_likely(G, count):
    rewiring = Rewiring(G)
    seen = Counter(frozenset(rewiring.sample(seed).edges) for seed in range(20 * count))
    assert len(seen) == count
    assert stats.chisquare(list(seen.values())).pvalue > 0.01


def test_rewiring_forgets_where_it_started():
    """Ten swaps per edge leave no more of the original than another rewiring shares with it."""
    G = nx.compose(nx.ring_of_cliques(20, 6), nx.star_graph(60))
    rewiring = Rewiring(G)
    samples = [set(rewiring.sample(seed).edges) for seed in range(60)]
    with_start = [len(sample & set(G.edges)) for sample in samples[:20]]
    with_other = [len(a & b) for a, b in zip(samples[20:40], samples[40:], strict=True)]
    assert np.mean(with_start) == pytest.approx(np.mean(with_other), rel=0.1)


@pytest.mark.parametrize(
    "G",
    [
        nx.star_graph(9),
        nx.complete_graph(8),
        nx.path_graph(2),
        nx.Graph([(0, 0)]),
        nx.empty_graph(3),
        nx.MultiGraph([(0, 1), (0, 1), (0, 2)]),
    ],
)
def test_a_graph_that_cannot_be_rewired_is_refused(G):
    with pytest.raises(cq.UndefinedScore):
        cq.modularity_test(G)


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
