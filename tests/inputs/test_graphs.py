"""Reading graphs: views, weights, snapshots and matrices."""

from collections import defaultdict
from decimal import Decimal
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import sparse

import nx_commquality as cq

from .. import reference
from ..samples import CLASSES, NAMINGS, TRIANGLES, barbell, blocks, close, graphs, partitions

VIEWS = [
    lambda G: G.subgraph(list(G)[1:]),
    lambda G: nx.restricted_view(G, [], list(G.edges)[:1]),
    lambda G: G.reverse(copy=False) if G.is_directed() else G.to_directed(as_view=True),
    lambda G: G.to_undirected().to_directed().to_undirected(as_view=True),
    lambda G: nx.freeze(G.copy()),
]


@pytest.mark.parametrize("view", VIEWS)
@given(G=graphs(), data=st.data())
def test_views(view, G, data):
    V = view(G)
    assume(V.size("weight"))
    communities = [c & set(V) for c in data.draw(partitions(len(G)))]
    assert cq.modularity(V, communities) == close(reference.modularity(V, communities))


def test_lopsided_undirected_view_is_refused():
    D = barbell().to_directed()
    D[0][1]["weight"] = 5
    view = D.to_undirected(as_view=True)
    for G in (view, view.subgraph(D)):
        with pytest.raises(cq.InvalidWeight, match="two ends"):
            cq.modularity(G, TRIANGLES)
    assert cq.modularity(view, TRIANGLES, weight=None) == close(5 / 14)


@pytest.mark.parametrize("cls", CLASSES)
@pytest.mark.parametrize("name", NAMINGS)
def test_many_blocks_agree_with_networkx(cls, name):
    rng, G = np.random.default_rng(0), cls()
    for u, v in rng.integers(0, 900, (3000, 2)).tolist():
        G.add_edge(name(u), name(v), **({"w": rng.random()} if min(u, v) > 700 else {}))
    for k in (3, 300, 900):
        found = [set(map(name, c)) & set(G) for c in blocks(rng.integers(0, k, 900))]
        for weight in ("w", None):
            expected = nx.community.modularity(G, found, weight, 0.8, backend="networkx")
            assert cq.modularity(G, found, weight=weight, resolution=0.8) == close(expected)


@pytest.mark.parametrize("kind", [Fraction, Decimal, np.uint8, np.float16, np.int64])
def test_numeric_weight_types(kind):
    G = barbell()
    nx.set_edge_attributes(G, kind(200), "weight")
    assert cq.modularity(G, TRIANGLES) == close(5 / 14)


@pytest.mark.parametrize("bad", ["2", np.str_("2"), b"2", None, 1j, [1], np.inf, 10**400])
def test_unusable_weights_are_named(bad):
    G = barbell()
    G[3][4]["weight"] = bad
    with pytest.raises(cq.InvalidWeight, match=r"1 edge: \(3, 4, "):
        cq.modularity(G, TRIANGLES)


def test_attribute_dicts_with_defaults_are_not_written_to():
    class Lazy(nx.Graph):
        def edge_attr_dict_factory(self):
            return defaultdict(float)

    G = Lazy(barbell().edges)
    assert cq.modularity(G, TRIANGLES) == close(5 / 14)
    assert not any(data for *_, data in G.edges(data=True))


def test_snapshot_is_fixed_and_refuses_a_contradiction():
    G = nx.karate_club_graph()
    clubs = dict(G.nodes(data="club"))
    weighted, plain = cq.Network(G), cq.Network(G, weight=None)
    G.clear()
    assert cq.modularity(plain, clubs) == cq.modularity(plain, clubs, weight=None)
    assert cq.modularity(plain, clubs) == close(1453 / 4056)
    for network, weight in ((weighted, None), (weighted, "other"), (plain, "weight")):
        with pytest.raises(cq.InvalidWeight, match="contradicts"):
            cq.modularity(network, clubs, weight=weight)


@given(G=graphs(), data=st.data(), layout=st.sampled_from(["csr", "csc", "coo", "lil"]))
def test_from_scipy_agrees_with_the_graph(G, data, layout):
    assume(G.size("weight"))
    network = cq.Network.from_scipy(nx.to_scipy_sparse_array(G, format=layout), G.is_directed())
    communities = data.draw(partitions(len(G)))
    assert cq.modularity(network, communities) == close(reference.modularity(G, communities))
    assert cq.performance(network, communities) == close(reference.performance(G, communities))


def test_from_scipy_copies_and_adds_repeated_entries():
    A = sparse.coo_array((np.int8([100, 100, 1]), ([0, 0, 1], [1, 1, 0])), (2, 2))
    assert cq.cpm(cq.Network.from_scipy(A, directed=True), [0, 0], resolution=0) == 201
    assert A.nnz == 3
    A = sparse.csr_array([[0, 2.0], [1, 0]])
    network = cq.Network.from_scipy(A, directed=True)
    A.data[:] = 0
    assert cq.cpm(network, [0, 0], resolution=0) == 3


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([[0, 1], [2, 0]], "directed=True"),
        ([[0, 1, 1]], "square"),
        ([[np.nan, 1], [1, 0]], "not finite in 1 entry"),
        ([[1j]], "real"),
    ],
)
def test_bad_matrices(rows, cause):
    with pytest.raises(cq.InvalidWeight, match=cause):
        cq.Network.from_scipy(sparse.csr_array(np.array(rows)))
