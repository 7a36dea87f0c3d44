"""`benchmark`."""

import random
from functools import partial

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import nx_commquality as cq

from .. import reference
from ..samples import BRIDGED, TRIANGLES, barbell, close

louvain = nx.community.louvain_communities
GRAPHS = {"karate": nx.karate_club_graph(), "random": nx.gnm_random_graph(40, 100, seed=0)}
ALGORITHMS = {
    "louvain": louvain,
    "seedless lambda": lambda G: nx.community.asyn_lpa_communities(G),
    "numpy lambda": lambda G: np.random.randint(3, size=len(G)),  # noqa: NPY002
    "greedy": nx.community.greedy_modularity_communities,
    "cliques": lambda G: nx.community.k_clique_communities(G, 3),
}


def scores(**options):
    table = cq.benchmark(GRAPHS, ALGORITHMS, truth={"karate": "club"}, runs=3, seed=1, **options)
    return table.drop(columns="seconds")


def test_each_row_can_be_reproduced_from_its_seed():
    state, table = random.getstate(), scores()
    assert random.getstate() == state
    assert len(table) == 2 * 5 * 3
    for row in table.query("algorithm == 'louvain'").itertuples():
        G = GRAPHS[row.graph]
        assert row.modularity == close(reference.modularity(G, louvain(G, seed=row.seed)))
        assert np.isnan(row.ari) == ("no truth" in row.note) == (row.graph == "random")
    assert table.query("algorithm == 'numpy lambda'")["modularity"].is_unique


def test_a_failed_run_is_recorded_and_the_others_are_kept():
    outcomes = iter([TRIANGLES, None, [{0, 99}], (1 / 0 for _ in "x"), TRIANGLES])
    table = cq.benchmark({"g": barbell()}, {"flaky": lambda G: next(outcomes)}, runs=5)
    assert table["modularity"].tolist() == close([5 / 14, np.nan, np.nan, np.nan, 5 / 14])
    assert "ZeroDivisionError" in table["note"][3]
    assert table["status"].tolist() == ["ok", "failed", "failed", "failed", "ok"]


def test_a_fixed_seed_is_respected():
    table = cq.benchmark(GRAPHS, {"fixed": partial(louvain, seed=3)}, runs=4)
    assert table["modularity"].nunique() == len(GRAPHS)


@pytest.mark.parametrize(
    "options",
    [{"truth": "club"}, {"truth": {"karat": "club"}}, {"runs": 0}, {"average_method": "mean"}],
)
def test_slips_are_caught_before_any_run(options):
    calls = []
    with pytest.raises(ValueError, match=r"'club'|'karat'|runs|average_method"):
        cq.benchmark(GRAPHS, {"spy": calls.append}, **options)
    assert not calls


def test_each_graph_has_its_own_nodes():
    graphs = {"short": nx.path_graph(5), "long": nx.path_graph(9)}
    truth, found = [{0, 1, 2}], [{0, 1}, {2, 3}]
    truths = dict.fromkeys(graphs, truth)
    results = cq.benchmark(graphs, {"fixed": lambda G: found}, truth=truths, nodes=graphs, runs=1)
    expected = [cq.omega(truth, found, nodes=G) for G in graphs.values()]
    assert list(results["omega"]) == expected
    graphs = {"pair": (nx.path_graph(5), truth), "made": lambda: (nx.path_graph(9), truth)}
    results = cq.benchmark(graphs, {"fixed": lambda G: found}, nodes=graphs, runs=1)
    assert list(results["omega"]) == expected


def planted(seed):
    G = nx.planted_partition_graph(3, 10, 0.6, 0.15, seed=seed)
    return G, G.graph["partition"]


def test_each_run_has_a_new_graph_which_all_methods_share():
    calls = []
    graphs = {0.5: lambda seed: calls.append(seed) or planted(seed), 1: planted(0)}
    table = cq.benchmark(graphs, {"a": louvain, "b": louvain}, runs=3, seed=0)
    assert calls == table["seed"][:3].tolist()
    assert table["graph"].tolist() == [0.5] * 6 + [1] * 6
    for row in table.itertuples():
        G, truth = planted(row.seed if row.graph == 0.5 else 0)
        found = louvain(G, seed=row.seed)
        assert row.modularity == close(reference.modularity(G, found))
        assert row.ari == close(reference.ari(truth, found))


