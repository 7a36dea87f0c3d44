"""What a detector gets, in each of the three runners: its own graph, and its options."""

import random
import threading
from copy import deepcopy
from functools import partial

import networkx as nx
import numpy as np
import pytest
from scipy import sparse

import nx_commquality as cq

from .. import reference
from ..samples import CLASSES, close

louvain, greedy = nx.community.louvain_communities, nx.community.greedy_modularity_communities
KARATE = nx.karate_club_graph()
HALVES = [0] * 17 + [1] * 17


def in_benchmark(G, detect, **options):
    table = cq.benchmark({"G": G}, {"method": detect}, runs=2, seed=0, **options)
    assert table["status"].tolist() == ["ok", "ok"], table["note"][0]
    return table["modularity"][0]


def in_sweep(G, detect, resolution=1, **options):
    table = cq.resolution_sweep(G, detect, [resolution, 2], seed=0, **options)
    assert table["status"].tolist() == ["ok", "ok"], table["note"][0]
    return table["modularity_at_resolution"][0]


def in_test(G, detect, **options):
    return cq.modularity_test(G, detect, n_resamples=2, seed=0, **options).statistic


RUNNERS = pytest.mark.parametrize("runner", [in_benchmark, in_sweep, in_test])


def anything(n=34):
    return [random.randrange(3) for _ in range(n)]


def seen_by(runner, G, **options):
    graphs = []
    runner(G, lambda H, resolution=1: graphs.append(H) or anything(), **options)
    return graphs


@RUNNERS
def test_what_a_detector_does_to_its_graph_reaches_nobody_else(runner):
    G = deepcopy(KARATE)
    G.graph["log"], G.nodes[0]["log"] = [], []
    nx.set_edge_attributes(G, {edge: [] for edge in G.edges}, "log")
    before = deepcopy(G)

    def destroy(H, resolution=1):
        logs = [H.graph["log"], H.nodes[0]["log"], *(log for *_, log in H.edges(data="log"))]
        assert logs == [[]] * 80
        for log in logs:
            log.append("seen")
        found = greedy(H, "weight")
        nx.set_edge_attributes(H, 0, "weight")
        H.clear()
        return found

    assert runner(G, destroy) == close(reference.modularity(G, greedy(G, "weight")))
    assert nx.utils.graphs_equal(G, before)


@pytest.mark.parametrize("cls", CLASSES)
def test_a_copy_has_the_same_class_and_order(cls):
    class Mine(cls):
        def __init__(self, title):
            super().__init__()
            self.titles = [title]

    G = Mine("mine")
    G.add_nodes_from(range(34), lock=threading.Lock())
    G.add_edges_from(np.random.default_rng(0).integers(34, size=(200, 2)).tolist(), weight=2)
    H = seen_by(in_benchmark, nx.freeze(G))[0]
    assert (type(H), H.titles, nx.is_frozen(H)) == (Mine, ["mine"], False)
    assert H.titles is not G.titles
    for rows in ("succ", "pred") if G.is_directed() else ("adj",):
        ours, theirs = ([list(row.items()) for row in getattr(X, rows).values()] for X in (H, G))
        assert ours == theirs
    u, v = next(edge for edge in G.edges() if edge[0] != edge[1])
    assert H._adj[u][v] is (H._pred if G.is_directed() else H._adj)[v][u]
    assert H._adj[u][v] is not G._adj[u][v]


@RUNNERS
def test_a_view_becomes_a_graph_that_can_be_changed(runner):
    view = nx.subgraph_view(KARATE, filter_edge=lambda u, v: u + v != 1)
    H = seen_by(runner, view)[0]
    assert list(H.edges(data=True)) == list(view.edges(data=True))
    H.add_edge(0, 1)


@pytest.mark.parametrize("n_jobs", [1, 2])
def test_nodes_that_equal_only_themselves(n_jobs):
    G = nx.relabel_nodes(KARATE, {v: object() for v in KARATE})
    found = lambda H: [set(list(H)[:17]), set(list(H)[17:])]  # noqa: E731
    assert in_benchmark(G, found, n_jobs=n_jobs) == close(cq.modularity(KARATE, HALVES))


@RUNNERS
@pytest.mark.parametrize("weight", ["weight", None])
@pytest.mark.parametrize("cls", [sparse.csr_array, sparse.csr_matrix, sparse.coo_array])
def test_a_sparse_matrix(runner, weight, cls):
    A = cls(nx.to_scipy_sparse_array(KARATE))

    def detect(B, resolution=1):
        assert (type(B), B.sum()) == (cls, 462 if weight else 156)
        found = greedy(nx.from_scipy_sparse_array(B), "weight")
        B.data[:] = 0
        return found

    expected = reference.modularity(KARATE, greedy(KARATE, weight), weight=weight)
    assert runner(A, detect, weight=weight) == close(expected)
    assert A.sum() == 462


