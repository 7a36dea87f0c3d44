"""Tables that run the detectors themselves: `benchmark` and `resolution_sweep`."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from functools import partial
from inspect import Parameter
from itertools import product
from typing import TYPE_CHECKING, Any

import networkx as nx
import numpy as np

from ..comparison.scope import Missing, Nodes
from ..inputs.communities import Communities
from ..model.errors import InputError, InvalidCommunities, brief, naming, non_negative, unknown_name
from ..quality.modularity import eq_of
from ..quality.tally import Tally
from ..reports.frames import frame, labelled_index, pandas, with_directions
from ..reports.request import Measures, Request
from ..reports.scoring import Result, Scorer
from ..reports.tables import score_columns
from .runs import (
    Detector,
    Run,
    Seed,
    check_detection,
    draw_seeds,
    failure,
    in_parallel,
    parameters,
    try_once,
)

if TYPE_CHECKING:
    import pandas as pd


def benchmark(
    graphs: Mapping[Any, nx.Graph[Any]],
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
        From each name to a NetworkX graph.
    algorithms : dict
        From each name to a function that takes a graph and returns communities. One that has a
        `seed` parameter gets each run's seed; for any other, the global generators are seeded.
    truth : str or dict, optional
        A node attribute that all the graphs have, or a dict from a graph's name to its truth.
    runs : int
        How many times each algorithm runs on each graph.
    seed : int, optional
        One seed gives the same scores on any number of workers.
    n_jobs : int, optional
        The number of worker processes, as in joblib; -1 uses every core.
    nodes : collection or dict, optional
        As in `evaluate`; or a dict from a graph's name to its own nodes, such as `graphs` itself.
    measures, weight, resolution, missing, **options
        As in `evaluate`. They affect the scores only, not the algorithms.

    Returns
    -------
    pandas.DataFrame
        A row for each ``graph``, ``algorithm`` and ``run``, with its ``seed``, the ``seconds``
        it took and the columns of `score_table`. A run that fails has NaN and a ``note``.
        `summarize` turns it into a paper's table.

    Examples
    --------
    >>> graphs = {"karate": nx.karate_club_graph()}
    >>> algorithms = {"greedy": nx.community.greedy_modularity_communities}
    >>> results = cq.benchmark(graphs, algorithms, truth="club", runs=2, weight=None)
    >>> results[["graph", "algorithm", "run", "modularity", "nmi"]].round(3)
        graph algorithm  run  modularity    nmi
    0  karate    greedy    0       0.381  0.565
    1  karate    greedy    1       0.381  0.565
    """
    pandas()
    for what, given in (("graphs", graphs), ("algorithms", algorithms)):
        if not (isinstance(given, Mapping) and given):
            raise TypeError(f"{what} must be a dict with a name for each, and not empty.")
    for G, detect in product(graphs.values(), algorithms.values()):
        check_detection(G, detect)
    truths = _truths(truth, graphs)
    options["resolution"] = resolution
    by_graph = nodes if isinstance(nodes, dict) and nodes.keys() <= graphs.keys() else None
    request = Request(
        measures, missing, nodes, options, has_graph=True, has_truth=truth is not None
    )
    scorers = {}
    for name, G in graphs.items():
        with naming(f"Graph {brief(name)}"):
            own = request if by_graph is None else request.over(by_graph.get(name))
            scorers[name] = Scorer(G, truths.get(name), weight, own)
    seeds = draw_seeds(seed, runs, "runs")
    plan = list(product(graphs, algorithms, range(runs)))
    jobs: list[Any] = [(algorithms[a], graphs[g], seeds[run], {}) for g, a, run in plan]
    results, seconds = [], []
    for outcome, (name, _, _) in zip(in_parallel(try_once, jobs, n_jobs), plan, strict=True):
        results.append(_read(outcome, scorers[name]))
        seconds.append(outcome.seconds)
    graph, algorithm, run = zip(*plan, strict=True)
    table = frame(
        {
            "graph": labelled_index(graph).array,
            "algorithm": labelled_index(algorithm).array,
            "run": run,
            "seed": [seeds[number] for number in run],
            "seconds": seconds,
            **score_columns(results, request),
        }
    )
    return with_directions(table, request)


