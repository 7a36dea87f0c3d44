"""`resolution_sweep`: one detector, at several resolutions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import partial
from inspect import Parameter
from itertools import combinations, product
from typing import TYPE_CHECKING, Any

import numpy as np

from ..comparison.covers import omega_of
from ..comparison.overlap import Overlap
from ..comparison.scope import Missing, Nodes, Scope
from ..inputs.communities import Communities
from ..inputs.graphs import GraphLike
from ..model.cover import Cover
from ..model.errors import InputError, non_negative
from ..model.nodes import NodeIndex
from ..quality.modularity import eq_of, modularity_of
from ..quality.tally import Tally
from ..reports.frames import frame, pandas, with_directions
from ..reports.request import Measures, Request
from .runs import SEED_NAMES, Detector, Seed, check_detector, draw_seeds, is_required, parameters
from .trials import Scored, Trial, run_columns
from .workers import FAILED, INTERRUPTED, OK, Absent, Runner

if TYPE_CHECKING:
    import pandas as pd

AIMED_AT = "modularity_at_resolution"


def resolution_sweep(
    G: GraphLike,
    detect: Detector,
    resolutions: Iterable[float],
    *,
    truth: Communities | None = None,
    runs: int | None = None,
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
    G : graph
        A NetworkX graph, an igraph graph or a sparse matrix. Each run gets its own copy.
    detect : function
        Takes the graph and a `resolution`, by that name or as its second required argument.
        It also gets `seed` and `weight` if it declares them; see :doc:`/runs`.
    resolutions : iterable of floats
        The values to try.
    truth : communities or attribute name, optional
        The communities to compare with.
    runs : int, optional
        How many times to run at each resolution; by default once. Every resolution has the
        same seeds.
    seed, n_jobs, weight
        As in `benchmark`.
    measures, missing, nodes, **options
        As in `evaluate`.

    Returns
    -------
    pandas.DataFrame
        A row for each ``resolution``, with the columns of `score_table` and
        ``modularity_at_resolution``: the Q (for a cover, EQ) that the detector aimed at. Only
        ``modularity``, which is Q at resolution 1, compares across rows. With `runs`, these are
        means over the runs that have a value, and ``stability`` is the mean `omega` (on
        partitions, `ari`) over all pairs of runs. The ``status`` is as in `benchmark`, and "ok"
        only if all the runs of the row are.

    See Also
    --------
    plot_sweep : Draws the result.

    Examples
    --------
    >>> G = nx.ring_of_cliques(6, 4)
    >>> sweep = cq.resolution_sweep(G, nx.community.louvain_communities, [0.01, 1, 20], seed=0)
    >>> sweep[["resolution", "communities", "modularity_at_resolution", "modularity"]].round(3)
       resolution  communities  modularity_at_resolution  modularity
    0        0.01            1                      0.99       0.000
    1        1.00            6                      0.69       0.690
    2       20.00           24                     -0.85      -0.043

    A ring of 12 cliques has one best partition, but its cliques can be merged in many ways:

    >>> G = nx.ring_of_cliques(12, 4)
    >>> sweep = cq.resolution_sweep(G, nx.community.louvain_communities, [0.3, 1], runs=9, seed=0)
    >>> (sweep["stability"] == 1).tolist()
    [False, True]
    """
    pandas()
    check_detector(detect)
    resolutions = list(resolutions)
    gammas = [non_negative("Each resolution", value) for value in resolutions]
    request = Request(
        measures, missing, nodes, options, has_graph=True, has_truth=truth is not None
    )
    trial, option = Trial(G, truth, weight, request), _resolution_option(detect)
    seeds = draw_seeds(seed, 1 if runs is None else runs, "runs")
    jobs = {
        (row, run): partial(trial.run, partial(detect, **{option: resolutions[row]}), seeds[run])
        for row, run in product(range(len(gammas)), range(len(seeds)))
    }
    with Runner(n_jobs, len(jobs), tolerant=True) as runner:
        runner.run(jobs)
    outcomes = list(map(runner.result, jobs))
    scores = dict(run_columns(outcomes, request))
    status, notes = scores.pop("status"), scores.pop("note")
    aimed_at = [np.nan] * len(jobs)
    for i, ((row, _), outcome) in enumerate(zip(jobs, outcomes, strict=True)):
        if isinstance(outcome, Scored):
            try:
                aimed_at[i] = _modularity_at(trial, outcome.cover, gammas[row])
            except InputError as error:
                notes[i] = f"{AIMED_AT}: {error.cause} {notes[i]}".rstrip()
    leading = {name: scores.pop(name) for name in ("communities", "covered")}
    table = frame({**leading, AIMED_AT: aimed_at, **scores})
    rows = [slice(start, start + len(seeds)) for start in range(0, len(jobs), len(seeds))]
    if runs is not None:
        table = table.groupby(np.arange(len(jobs)) // runs).mean().reset_index(drop=True)
        stability = np.full(len(rows), np.nan)
        with runner:  # many pairs take long enough for a Ctrl-C
            for i, of_row in enumerate(rows):
                stability[i] = _stability(outcomes[of_row])
        table["stability"] = stability
    table.insert(0, "resolution", gammas)
    table["status"] = [max(status[row], key=[OK, FAILED, INTERRUPTED].index) for row in rows]
    table["note"] = [_joined(notes[row]) for row in rows]
    runner.warn("The columns status and note tell of the others.")
    return with_directions(table, request)


def _resolution_option(detect: Detector) -> str:
    """Return the name under which the detector takes the resolution."""
    if "resolution" in getattr(detect, "keywords", ()):
        raise TypeError("detect is a partial that fixes the resolution, so there is none to sweep.")
    declared = parameters(detect)
    if "resolution" in declared:
        return "resolution"
    for name, parameter in list(declared.items())[1:]:
        if parameter.kind is Parameter.VAR_KEYWORD and name != "backend_kwargs":
            return "resolution"
        if is_required(parameter) and name not in (*SEED_NAMES, "weight"):
            return name
    raise TypeError("detect takes no resolution. Pass a function like `lambda G, resolution: ...`.")


def _modularity_at(trial: Trial, cover: Cover, gamma: float) -> float:
    """Return Q at this resolution; for a cover EQ, and for shares their fuzzy Q."""
    graph = trial.scorer.graph
    placed = cover.moved(graph.nodes, np.arange(graph.nodes.size))
    placed.shares = cover.shares
    placed = trial.request.scope.on_graph(placed, disjoint=False)
    if placed.shares is None:
        return eq_of(Tally(graph, placed), gamma)
    return modularity_of(Tally(graph, placed, placed.shares), gamma)


def _stability(runs: Sequence[Scored | Absent]) -> float:
    """Return the mean Omega over all pairs of the finished runs."""
    covers = [run.cover for run in runs if isinstance(run, Scored)]
    values = [_omega(X, Y) for X, Y in combinations(covers, 2)]
    return float(np.mean(values)) if values else np.nan


def _omega(X: Cover, Y: Cover) -> float:
    """Compare two runs on the nodes that either holds. One that found nothing scores 0."""
    if X.is_empty or Y.is_empty:
        return 0.0
    held = NodeIndex(np.flatnonzero(X.covered | Y.covered))
    scope = Scope(nodes=None if X.is_partition and Y.is_partition else held)
    try:
        return omega_of(Overlap(*scope.between_equals(X, Y, disjoint=False)))
    except InputError:  # past Omega's limit on size, which must not cost the table
        return np.nan


def _joined(notes: Sequence[str]) -> str:
    """Give each note of a row's runs once, and say so where it is of only some of them."""
    return " ".join(
        note if count == len(notes) else f"In {count} of {len(notes)} runs: {note}"
        for note, count in Counter(filter(None, notes)).items()
    )
