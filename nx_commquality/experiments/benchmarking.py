"""`benchmark`: several detectors, on several graphs, several times each."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np

from ..comparison.scope import Missing, Nodes
from ..inputs.communities import Communities
from ..model.errors import InvalidCommunities, brief, naming, unknown_name
from ..reports.frames import frame, labelled_index, pandas, with_directions
from ..reports.request import Measures, Request
from .copies import runnable
from .runs import (
    SEED_NAMES,
    Detector,
    Seed,
    accepted,
    check_detector,
    draw_seeds,
    is_required,
    parameters,
    seeded_globally,
)
from .trials import Trial, run_columns
from .workers import Absent, Runner

if TYPE_CHECKING:
    import pandas as pd

GRAPHS_PER_WORKER = 4  # generated graphs that are held at one time


def benchmark(
    graphs: Mapping[Any, Any],
    algorithms: Mapping[Any, Detector],
    *,
    truth: str | Mapping[Any, Communities | None] | None = None,
    runs: int = 10,
    seed: Seed = None,
    n_jobs: int | None = None,
    measures: Measures = None,
    weight: Hashable = "weight",
    resolution: float | None = None,
    missing: Missing | None = None,
    nodes: Nodes = None,
    **options: Any,
) -> pd.DataFrame:
    """Run each algorithm several times on each graph, and score every run.

    Parameters
    ----------
    graphs : dict
        From each name to a graph (NetworkX, igraph or a sparse matrix), a pair ``(G, truth)``, or
        a function of `seed` that returns one of the two. A function is called on a worker with
        each run's seed, and all algorithms share the graph that it makes.
    algorithms : dict
        From each name to a function that takes a graph and returns communities. Each run gets
        its own copy of the graph, and those of `seed`, `weight` and `resolution` that the
        function declares; see :doc:`/runs`.
    truth : str or dict, optional
        For the graphs that bring no truth: a node attribute that they all have, or a dict from a
        graph's name to its truth.
    runs : int
        How many times each algorithm runs on each graph.
    seed : int, optional
        Fixes the seed of each run, whatever the number of workers.
    n_jobs : int, optional
        The number of worker processes, as in joblib; -1 uses every core.
    weight : hashable or None
        The edge attribute that is scored. With None, the algorithms get graphs without weights.
    nodes : collection or dict, optional
        As in `evaluate`; or a dict from a graph's name to its own nodes, such as `graphs` itself.
    measures, resolution, missing, **options
        As in `evaluate`.

    Returns
    -------
    pandas.DataFrame
        A row for each ``graph``, ``algorithm`` and ``run``, with its ``seed``, the ``seconds``
        that the algorithm took, the columns of `score_table`, and a ``status``: "ok", "failed" or
        "interrupted". A run that is not ok has NaN, and a ``note`` that says why.

    Warns
    -----
    RuntimeWarning
        After Ctrl-C, the death of a worker or ``sys.exit`` in a run. Finished runs are kept.

    See Also
    --------
    summarize : Turns the result into a paper's table.
    score_table : Scores results that you already have.

    Examples
    --------
    >>> graphs = {"karate": nx.karate_club_graph()}
    >>> algorithms = {"greedy": nx.community.greedy_modularity_communities}
    >>> results = cq.benchmark(graphs, algorithms, truth="club", runs=2, weight=None)
    >>> results[["graph", "algorithm", "run", "modularity", "nmi"]].round(3)
        graph algorithm  run  modularity    nmi
    0  karate    greedy    0       0.381  0.565
    1  karate    greedy    1       0.381  0.565

    With a new graph for each run:

    >>> graphs = {p: lambda seed, p=p: nx.planted_partition_graph(3, 9, 1, p, seed) for p in (0, 1)}
    >>> results = cq.benchmark(graphs, algorithms, truth="block", runs=2, seed=0)
    >>> results.groupby("graph")["ari"].mean().to_dict()
    {0: 1.0, 1: 0.0}
    """
    pandas()
    for what, given in (("graphs", graphs), ("algorithms", algorithms)):
        if not (isinstance(given, Mapping) and given):
            raise TypeError(f"{what} must be a dict with a name for each, and not empty.")
    for detect in algorithms.values():
        check_detector(detect)
    seeds = draw_seeds(seed, runs, "runs")
    _check_truth(truth, graphs)
    options["resolution"] = resolution
    by_graph = nodes if isinstance(nodes, dict) and nodes.keys() <= graphs.keys() else None
    has_truth = truth is not None or any(callable(g) or _is_pair(g) for g in graphs.values())
    request = Request(measures, missing, nodes, options, has_graph=True, has_truth=has_truth)
    fixed, makers = {}, {}
    for name, given in graphs.items():
        with naming(f"Graph {brief(name)}"):
            own_nodes = by_graph is not None and by_graph.get(name) is given
            own = request if by_graph is None or own_nodes else request.over(by_graph.get(name))
            named = truth.get(name) if isinstance(truth, Mapping) else None
            common = truth if isinstance(truth, str) else None
            as_trial = partial(_trial, named, common, weight, own, own_nodes)
            if callable(given):
                _check_generator(name, given)
                makers[name] = partial(_generated, given, as_trial)
            else:
                fixed[name] = as_trial(given)

    def job(trial: Trial, algorithm: Hashable, run: int) -> Callable[[], Any]:
        return partial(trial.run, algorithms[algorithm], seeds[run], resolution)

    plan = list(product(graphs, algorithms, range(runs)))
    with Runner(n_jobs, len(plan), tolerant=True) as runner:
        runner.run({(g, a, run): job(fixed[g], a, run) for g, a, run in plan if g in fixed})
        cases = list(product(makers, range(runs)))
        step = 1 if runner.workers == 1 else GRAPHS_PER_WORKER * runner.workers
        for wave in (cases[start : start + step] for start in range(0, len(cases), step)):
            made = runner.prepare({(g, run): partial(makers[g], seeds[run]) for g, run in wave})
            jobs = {}
            for (g, run), a in product(wave, algorithms):
                if isinstance(trial := made[g, run], Absent):
                    runner.keep((g, a, run), trial._replace(note=f"No graph. {trial.note}"))
                else:
                    jobs[g, a, run] = job(trial, a, run)
            runner.run(jobs)
    outcomes = list(map(runner.result, plan))
    graph, algorithm, numbers = zip(*plan, strict=True)
    table = frame(
        {
            "graph": labelled_index(graph).array,
            "algorithm": labelled_index(algorithm).array,
            "run": numbers,
            "seed": [seeds[number] for number in numbers],
            "seconds": [np.nan if isinstance(run, Absent) else run.seconds for run in outcomes],
            **run_columns(outcomes, request),
        }
    )
    runner.warn("The columns status and note tell of the others.")
    return with_directions(table, request)


def _is_pair(given: object) -> bool:
    return isinstance(given, tuple) and len(given) == 2


def _trial(
    named_truth: Communities | None,
    attribute: str | None,
    weight: Hashable,
    request: Request,
    own_nodes: bool,
    given: Any,
) -> Trial:
    """Read a graph or a pair (G, truth). `own_nodes` makes comparisons range over all of it."""
    G, truth = given if _is_pair(given) else (given, None)
    if truth is None:
        truth = attribute if named_truth is None else named_truth
    elif named_truth is not None:
        raise InvalidCommunities(
            "It has two truths: one in graphs, and one in truth=.", "Leave one of them out."
        )
    G = runnable(G)
    return Trial(G, truth, weight, request.over(G) if own_nodes else request)


def _generated(generate: Callable[..., Any], as_trial: Callable[[Any], Trial], seed: int) -> Trial:
    options = accepted(generate, seed, {})
    with seeded_globally(seed, options):
        given = generate(**options)
    return as_trial(given)


def _check_generator(name: Hashable, generate: Callable[..., Any]) -> None:
    for option, parameter in parameters(generate).items():
        if is_required(parameter) and option not in SEED_NAMES:
            raise TypeError(
                f"Graph {brief(name)} is a function that needs {option!r}, and it gets only "
                "seed=. Name its parameter seed, and fix the others with functools.partial."
            )


def _check_truth(truth: object, graphs: Mapping[Any, Any]) -> None:
    if truth is None or isinstance(truth, str):
        return
    remedy = "truth is a node attribute's name, or a dict from each graph's name to its truth."
    if not isinstance(truth, Mapping):
        raise InvalidCommunities(remedy)
    for name in truth:
        if name not in graphs:
            raise InvalidCommunities(
                f"{unknown_name('graph', name, list(map(str, graphs)))} {remedy}"
            )
