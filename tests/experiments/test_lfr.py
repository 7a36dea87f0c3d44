"""`lfr_benchmark`, against the definition of its graphs."""

from itertools import combinations_with_replacement

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nx_commquality as cq
from nx_commquality.experiments.lfr_planting import is_graphical

DEFAULTS = cq.lfr_benchmark.__kwdefaults__
SMALL = {"min_community": 10, "max_community": 50}


def shape(average_degree, max_degree, min_community, max_community):
    return dict(locals())


def overlap(overlapping_nodes, memberships):
    return dict(locals())


def checked(n, mu, **options):
    """Make a graph, assert what must hold of each, and count each node's edges and outer edges."""
    G, truth = cq.lfr_benchmark(n, mu, **options)
    asked = DEFAULTS | options
    assert type(G) is nx.Graph
    assert list(G) == list(range(n))
    assert not nx.number_of_selfloops(G)
    assert all(asked["min_community"] <= len(c) <= asked["max_community"] for c in truth)
    homes = [set() for _ in G]
    for number, community in enumerate(truth):
        for v in community:
            homes[v].add(number)
    shared = asked["overlapping_nodes"]
    assert sorted(map(len, homes)) == [1] * (n - shared) + [asked["memberships"]] * shared
    degree = np.array([len(G[v]) for v in G])
    outer = np.array([sum(homes[v].isdisjoint(homes[w]) for w in G[v]) for v in G])
    assert 1 <= degree.min() <= degree.max() <= asked["max_degree"]
    # On a tiny graph, one edge is more than the tolerance.
    assert degree.sum() == pytest.approx(n * asked["average_degree"], rel=0.01, abs=2)
    assert outer.sum() == pytest.approx(mu * degree.sum(), abs=max(0.005 * degree.sum(), 2))
    return G, truth, degree, outer


SETTINGS = {
    **{f"mu {mu}": (1000, mu, {}) for mu in (0, 0.1, 0.3, 0.5, 0.8, 1)},
    "hubs that nearly fill their communities": (1000, 0.1, SMALL),
    "smallest sizes that nobody fits": (1000, 0.1, shape(25, 50, 10, 50)),
    "steep laws": (500, 0.2, shape(6, 30, 10, 60) | {"tau1": 3, "tau2": 2}),
    "flat laws": (500, 0.4, {"tau1": 0, "tau2": 0, "average_degree": 30}),
    "large hubs": (2000, 0.3, shape(15, 300, 20, 500)),
    "Girvan and Newman's four groups": (128, 0.25, shape(16, 16, 32, 32)),
    "two communities": (200, 0.3, shape(10, 20, 100, 100)),
    "cliques": (200, 0, shape(19, 19, 20, 20)),
    "a tenth shared": (1000, 0.1, overlap(100, 2)),
    "half shared, in small communities": (1000, 0.3, SMALL | overlap(500, 4)),
    "more memberships than edges": (1000, 0.3, shape(10, 50, 20, 100) | overlap(100, 8)),
    "all shared": (500, 0.2, overlap(500, 3)),
    "all shared, and no outer edge": (100, 0, overlap(100, 3)),
}


@pytest.mark.parametrize(("n", "mu", "options"), SETTINGS.values(), ids=SETTINGS)
def test_each_node_has_the_mixing_that_was_asked_for(n, mu, options):
    _, _, degree, outer = checked(n, mu, seed=0, **options)
    assert np.mean(outer / degree) == pytest.approx(mu, abs=0.005)
    assert abs(outer - mu * degree).max() <= (2 if 0 < mu < 1 else 0)


def test_degrees_and_sizes_follow_their_laws():
    _, truth, degree, _ = checked(10_000, 0.5, seed=0, **SMALL)
    # The weight on 10 that makes the mean of d^-2 on 10..50 equal to 20.
    law = np.arange(10, 51) ** -2.0 * np.append(0.6293703526, np.ones(40))
    assert degree.min() == 10
    assert np.bincount(degree)[10:] == pytest.approx(10_000 * law / law.sum(), abs=6)
    law = 1 / np.arange(10, 51)
    seen = np.bincount(list(map(len, truth)), minlength=51)[10:].cumsum() / len(truth)
    assert seen == pytest.approx(law.cumsum() / law.sum(), abs=1.63 / len(truth) ** 0.5)  # KS, 1%


def test_a_shared_node_splits_its_inner_edges_evenly():
    G, truth, degree, outer = checked(2000, 0.2, seed=0, **overlap(100, 2))
    gaps = []
    for v in G:
        if len(homes := [c for c in truth if v in c]) == 2:
            gaps += [len(c & set(G[v])) - (degree[v] - outer[v]) / 2 for c in homes]
    assert min(gaps) >= -1.5


