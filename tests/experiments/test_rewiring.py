"""What the null model keeps, and that it favours no graph."""

from collections import Counter
from itertools import combinations, permutations

import networkx as nx
import numpy as np
import pytest
from scipy import sparse, stats

import nx_commquality as cq
from nx_commquality.experiments.null_graphs import NullGraphs
from nx_commquality.inputs.graphs import read_graph

from ..samples import CLASSES


def rewired(G, count, weight="weight"):
    null = NullGraphs(G, read_graph(G, weight), weight)
    return [null.sample(number)[0] for number in range(count)]


def kinds(G):
    """Each node's numbers of mutual, outgoing and incoming neighbours."""
    D = nx.DiGraph(G)
    ends = {v: (set(D.succ[v]) - {v}, set(D.pred[v]) - {v}) for v in D}
    return {v: (len(to & of), len(to - of), len(of - to)) for v, (to, of) in ends.items()}


def links(G):
    """The weights that each linked pair has, in each direction."""
    weights = {}
    for u, v, w in G.edges(data="weight"):
        weights.setdefault(frozenset((u, v)), {}).setdefault(G.is_directed() and u, []).append(w)
    return sorted(sorted(map(sorted, by_tail.values())) for by_tail in weights.values())


def overlap(G, H):
    return sum(H.has_edge(u, v) for u, v in G.edges())


@pytest.mark.parametrize("cls", CLASSES)
def test_degrees_kinds_of_edge_loops_and_attributes_are_kept(cls):
    rng, G = np.random.default_rng(0), cls(name="mine")
    for w, (u, v) in enumerate(rng.integers(31, size=(150, 2))):
        G.add_edge(f"n{u}", f"n{v}", weight=w, double=2 * w)
    G.add_node("alone", colour="red")
    for H in rewired(G, 5):
        assert (type(H), H.name) == (cls, "mine")
        assert list(H.nodes(data=True)) == list(G.nodes(data=True))
        assert kinds(H) == kinds(G)
        assert links(H) == links(G)
        assert sorted(nx.selfloop_edges(H, "weight")) == sorted(nx.selfloop_edges(G, "weight"))
        assert all(data["double"] == 2 * data["weight"] for *_, data in H.edges(data=True))
        assert overlap(G, H) < G.size() / 2


@pytest.mark.parametrize("directed", [False, True])
def test_degrees_are_kept_where_each_round_is_drawn_alone(directed):
    G = nx.gnm_random_graph(17_001, 30_000, seed=0, directed=directed)
    (H,) = rewired(G, 1)
    assert kinds(H) == kinds(G)
    assert overlap(G, H) < 20


def test_one_parallel_edge_brings_no_others():
    G = nx.MultiGraph(nx.karate_club_graph())
    G.add_edge(0, 1)
    for H in rewired(G, 5, weight=None):
        assert (H.size(), nx.Graph(H).size()) == (79, 78)
        assert not nx.get_edge_attributes(H, "weight")


def test_weights_go_with_degree_as_before():
    G = nx.barabasi_albert_graph(60, 3, seed=0)
    nx.set_edge_attributes(G, {e: 1 / (G.degree[e[0]] * G.degree[e[1]]) for e in G.edges}, "weight")
    for H in rewired(G, 3):
        ranked = sorted((H.degree[u] * H.degree[v], -w) for u, v, w in H.edges(data="weight"))
        assert [w for _, w in ranked] == sorted(-w for *_, w in G.edges(data="weight"))


def test_the_heavier_arc_of_a_mutual_link_stays_with_the_end_of_lower_degree():
    G = nx.barabasi_albert_graph(60, 3, seed=0).to_directed()
    for u, v in G.edges:
        G[u][v]["weight"] = 2 if G.degree[u] < G.degree[v] else 1
    (H,) = rewired(G, 1)
    assert all(H.degree[u] <= H.degree[v] for u, v, w in H.edges(data="weight") if w == 2)


