"""The sums over edges, at the sizes and scales where they could go wrong."""

from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

import nx_commquality as cq

from .. import reference
from ..samples import close


@pytest.mark.parametrize("k", [253, 254, 255, 256, 257, 65533, 65534, 65535, 65536, 65537])
@pytest.mark.parametrize("left_out", [0, 2])
def test_labels_that_would_wrap_in_a_narrow_type(k, left_out):
    """Singletons hold no edge, although their labels may be equal in 8 or 16 bits."""
    n = k + left_out
    others = np.arange(1, n)
    network = cq.Network.from_edges(
        np.append(0 * others, 1 + 0 * others[1:]), np.append(others, others[1:])
    )
    assert cq.coverage(network, [*range(k), *[None] * left_out]) == 0


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("shared", [set(), {0, 7}])
@pytest.mark.parametrize("distance", [6, 9, 20])
def test_a_gaussian_kernel_with_an_outlier(directed, shared, distance):
    points = np.append(np.random.default_rng(0).random(12), distance)
    G = nx.complete_graph(13, nx.DiGraph if directed else nx.Graph)
    exact = G.copy()
    for u, v, data in G.edges(data=True):
        data["weight"] = float(np.exp(-((points[u] - points[v]) ** 2)))
        exact[u][v]["weight"] = Fraction(data["weight"])
    g, cover = reference.Dense(exact), [set(range(12)), {12} | shared]
    for c, row in zip(cover, cq.community_table(G, cover).itertuples(), strict=True):
        smaller = min(g.volume(c), g.volume(set(G) - c))
        assert row.cut == pytest.approx(float(g.cut(c)), rel=1e-12, abs=0)
        assert row.conductance == close(float(g.cut(c) / smaller))


def test_z_modularity_is_undefined_where_no_community_holds_an_edge_or_one_holds_all():
    G = nx.path_graph(7)
    G.add_node(7)
    nx.set_edge_attributes(
        G, dict(zip(G.edges, [0.1, 0.7, 0.3, 0.9, 0.6, 0.11], strict=True)), "weight"
    )
    for found in ([{7}], [set(range(7)), {7}]):
        with pytest.raises(cq.UndefinedScore, match="0/0"):
            cq.z_modularity(G, found, missing="ignore")


def test_only_negative_weights():
    G = nx.barbell_graph(3, 0)
    nx.set_edge_attributes(G, -2, "weight")
    assert cq.signed_modularity(G, [0, 0, 0, 1, 1, 1]) == close(-5 / 14)


def test_a_share_just_below_1_counts_on_a_partition():
    shares = [dict.fromkeys(c, 1 - 5e-7) for c in ({0, 1, 2}, {3, 4, 5})]
    assert cq.fuzzy_modularity(nx.barbell_graph(3, 0), shares) == close(5 / 14 * (1 - 5e-7) ** 2)