def test_a_graph_that_ignores_its_seed_is_still_shared_on_two_workers():
    graphs = {"g": lambda seed: nx.gnm_random_graph(30, 99, np.random.default_rng())}
    table = cq.benchmark(graphs, {"a": louvain, "b": louvain}, runs=9, n_jobs=2)
    assert table["modularity"][:9].tolist() == table["modularity"][9:].tolist()


def test_a_graph_that_cannot_be_made_fails_its_own_runs():
    graphs = {"bad": partial(nx.random_regular_graph, 3, 5), "good": planted}
    table = cq.benchmark(graphs, {"louvain": louvain}, runs=1)
    assert table["status"].tolist() == ["failed", "ok"]
    assert table["note"][0].startswith("No graph. Failed with NetworkXError")


def test_a_function_that_needs_more_than_a_seed_is_refused():
    with pytest.raises(TypeError, match="needs 'n'"):
        cq.benchmark({"g": nx.path_graph}, {"louvain": louvain})


def test_an_attribute_serves_the_graphs_that_bring_no_truth():
    graphs = {"karate": nx.karate_club_graph, "pair": (barbell(), TRIANGLES)}
    table = cq.benchmark(graphs, {"whole": lambda G: [set(G)]}, truth="club", measures="purity")
    assert set(table["purity"]) == {0.5}
    with pytest.raises(cq.InvalidCommunities, match="'pair': It has two truths"):
        cq.benchmark(graphs, {"louvain": louvain}, truth={"pair": BRIDGED})


def test_a_run_that_finds_nothing_counts_in_the_mean():
    outcomes = iter([TRIANGLES, [], nx.community.k_clique_communities(barbell(), 4), map(set, [])])
    graphs = {"g": (barbell(), TRIANGLES)}
    table = cq.benchmark(graphs, {"method": lambda G: next(outcomes)}, runs=4)
    assert set(table["status"]) == {"ok"}
    assert [table["onmi"].mean(), table["eq"].mean()] == close([1 / 4, 5 / 14 / 4])


@pytest.mark.parametrize("measures", [None, "all"])
@pytest.mark.parametrize("results", [[TRIANGLES], [BRIDGED], [TRIANGLES, BRIDGED, [{0, 1}]]])
def test_the_scores_and_notes_are_those_of_score_table(results, measures):
    methods = {i: lambda G, found=found: found for i, found in enumerate(results)}
    table = cq.benchmark({"g": (barbell(), TRIANGLES)}, methods, runs=1, measures=measures)
    expected = cq.score_table(barbell(), dict(enumerate(results)), TRIANGLES, measures=measures)
    scores = table.drop(columns=["graph", "algorithm", "run", "seed", "seconds", "status"])
    pd.testing.assert_frame_equal(scores, expected.drop(columns="status", errors="ignore"))


def test_fuzzy_communities():
    shares = [{0: 1, 1: 1, 2: 0.5, 3: 0.5}, {2: 0.5, 3: 0.5, 4: 1, 5: 1}]
    methods = {"list": lambda G: shares, "generator": lambda G: (c for c in shares)}
    table = cq.benchmark({"g": barbell()}, methods, runs=1, measures=cq.fuzzy_modularity)
    assert table["fuzzy_modularity"].tolist() == close([1 / 7] * 2)


def test_a_users_measure_that_fails_leaves_the_run_ok():
    measures = {
        "Q2": partial(cq.modularity, resolution=2),
        "bad": cq.Measure(lambda truth, found: 1 / 0, "truth"),
    }
    graphs = {"g": (barbell(), TRIANGLES)}
    table = cq.benchmark(graphs, {"louvain": louvain}, runs=1, measures=measures)
    assert (table["status"][0], table["Q2"][0]) == ("ok", close(-1 / 7))
    assert table["note"][0].startswith("bad: Failed with ZeroDivisionError")
