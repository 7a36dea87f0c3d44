"""Reading graphs: views, weights, snapshots and matrices."""

import pickle
from collections import OrderedDict, UserDict, defaultdict
from decimal import Decimal
from fractions import Fraction

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import sparse

import nx_commquality as cq
from nx_commquality.inputs.networkx_graphs import ROWS_PER_BLOCK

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


def test_a_block_without_weights_weighs_1_beside_one_with():
    G = nx.path_graph(3 * ROWS_PER_BLOCK)
    G[0][1]["weight"] = 7
    halves = [set(range(100)), set(range(100, len(G)))]
    assert cq.cpm(G, halves, resolution=0) == G.size() - 2 + 7
    assert cq.modularity(G, halves) == close(nx.community.modularity(G, halves, backend="networkx"))


class Reversed(dict):
    def __iter__(self):
        return reversed(list(dict.__iter__(self)))


def ordered_class(base, factory, mapping):
    if mapping == "sorted":
        mapping = pytest.importorskip("sortedcontainers").SortedDict
    return type("Ordered", (base,), {factory: mapping})


@pytest.mark.parametrize("base", CLASSES)
@pytest.mark.parametrize("mapping", ["sorted", OrderedDict, Reversed, UserDict])
@pytest.mark.parametrize(
    "factory",
    [
        f"{part}_dict_factory"
        for part in ("adjlist_inner", "adjlist_outer", "node", "edge_key", "edge_attr")
    ],
)
def test_any_mapping_class_keeps_weights_on_their_edges(base, factory, mapping):
    plain = base(nx.les_miserables_graph())
    G = ordered_class(base, factory, mapping)(plain)
    for _, row in G.adjacency():
        if isinstance(row, OrderedDict) and row:
            row.move_to_end(next(iter(row)))
    found = blocks([len(v) % 4 for v in plain])
    found = [{list(plain)[v] for v in c} for c in found]
    expected = close(nx.community.modularity(plain, found, backend="networkx"))
    assert cq.modularity(G, found) == expected
    assert nx.community.modularity(G, found, backend="commquality") == expected


def test_flat_labels_follow_the_order_in_which_the_graph_lists_its_nodes():
    G = ordered_class(nx.Graph, "node_dict_factory", Reversed)(barbell())
    with pytest.raises(cq.InvalidCommunities, match="in that order"):
        cq.modularity(G, [0, 0, 1, 1, 1, 1])


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_only_rounding_counts_as_symmetry(dtype):
    A = nx.to_numpy_array(barbell(), dtype=dtype) / 3
    A[0, 1] = np.nextafter(A[0, 1], dtype(1))
    assert cq.modularity(sparse.csr_array(A), TRIANGLES) == pytest.approx(5 / 14)
    assert cq.cpm(sparse.csr_array(A), TRIANGLES, resolution=0) == pytest.approx(2)
    A[0, 1] *= 1 + 1e4 * np.finfo(dtype).eps ** 0.9
    A[4, 5] = A[5, 4] = 1e30
    with pytest.raises(cq.InvalidWeight, match=r"2 entries: \(0, 1\)"):
        cq.modularity(sparse.csr_array(A), TRIANGLES)


def test_weight_of_a_matrix():
    A = nx.to_scipy_sparse_array(nx.karate_club_graph())
    clubs = [club for _, club in nx.karate_club_graph().nodes(data="club")]
    assert cq.modularity(A, clubs, weight=None) == close(1453 / 4056)
    assert cq.modularity(A, clubs, weight="weight") == cq.modularity(A, clubs) != close(1453 / 4056)
    with pytest.raises(cq.InvalidWeight, match="No edge has"):
        cq.modularity(A, clubs, weight="length")


@pytest.mark.parametrize(
    ("nodes", "cause"),
    [
        ("abcdef", "collection"),
        (list("abc"), "3 nodes for 6"),
        (list("abcdea"), "repeats 1 node: 'a'"),
        (set("abcdef"), "no order"),
        ([*"abcde", None], "None or NaN"),
    ],
)
def test_bad_names_for_positions(nodes, cause):
    with pytest.raises(cq.InvalidCommunities, match=cause):
        cq.Network.from_scipy(nx.to_scipy_sparse_array(barbell()), nodes=nodes)


def test_a_default_index_that_could_be_positions_or_nodes():
    A, labels = nx.to_scipy_sparse_array(barbell()), pd.Series([0, 0, 0, 1, 1, 1])
    assert cq.modularity(cq.Network.from_scipy(A, nodes=range(1, 7)), labels) == close(5 / 14)
    with pytest.raises(cq.InvalidCommunities, match="also names"):
        cq.modularity(cq.Network.from_scipy(A, nodes=[5, 1, 2, 3, 4, 0]), labels)