@RUNNERS
@pytest.mark.parametrize("weight", ["weight", None])
def test_an_igraph_graph(runner, weight):
    g = pytest.importorskip("igraph").Graph(list(KARATE.edges))
    g.vs["name"], g.vs[0]["log"] = [f"n{v}" for v in KARATE], []
    g.es["weight"] = [w for *_, w in KARATE.edges(data="weight")]

    def detect(h, weight, resolution=1):
        assert (h.is_weighted(), h.vs[0]["log"]) == (weight is not None, [])
        found = h.community_fastgreedy(weight).as_clustering()
        h.vs[0]["log"].append("seen")
        h.delete_edges(range(50))
        return found

    expected = g.community_fastgreedy(weight).as_clustering().modularity
    assert runner(g, detect, weight=weight) == close(expected)
    assert (g.ecount(), g.is_weighted(), g.vs[0]["log"]) == (78, True, [])


def test_igraph_is_never_handed_weights_that_it_would_refuse():
    g = pytest.importorskip("igraph").Graph(list(KARATE.edges))
    expected = g.community_fastgreedy().as_clustering().modularity
    for _ in ("no such attribute", "edges without a value"):
        q = in_benchmark(g, lambda h, weight: h.community_fastgreedy(weight).as_clustering())
        assert q == close(expected)
        g.es[0]["weight"] = 1


@RUNNERS
def test_a_snapshot_is_refused(runner):
    with pytest.raises(TypeError, match=r"an igraph graph or a sparse matrix, not .*Network"):
        runner(cq.Network(KARATE), louvain)


@RUNNERS
def test_a_detector_aims_at_the_weight_and_the_resolution_that_are_scored(runner):
    G = nx.Graph((u, v, {"ties": w}) for u, v, w in KARATE.edges(data="weight"))
    expected = nx.community.modularity(G, greedy(G, "ties", 1.7), "ties", 1.7)
    assert runner(G, greedy, weight="ties", resolution=1.7) == close(expected)


@RUNNERS
def test_a_partial_keeps_what_it_fixes(runner):
    assert runner(KARATE, partial(greedy, weight=None)) == close(
        nx.community.modularity(KARATE, greedy(KARATE))
    )


@RUNNERS
def test_without_weights_the_graph_has_none_and_only_a_required_option_is_passed(runner):
    assert not any(nx.is_weighted(H) for H in seen_by(runner, KARATE, weight=None))
    given = set()
    runner(
        KARATE, lambda G, weight="own", resolution=1: given.add(weight) or anything(), weight=None
    )
    assert given == {"own"}
    runner(KARATE, lambda G, weight, resolution=1: given.add(weight) or anything(), weight=None)
    assert given == {"own", None}


def test_the_seed_goes_to_seed_or_random_state_and_to_the_global_generators():
    seeds, state = [], random.getstate()
    methods = {
        "seed": lambda G, seed: seeds.append(seed) or [0] * len(G),
        "random_state": lambda G, random_state=None: seeds.append(random_state) or [0] * len(G),
        "neither": lambda G: anything(),
        "unused": lambda G, seed: anything(),
    }
    table = cq.benchmark({"G": KARATE}, methods, runs=2)
    assert random.getstate() == state
    assert seeds == table["seed"][:4].tolist()
    for row in table[4:].itertuples():
        random.seed(row.seed)
        assert row.modularity == close(cq.modularity(KARATE, anything()))


@RUNNERS
def test_leidenalg(runner):
    g = pytest.importorskip("igraph").Graph.from_networkx(KARATE)
    leidenalg = pytest.importorskip("leidenalg")

    def leiden(h, seed, weight, resolution=1):
        kind = leidenalg.RBConfigurationVertexPartition
        options = {"weights": weight, "resolution_parameter": resolution, "n_iterations": -1}
        return leidenalg.find_partition(h, kind, seed=seed, **options)

    assert runner(g, leiden, weight=None) == pytest.approx(0.4198, abs=1e-4)  # the known optimum


@RUNNERS
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(("weight", "optimum"), [("weight", 0.4449), (None, 0.4198)])
def test_cdlib(runner, weight, optimum):
    algorithms = pytest.importorskip("cdlib.algorithms")
    assert optimum - 0.02 < runner(KARATE, algorithms.louvain, weight=weight) < optimum + 1e-4
