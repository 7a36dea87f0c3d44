"""Inputs large enough to reach the array paths that tiny ones skip."""

import math
from collections import Counter
from itertools import permutations
from statistics import fmean

import networkx as nx
import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment
from sklearn import metrics

import nx_commquality as cq
from nx_commquality.comparison import cooccurrence, reduced
from nx_commquality.quality import inside

from .. import reference
from ..samples import blocks, close, labels, random_cover

PEERS = {
    cq.ari: metrics.adjusted_rand_score,
    cq.rand_index: metrics.rand_score,
    cq.nmi: metrics.normalized_mutual_info_score,
    cq.mutual_information: metrics.mutual_info_score,
    cq.fowlkes_mallows: metrics.fowlkes_mallows_score,
    cq.homogeneity: metrics.homogeneity_score,
    cq.completeness: metrics.completeness_score,
}


def noisy(seed, n, k, noise):
    rng = np.random.default_rng(seed)
    a = (rng.random(n) ** 2 * k).astype(int)
    return a, np.where(rng.random(n) < noise, rng.integers(0, k + k // 3, n), a)


@pytest.mark.parametrize(("n", "k"), [(50, 4), (3000, 7), (3000, 200), (600, 280)])
@pytest.mark.parametrize("noise", [0.2, 0.7, 1])
def test_against_scikit_learn_and_scipy(n, k, noise):
    a, b = noisy(k, n, k, noise)
    for ours, theirs in PEERS.items():
        assert ours(a, b) == close(theirs(a, b))
    for method in ("max", "geometric"):
        expected = metrics.adjusted_mutual_info_score(a, b, average_method=method)
        assert cq.ami(a, b, average_method=method) == close(expected)
    table = metrics.cluster.contingency_matrix(a, b)
    kept = table[linear_sum_assignment(table, maximize=True)].sum()
    assert cq.classification_error(a, b) == cq.classification_error(b, a) == close(1 - kept / n)


def test_table_too_wide_for_32_bits():
    a = np.arange(200_000) // 2
    b = np.roll(a, 1)
    assert cq.pair_counts(a, b)[:3] == (0, 100_000, 100_000)
    assert cq.classification_error(a, b) == 0.5


def test_expected_information_is_the_mean_over_all_shuffles():
    a, b = [0, 0, 0, 1, 1, 2], [0, 0, 1, 1, 1, 1]
    chance = fmean(metrics.mutual_info_score(a, shuffled) for shuffled in set(permutations(b)))
    expected = (metrics.mutual_info_score(a, b) - chance) / (reference.entropy(blocks(a)) - chance)
    assert cq.ami(a, b) == close(expected)


@pytest.mark.parametrize(
    "table", [[[700, 90], [50, 400]], [[1900, 2], [1, 1]], [[1, 30], [30, 1500]], [[900, 1, 1]] * 2]
)
def test_ami_neglects_no_tail_that_matters(table):
    a, b = labels(table)
    expected = reference.ami(blocks(a), blocks(b), "min")
    assert cq.ami(a, b, average_method="min") == pytest.approx(expected, abs=1e-12)


def test_reduced_mutual_information_with_an_interior_optimum():
    X, Y = map(blocks, noisy(0, 400, 6, 0.4))
    assert cq.reduced_mutual_information(X, Y) == close(reference.reduced_mutual_information(X, Y))


@pytest.mark.parametrize("directed", [False, True])
def test_sparse_path_for_covers(directed, monkeypatch):
    monkeypatch.setattr(inside, "BATCH", 50)
    rng = np.random.default_rng(1)
    G = nx.gnm_random_graph(120, 900, seed=1, directed=directed)
    G.add_edges_from([(0, 0), (7, 7)])
    for _, _, data in G.edges(data=True):
        data["weight"] = rng.random()
    cover = [c | {0} for c in random_cover(rng, 110, 30, 12)]
    assert cq.eq(G, cover) == close(reference.eq(G, cover))
    if not directed:
        assert cq.lazar_modularity(G, cover) == close(reference.lazar_modularity(G, cover))


@pytest.mark.parametrize("seed", range(6))
def test_onmi_with_giants_and_heavy_overlap(seed):
    rng = np.random.default_rng(seed)
    X, Y = (random_cover(rng, 90, 3, 90) + random_cover(rng, 90, 9, 3) for _ in "XY")
    if seed % 2:
        X, Y = X + random_cover(rng, 90, 20, 90), Y + random_cover(rng, 90, 20, 90)
    for variant in ("max", "sum", "lfk"):
        assert cq.onmi(X, Y, variant=variant) == close(reference.onmi(X, Y, variant))


@pytest.mark.parametrize("most_light", [0, 3, 6, 20])
@pytest.mark.parametrize("seed", range(3))
def test_omega_wherever_light_ends_and_heavy_begins(most_light, seed, monkeypatch):
    monkeypatch.setattr(cooccurrence, "MOST_LIGHT", most_light)
    monkeypatch.setattr(cooccurrence, "STEPS_PER_SUBSET", 0)
    monkeypatch.setattr(cooccurrence, "BATCH", 16)
    rng = np.random.default_rng(seed)
    X, Y = ([c | {0, 1} for c in random_cover(rng, 70, 8, 60)] for _ in "XY")
    assert cq.omega(X, Y, nodes=range(75)) == close(reference.omega(X, Y, range(75)))


def test_omega_is_ari_once_left_out_nodes_are_singletons():
    a, b = noisy(3, 20_000, 3000, 0.3)
    assert Counter(b).most_common()[-1][1] == 1
    without_singletons = [c for c in blocks(b) if len(c) > 1]
    assert cq.omega(blocks(a), without_singletons) == close(metrics.adjusted_rand_score(a, b))
    assert cq.omega(a, b) == cq.ari(a, b)


def test_omega_refuses_work_that_would_explode():
    rng = np.random.default_rng(0)
    X, Y = ([np.flatnonzero(rng.random(40_000) < 0.5) for _ in range(30)] for _ in "XY")
    with pytest.raises(cq.UndefinedScore, match="limit"):
        cq.omega(X, Y)


@pytest.mark.parametrize("alpha", [0.5, 99, 101, 1e4, 1e12])
def test_rising_factorials_on_both_sides_of_the_switch_to_stirlings_series(alpha):
    sizes, times = np.array([1, 7, 300]), np.array([5, 2, 1])
    terms = [k * math.log1p(i / alpha) for t, k in zip(sizes, times, strict=True) for i in range(t)]
    value = reduced._log_rising(sizes, times, np.array([alpha]))[0]
    assert value == pytest.approx(math.fsum(terms), rel=1e-13, abs=1e-11)


def test_independent_partitions_share_exactly_nothing():
    for rows, columns in (([1, 2, 4], [3, 5]), ([7, 11], [1, 2, 3, 13]), ([2, 3, 5], [1, 6, 10])):
        assert cq.mutual_information(*labels(np.outer(rows, columns))) == 0