def test_from_edges_copies_and_keeps_parallel_and_isolated():
    sources, targets, weights = np.array([1, 0, 1]), np.array([0, 1, 2]), np.array([1.0, 2, 4])
    nodes = np.arange(4)
    networks = [
        cq.Network.from_edges(sources, targets, weights, directed=d, nodes=nodes)
        for d in (False, True)
    ]
    sources[:], targets[:], weights[:], nodes[:] = 3, 3, 0, 0
    for network in networks:
        assert list(network) == [0, 1, 2, 3]
        assert cq.cpm(network, [0, 0, 1, 1], resolution=0) == 3
        assert cq.internal_density(network, [{0, 1}]) == 1
    with pytest.raises(cq.InvalidCommunities, match="by position"):
        cq.modularity(cq.Network.from_edges(["a"], ["b"]), [0, 1])


@pytest.mark.parametrize(
    ("columns", "options", "error", "cause"),
    [
        (([0, 1], [1]), {}, cq.InvalidWeight, "differ in length"),
        (([0], [1], [1, 2]), {}, cq.InvalidWeight, "differ in length"),
        (([0], [1], "w"), {}, cq.InvalidWeight, "not its name"),
        (([0, 1], [1, 2], [1, None]), {}, cq.InvalidWeight, r"1 edge: \(1, 2, None"),
        (([0, 1], [1, 2], np.array([1, np.inf])), {}, cq.InvalidWeight, "1 edge"),
        ((pd.Series([0, None]), [1, 2]), {}, cq.InvalidCommunities, "None or NaN"),
        (([0], [7]), {"nodes": [0, 1]}, cq.InvalidCommunities, "lacks 1 node of the edges"),
        (([0], [1]), {"nodes": {0, 1}}, cq.InvalidCommunities, "no order"),
    ],
)
def test_bad_edge_columns(columns, options, error, cause):
    with pytest.raises(error, match=cause):
        cq.Network.from_edges(*columns, **options)


@pytest.mark.parametrize(
    ("G", "message"),
    [
        (np.eye(6), r"numpy\.ndarray.*from_scipy"),
        (TRIANGLES, "not list. The graph comes first"),
        (Fraction(1), r"fractions\.Fraction\. Pass its edges"),
    ],
)
def test_other_graphs_get_their_class_and_the_way_in(G, message):
    with pytest.raises(TypeError, match=message):
        cq.modularity(G, TRIANGLES)


def test_a_network_shows_only_what_a_user_may_call():
    assert [name for name in dir(cq.Network(barbell())) if name[0] != "_"] == [
        "from_edges",
        "from_scipy",
    ]
    network = pickle.loads(pickle.dumps(cq.Network(barbell(), weight=None)))
    assert cq.modularity(network, TRIANGLES) == close(5 / 14)


@pytest.mark.parametrize("entry", [0, 17, 40_000, 99_999])
@pytest.mark.parametrize("factor", [2, -1, 0])
def test_one_asymmetric_entry_is_found_in_any_block(entry, factor):
    G = nx.path_graph(50_001)
    A = nx.to_scipy_sparse_array(G, dtype=float)
    assert cq.coverage(A, np.arange(len(G)) // 10) == close(0.9)
    A.data[entry] *= factor
    with pytest.raises(cq.InvalidWeight, match="transpose in 2 entries"):
        cq.Network(A)


def test_a_directed_cycle_is_not_symmetric_although_its_degrees_are():
    for n in range(3, 40):
        with pytest.raises(cq.InvalidWeight, match="directed=True"):
            cq.Network(nx.to_scipy_sparse_array(nx.cycle_graph(n, nx.DiGraph)))


@pytest.mark.parametrize(
    "column", [np.array, pd.Series, pd.Categorical], ids=["array", "text", "categories"]
)
@pytest.mark.parametrize("rows", [50, 5000])
def test_edge_columns_of_text(column, rows):
    sources, targets = (np.random.default_rng(0).integers(900, size=(2, rows))).astype(str).tolist()
    G = nx.MultiGraph(zip(sources, targets, strict=True))
    found = [{v for v in G if v[-1] == digit} for digit in "0123456789"]
    network = cq.Network.from_edges(column([*sources, "spare"])[:-1], column(targets))
    assert cq.modularity(network, found) == close(
        nx.community.modularity(G, found, backend="networkx")
    )
    with pytest.raises(cq.InvalidCommunities, match="None or NaN"):
        cq.Network.from_edges(column([*sources[1:], None]), column(targets))
