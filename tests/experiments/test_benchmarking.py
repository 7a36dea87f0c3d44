"""`benchmark`, `summarize` and `resolution_sweep`."""

import io
import random
import sys
from functools import partial

import joblib
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster
from tqdm import tqdm

import nx_commquality as cq

from .. import reference
from ..samples import TRIANGLES, barbell, close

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


def test_one_seed_gives_the_same_scores_on_two_workers():
    pd.testing.assert_frame_equal(scores(n_jobs=2), scores(), check_exact=True)


def test_dask_cluster():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 2}
    with (
        LocalCluster(n_workers=2, **options) as cluster,
        Client(cluster) as client,
        joblib.parallel_config(backend="dask"),
    ):
        distributed = scores(n_jobs=-1)
        null = cq.modularity_test(GRAPHS["karate"], n_resamples=4, seed=0, n_jobs=-1)
        assert any(client.run(lambda dask_worker: dask_worker.state.executed_count).values())
    pd.testing.assert_frame_equal(distributed, scores(), check_exact=True)
    serial = cq.modularity_test(GRAPHS["karate"], n_resamples=4, seed=0)
    assert null.null_distribution.tolist() == serial.null_distribution.tolist()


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


@pytest.mark.parametrize("terminal", [False, True])
def test_progress_shows_only_on_a_terminal(terminal, monkeypatch):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr("tqdm.tqdm", lambda *given, delay, **options: tqdm(*given, **options))
    cq.benchmark({"g": barbell()}, {"louvain": louvain}, runs=3)
    assert ("3/3" in stream.getvalue()) == terminal


def test_resolution_sweep():
    G, resolutions = nx.karate_club_graph(), [0.5, 1, 2]
    greedy = nx.community.greedy_modularity_communities
    sweep = cq.resolution_sweep(G, greedy, iter(resolutions), truth="club", weight="weight")
    clubs = [{v for v in G if G.nodes[v]["club"] == club} for club in ("Mr. Hi", "Officer")]
    for row, resolution in zip(sweep.itertuples(), resolutions, strict=True):
        found = greedy(G, "weight", resolution)
        assert (row.resolution, row.communities) == (resolution, len(found))
        assert row.modularity == close(reference.modularity(G, found))
        assert row.modularity_at_resolution == close(
            reference.modularity(G, found, resolution=resolution)
        )
        assert row.ari == close(reference.ari(clubs, found))


def test_how_the_resolution_is_passed():
    for detect in (lambda G, r: louvain(G, resolution=r), lambda G, **kw: louvain(G, **kw)):
        assert cq.resolution_sweep(barbell(), detect, [0, 1, 9])["communities"].tolist() == [
            1,
            2,
            6,
        ]
    with pytest.raises(TypeError, match="takes no resolution"):
        cq.resolution_sweep(barbell(), nx.community.asyn_lpa_communities, [1])


def test_a_detector_aims_at_the_weights_that_are_scored():
    G, greedy = nx.karate_club_graph(), nx.community.greedy_modularity_communities
    expected = nx.community.modularity(G, greedy(G, weight="weight"))
    assert cq.resolution_sweep(G, greedy, [1])["modularity"][0] == pytest.approx(expected)
    assert cq.modularity_test(G, greedy, n_resamples=1).statistic == pytest.approx(expected)


def test_each_graph_has_its_own_nodes():
    graphs = {"short": nx.path_graph(5), "long": nx.path_graph(9)}
    truth, found = [{0, 1, 2}], [{0, 1}, {2, 3}]
    truths = dict.fromkeys(graphs, truth)
    results = cq.benchmark(graphs, {"fixed": lambda G: found}, truth=truths, nodes=graphs, runs=1)
    assert list(results["omega"]) == [cq.omega(truth, found, nodes=G) for G in graphs.values()]
