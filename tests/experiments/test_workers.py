"""Finished runs survive whatever happens to the others, on every backend."""

import io
import os
import signal
import sys
import threading
import time
from contextlib import contextmanager
from functools import partial

import joblib
import networkx as nx
import pandas as pd
import pytest
from distributed import Client, LocalCluster
from tqdm import tqdm

import nx_commquality as cq

from ..samples import close

louvain = nx.community.louvain_communities
KARATE = {"karate": nx.karate_club_graph()}
RUNS = 6


def table_of(detect, graphs=KARATE, **options):
    return cq.benchmark(graphs, {"method": detect}, runs=RUNS, seed=0, **options)


SEEDS, SCORES = table_of(louvain)[["seed", "modularity"]].to_dict("list").values()


def with_mishap(mishap, run):
    def detect(G, seed, resolution=1):
        if seed == SEEDS[run]:
            mishap()
        return louvain(G, seed=seed, resolution=resolution)

    return detect


def last_after_the_others(mishap, folder):
    def detect(G, seed):
        (folder / str(seed)).touch()
        if seed == SEEDS[-1]:
            deadline = time.monotonic() + 60
            while len(list(folder.iterdir())) < RUNS and time.monotonic() < deadline:
                time.sleep(0.05)
            time.sleep(1)  # for the last result to arrive
            mishap()
        return louvain(G, seed=seed)

    return detect


def press_ctrl_c(parent):
    os.kill(parent, signal.SIGINT)
    time.sleep(60)


def interrupt():
    raise KeyboardInterrupt


def kill_own_worker(parent):
    assert os.getpid() != parent
    os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))


DIE = partial(kill_own_worker, os.getpid())


def assert_only_lost(table, run, status="failed"):
    assert table["status"].tolist() == [status if r == run else "ok" for r in range(RUNS)]
    expected = [float("nan") if r == run else q for r, q in enumerate(SCORES)]
    assert table["modularity"].tolist() == close(expected)


@contextmanager
def dask_cluster(**options):
    local = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with (
        LocalCluster(n_workers=2, **local, **options) as cluster,
        Client(cluster) as client,
        joblib.parallel_config(backend="dask"),
    ):
        yield client


def everything(**options):
    """All three runners, on a view, a graph and generated graphs."""
    large = nx.gnm_random_graph(400, 4000, seed=0)
    graphs = {
        "view": large.subgraph(range(390, 0, -8)),
        "generated": partial(nx.gnm_random_graph, 30, 70),
        **KARATE,
    }
    methods = {"louvain": louvain, "seedless": lambda G: nx.community.asyn_lpa_communities(G)}
    measures = {"Q": cq.modularity, "first": cq.Measure(lambda G, found: len(found[0]), "graph")}
    table = cq.benchmark(graphs, methods, runs=9, seed=0, measures=measures, **options)
    sweep = cq.resolution_sweep(graphs["view"], louvain, [0.5, 2], runs=2, seed=0, **options)
    test = cq.modularity_test(graphs["view"], n_resamples=4, seed=0, **options)
    assert set(table["status"]) == set(sweep["status"]) == {"ok"}
    return table.drop(columns="seconds"), sweep, pd.DataFrame(test.null_distribution)


def assert_as_on_one_worker(tables):
    for table, expected in zip(tables, everything(), strict=True):
        pd.testing.assert_frame_equal(table, expected, check_exact=True)


@pytest.mark.parametrize("backend", ["loky", "multiprocessing", "threading"])
def test_one_seed_gives_the_same_scores_on_two_workers(backend):
    with joblib.parallel_config(backend=backend):
        tables = everything(n_jobs=2)
    assert_as_on_one_worker(tables)


def test_dask_cluster():
    with dask_cluster(threads_per_worker=2) as client:
        tables = everything(n_jobs=-1)
        assert any(client.run(lambda dask_worker: dask_worker.state.executed_count).values())
    assert_as_on_one_worker(tables)


def test_graphs_are_made_on_the_workers():
    made_by = cq.Measure(lambda G, _: G.graph["pid"], "graph")
    graphs = {"g": lambda seed: nx.Graph([(0, 1)], pid=os.getpid())}
    table = table_of(louvain, graphs, measures={"pid": made_by}, n_jobs=2)
    assert table["pid"].notna().all()
    assert os.getpid() not in set(table["pid"])


@pytest.mark.parametrize("backend", ["loky", "multiprocessing"])
def test_a_dead_worker_costs_only_its_own_run(backend):
    with joblib.parallel_config(backend), pytest.warns(RuntimeWarning, match="died. 5 of 6 runs"):
        table = table_of(with_mishap(DIE, 3), n_jobs=2)
    assert_only_lost(table, 3)
    assert "worker died" in table["note"][3]