def resolution_sweep(
    G: nx.Graph[Any],
    detect: Detector,
    resolutions: Iterable[float],
    *,
    truth: Communities | None = None,
    seed: Seed = None,
    n_jobs: int | None = None,
    measures: Measures = None,
    weight: Hashable = "weight",
    missing: Missing | None = None,
    nodes: Nodes = None,
    **options: Any,
) -> pd.DataFrame:
    """Detect communities at each resolution, to see at which scales a graph has them.

    Parameters
    ----------
    G : networkx graph
        Directed or not.
    detect : function
        Takes the graph and a `resolution`, by that name or as its second required argument.
        If it has a `seed` parameter, it gets the same seed at every resolution.
    resolutions : iterable of floats
        The values to try.
    truth : communities or attribute name, optional
        The communities to compare with.
    seed, n_jobs
        As in `benchmark`.
    weight : hashable or None
        The edge attribute that holds the weights. `detect` gets it too, if it has a `weight`
        parameter, so that it aims at the Q that is scored.
    measures, missing, nodes, **options
        As in `evaluate`.

    Returns
    -------
    pandas.DataFrame
        A row for each ``resolution``, with the columns of `score_table` and
        ``modularity_at_resolution``: the Q (for a cover, EQ) that the detector aimed at. Only
        ``modularity``, which is Q at resolution 1, compares across rows.

    Examples
    --------
    >>> G = nx.ring_of_cliques(6, 4)
    >>> sweep = cq.resolution_sweep(G, nx.community.louvain_communities, [0.01, 1, 20], seed=0)
    >>> sweep[["resolution", "communities", "modularity_at_resolution", "modularity"]].round(3)
       resolution  communities  modularity_at_resolution  modularity
    0        0.01            1                      0.99       0.000
    1        1.00            6                      0.69       0.690
    2       20.00           24                     -0.85      -0.043
    """
    pandas()
    check_detection(G, detect)
    resolutions = list(resolutions)
    gammas = [non_negative("Each resolution", value) for value in resolutions]
    request = Request(
        measures, missing, nodes, options, has_graph=True, has_truth=truth is not None
    )
    scorer = Scorer(G, truth, weight, request)
    option, offers = _resolution_option(detect), {"weight": weight}
    (one_seed,) = draw_seeds(seed, 1, "runs")
    jobs = [(partial(detect, **{option: value}), G, one_seed, offers) for value in resolutions]
    results = [_read(outcome, scorer) for outcome in in_parallel(try_once, jobs, n_jobs)]
    columns = score_columns(results, request)
    aimed_at = np.full(len(gammas), np.nan)
    for row, (result, gamma) in enumerate(zip(results, gammas, strict=True)):
        if isinstance(result, Result):
            try:
                cover = request.scope.on_graph(result.cover, disjoint=False)
                aimed_at[row] = eq_of(Tally(scorer.graph, cover), gamma)
            except InputError as error:
                reason = f"modularity_at_resolution: {error.cause} {columns['note'][row]}"
                columns["note"][row] = reason.rstrip()
    leading = {name: columns.pop(name) for name in ("communities", "covered")}
    return frame({"resolution": gammas, **leading, "modularity_at_resolution": aimed_at, **columns})


def _truths(truth: object, graphs: Mapping[Any, Any]) -> Mapping[Any, Any]:
    if truth is None or isinstance(truth, str):
        return dict.fromkeys(graphs, truth)
    remedy = "truth is a node attribute's name, or a dict from each graph's name to its truth."
    if not isinstance(truth, Mapping):
        raise InvalidCommunities(remedy)
    for name in truth:
        if name not in graphs:
            raise InvalidCommunities(
                f"{unknown_name('graph', name, list(map(str, graphs)))} {remedy}"
            )
    return truth


def _resolution_option(detect: Detector) -> str:
    """Return the name under which the detector takes the resolution."""
    declared = parameters(detect)
    if "resolution" in declared:
        return "resolution"
    for name, parameter in list(declared.items())[1:]:
        if parameter.kind is Parameter.VAR_KEYWORD and name != "backend_kwargs":
            return "resolution"
        is_named = parameter.kind in (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
        if is_named and parameter.default is Parameter.empty and name != "seed":
            return name
    raise TypeError("detect takes no resolution. Pass a function like `lambda G, resolution: ...`.")


def _read(outcome: Run, scorer: Scorer) -> Result | str:
    if isinstance(outcome.found, str):
        return outcome.found
    try:
        return scorer.read(outcome.found)
    except InputError as error:
        return failure(error)