def test_a_seed_gives_one_graph():
    def made(seed):
        G, truth = cq.lfr_benchmark(300, 0.3, overlapping_nodes=20, seed=seed)
        return list(G.edges), truth

    assert made(1) == made(1) == made(np.random.default_rng(1)) != made(2)


def test_the_graph_is_ordinary_and_its_order_tells_nothing():
    G, truth = cq.lfr_benchmark(1000, 0.3, seed=0)
    assert {type(v) for row in (G, G[0], *truth) for v in row} == {int}
    assert all(list(G[v]) == sorted(G[v]) for v in G)
    assert abs(cq.ari(truth, {v: v // 50 for v in G})) < 0.01
    u, v = next(iter(G.edges))
    G[u][v]["weight"] = 3
    assert G[v][u] == {"weight": 3}
    assert G.size("weight") == G.size() + 2


@pytest.mark.parametrize(("mu", "low", "high"), [(0.5, 0.96, 1), (0.7, 0.15, 0.45)])
def test_louvain_scores_as_on_the_authors_graphs(mu, low, high):
    """On graphs from the authors' program its NMI is 0.99 and 0.29."""
    graphs = (cq.lfr_benchmark(1000, mu, seed=seed) for seed in range(2))
    scores = [cq.nmi(truth, nx.community.louvain_communities(G, seed=0)) for G, truth in graphs]
    assert low <= np.mean(scores) <= high


@pytest.mark.parametrize(
    ("n", "mu", "options", "advice"),
    [
        (1000, 1.5, {}, "mu must be a number from 0 to 1"),
        (1000, np.nan, {}, "mu must be"),
        (1000.5, 0.1, {}, "n must be a whole number"),
        (1000, 0.1, {"tau1": -2}, "tau1 must be"),
        (1000, 0.1, overlap(10, 1), "memberships must be a whole number, 2 or more"),
        (1000, 0.1, overlap(1001, 2), "overlapping_nodes=1001 is above n"),
        (10**9, 0.1, {}, "Lower n"),
        (30, 0.1, {}, "Raise n, or lower max_degree"),
        (60, 0.1, {}, "Raise n, or lower max_degree"),
        (1000, 0.1, {"average_degree": 60}, "above max_degree"),
        (1000, 0.1, {"average_degree": 2}, r"at least 2\.77\. Raise average_degree"),
        (1000, 0.1, {"min_community": 200}, "above max_community"),
        (1000, 0.1, {"max_community": 40}, "Raise max_community to 46"),
        (1000, 0.5, shape(20, 50, 300, 320), "Lower min_community"),
        (100, 0.5, overlap(5, 10), "memberships"),
        (99, 0.5, shape(3, 3, 9, 11), "odd number of edge ends"),
        (90, 0, shape(3, 3, 9, 9), "cannot hold the inner edges"),  # 27 ends in each
        (120, 1, shape(100, 110, 60, 60), "needs 110 nodes outside its community"),
        (40, 1, shape(10, 12, 25, 40) | overlap(40, 2), "too few communities for the outer edges"),
    ],
)
def test_an_error_says_what_to_change(n, mu, options, advice):
    with pytest.raises(ValueError, match=advice):
        cq.lfr_benchmark(n, mu, seed=0, **options)


@given(st.data(), st.integers(2, 60), st.sampled_from([0, 0.1, 0.5, 1]))
def test_tight_settings_end_in_a_right_graph_or_in_advice(data, n, mu):
    top, low = data.draw(st.integers(1, max(n // 3, 1))), data.draw(st.integers(1, n // 2))
    options = shape(data.draw(st.integers(1, top)), top, low, data.draw(st.integers(low, n)))
    options |= overlap(data.draw(st.sampled_from([0, 1, n])), data.draw(st.integers(2, 3)))
    try:
        checked(n, mu, seed=0, **options)
    except ValueError as error:
        advice = str(error).lower()
    else:
        return
    assert "lower" in advice or "raise" in advice


def test_the_test_for_a_degree_sequence_agrees_with_networkx():
    sequences = [
        degrees
        for size in range(1, 7)
        for degrees in combinations_with_replacement(range(size - 1, -1, -1), size)
        if sum(degrees) % 2 == 0
    ]
    verdicts = is_graphical(np.concatenate(sequences), np.array(list(map(len, sequences))))
    assert verdicts.tolist() == list(map(nx.is_graphical, sequences))
    assert 0 < verdicts.mean() < 1