def test_a_dead_worker_spares_the_other_methods_on_a_generated_graph():
    graphs = {"g": lambda seed: nx.karate_club_graph()}
    methods = {"method": with_mishap(DIE, 0), "louvain": louvain}
    with pytest.warns(RuntimeWarning, match="died"):
        table = cq.benchmark(graphs, methods, runs=RUNS, seed=0, n_jobs=2)
    assert_only_lost(table[:RUNS], 0)
    assert table["modularity"][RUNS:].tolist() == close(SCORES)


def test_a_task_that_dask_gives_up_on_fails_and_does_not_hang(tmp_path):
    cluster = dask_cluster(threads_per_worker=1, scheduler_kwargs={"allowed_failures": 0})
    with cluster, pytest.warns(RuntimeWarning, match="died"):
        table = table_of(last_after_the_others(DIE, tmp_path), n_jobs=-1)
    assert_only_lost(table, RUNS - 1)


@pytest.mark.parametrize("n_jobs", [1, 2])
def test_sys_exit_fails_one_run(n_jobs):
    with pytest.warns(RuntimeWarning, match="sys.exit") as caught:
        table = table_of(with_mishap(partial(sys.exit, 3), 2), n_jobs=n_jobs)
    assert_only_lost(table, 2)
    assert table["note"][2] == "Failed with SystemExit: 3"
    assert caught[0].filename == __file__


@pytest.mark.parametrize("graph", [KARATE["karate"], nx.karate_club_graph], ids=["given", "made"])
def test_an_interrupt_keeps_the_finished_runs(graph):
    with pytest.warns(RuntimeWarning, match="interrupted. 4 of 6 runs"):
        table = table_of(with_mishap(interrupt, 4), {"karate": graph})
    assert table["status"].tolist() == ["ok"] * 4 + ["interrupted"] * 2
    assert table["modularity"][:4].tolist() == close(SCORES[:4])


@pytest.mark.skipif(sys.platform == "win32", reason="has no signal to send to one process")
def test_ctrl_c_while_a_worker_is_busy(tmp_path):
    detect = last_after_the_others(partial(press_ctrl_c, os.getpid()), tmp_path)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.warns(RuntimeWarning, match="interrupted"):
            table = table_of(detect, n_jobs=2)
    finally:
        signal.signal(signal.SIGINT, before)
    assert_only_lost(table, RUNS - 1, "interrupted")


def test_a_detector_that_cannot_be_sent_does_not_cost_the_finished_runs():
    lock = threading.Lock()
    methods = {"method": louvain, "locked": lambda G: lock and [set(G)]}
    with pytest.warns(RuntimeWarning, match="PicklingError"):
        table = cq.benchmark(KARATE, methods, runs=RUNS, seed=0, n_jobs=2)
    assert (table["status"][:RUNS] == "ok").sum() >= RUNS - 1
    assert "ok" not in set(table["status"][RUNS:])


def test_a_sweep_survives_an_interrupt():
    with pytest.warns(RuntimeWarning, match="interrupted"):
        sweep = cq.resolution_sweep(
            KARATE["karate"], with_mishap(interrupt, 2), [1, 2], runs=RUNS, seed=0
        )
    assert sweep["status"].tolist() == ["interrupted"] * 2
    assert sweep["modularity"].tolist() == close([sum(SCORES[:2]) / 2, float("nan")])
    assert sweep["note"][0].startswith("In 4 of 6 runs: Interrupted")


@pytest.mark.parametrize(
    ("mishap", "n_jobs", "kept"),
    [(interrupt, 1, [0, 1]), (sys.exit, 1, [0, 1, 3, 4]), (DIE, 2, [0, 1, 3, 4])],
    ids=["interrupt", "exit", "death"],
)
def test_a_null_test_rests_on_the_runs_that_finished(mishap, n_jobs, kept):
    test = partial(cq.modularity_test, KARATE["karate"], n_resamples=RUNS - 1, seed=0, weight=None)
    with pytest.warns(RuntimeWarning, match=f"rests on {len(kept)} of the 5"):
        result = test(with_mishap(mishap, 3), n_jobs=n_jobs)
    assert result.null_distribution.tolist() == test().null_distribution[kept].tolist()
    assert result.pvalue == 1 / (1 + len(kept))


@pytest.mark.parametrize(
    ("mishap", "run", "error"),
    [
        (interrupt, 1, KeyboardInterrupt),
        (sys.exit, 0, cq.UndefinedScore),
        (lambda: 1 / 0, 3, ZeroDivisionError),
    ],
)
def test_a_null_test_raises_with_nothing_to_compare_or_on_an_error(mishap, run, error):
    with pytest.raises(error):
        cq.modularity_test(KARATE["karate"], with_mishap(mishap, run), n_resamples=5, seed=0)


@pytest.mark.parametrize("terminal", [False, True])
def test_progress_shows_only_on_a_terminal(terminal, monkeypatch):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr("tqdm.tqdm", lambda delay, **options: tqdm(**options))
    table_of(louvain)
    assert ("6/6" in stream.getvalue()) == terminal