def test_declared_sides_are_kept():
    G = nx.bipartite.gnmk_random_graph(11, 20, 60, seed=0)
    for H in rewired(G, 5):
        assert all((u < 11) != (v < 11) for u, v in H.edges)
        assert kinds(H) == kinds(G)
        assert overlap(G, H) < 40
    G.add_edge(0, 1)
    assert sum((u < 11) == (v < 11) for u, v in rewired(G, 1)[0].edges) > 10


def test_igraph_keeps_its_sides_and_attributes():
    ig = pytest.importorskip("igraph")
    edges = list(nx.bipartite.gnmk_random_graph(11, 20, 60, seed=0).edges)
    g = ig.Graph.Bipartite([v >= 11 for v in range(31)], edges)
    g.vs["name"], g.es["weight"] = [f"n{v}" for v in range(31)], range(60)
    (h,) = rewired(g, 1)
    assert all(u < 11 <= v for u, v in h.get_edgelist())
    assert (h.degree(), h.vs["name"], h.es["weight"]) == (g.degree(), g.vs["name"], g.es["weight"])
    assert len(set(edges) & set(h.get_edgelist())) < 40


@pytest.mark.parametrize("cls", [sparse.csr_array, sparse.csc_matrix, sparse.lil_array])
def test_a_matrix_keeps_its_type_and_diagonal(cls):
    G = nx.karate_club_graph()
    G.add_edge(3, 3, weight=7)
    A = cls(nx.to_scipy_sparse_array(G))
    (B,) = rewired(A, 1)
    assert (type(B), B.dtype, B[3, 3]) == (cls, A.dtype, 7)
    assert (B.toarray() == B.toarray().T).all()
    H = nx.from_scipy_sparse_array(B)
    assert (kinds(H), links(H)) == (kinds(G), links(G))


def all_like(G):
    """List every graph with these kinds of edge at each node, by trying all."""
    pairs = permutations(G, 2) if G.is_directed() else combinations(sorted(G), 2)
    tails = Counter(u for u, _ in G.edges)
    ends = Counter(v for edge in G.edges for v in edge)
    return {
        frozenset(edges)
        for edges in combinations(pairs, G.size())
        if not G.is_directed() or Counter(u for u, _ in edges) == tails
        if Counter(v for edge in edges for v in edge) == ends and kinds(type(G)(edges)) == kinds(G)
    }


@pytest.mark.parametrize(
    "G",
    [
        nx.cycle_graph(6),  # 60 hexagons and 10 pairs of triangles
        nx.havel_hakimi_graph([4, 3, 2, 2, 2, 1]),
        nx.DiGraph([(0, 1), (0, 2), (1, 3), (4, 3), (2, 4)]),
        nx.DiGraph([(0, 1), (1, 0), (2, 3), (3, 2), (0, 4), (2, 1)]),
        nx.DiGraph([(0, 1), (1, 2), (2, 0), (3, 4)]),
    ],
    ids=["regular", "skewed", "one-way", "mutual and one-way", "a triangle"],
)
def test_every_graph_with_these_degrees_is_equally_likely(G):
    graphs = all_like(G)
    order = tuple if G.is_directed() else sorted
    samples = rewired(G, 15 * len(graphs))
    seen = Counter(frozenset(tuple(order(edge)) for edge in H.edges) for H in samples)
    assert set(seen) == graphs
    assert stats.chisquare(list(seen.values())).pvalue > 0.01


@pytest.mark.parametrize(
    "G",
    [
        nx.compose(nx.ring_of_cliques(20, 6), nx.star_graph(60)),
        nx.complement(nx.ring_of_cliques(10, 4)),
    ],
    ids=["with a hub", "dense"],
)
def test_rewiring_forgets_where_it_started(G):
    """It leaves no more of the original than two rewired graphs share."""
    samples = rewired(G, 90)
    with_start = [overlap(G, H) for H in samples[:30]]
    with_other = list(map(overlap, samples[30:60], samples[60:]))
    assert stats.ttest_ind(with_start, with_other).pvalue > 0.01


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
