"""`modularity_test`: is this Q more than chance?"""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

import networkx as nx
import numpy as np

from ..comparison.scope import MISSING, Missing
from ..model.arrays import Floats
from ..model.errors import check_choice, non_negative
from ..quality.modularity import eq
from .rewiring import Rewiring
from .runs import Detector, Seed, check_detection, detect_once, draw_seeds, in_parallel

TIE = 1e-12  # equal optima can differ in the last digits


@dataclass(frozen=True)
class ModularityTest:
    """The result of `modularity_test`."""

    statistic: float
    """The Q that the detector reached on the graph."""
    pvalue: float
    """(1 + the rewired graphs on which it did as well) / (1 + `n_resamples`)."""
    zscore: float
    """The statistic, in standard deviations above the null mean; NaN if there is no spread."""
    null_distribution: Floats = field(repr=False)
    """The Q that the detector reached on each rewired graph."""


def modularity_test(
    G: nx.Graph[Any],
    detect: Detector = nx.community.louvain_communities,
    *,
    n_resamples: int = 99,
    seed: Seed = None,
    n_jobs: int | None = None,
    weight: Hashable = "weight",
    resolution: float | None = None,
    missing: Missing = "ignore",
) -> ModularityTest:
    """Test whether a graph has more modularity than random graphs with its degrees.

    The detector runs on the graph and again on each rewired graph, and the optima are compared.
    Scoring one fixed partition on the rewired graphs would be a mistake: that calls even a
    random graph significant.

    Parameters
    ----------
    G : networkx graph
        Directed or not.
    detect : function
        Takes a graph and returns communities; by default Louvain. A cover is scored by EQ.
    n_resamples : int
        The number of rewired graphs. The smallest possible p is 1 / (`n_resamples` + 1).
    seed, n_jobs
        As in `benchmark`.
    weight, resolution, missing
        As in `eq`. `detect` gets `weight` too, and `resolution` if that is given, where it has
        such parameters.

    Returns
    -------
    ModularityTest
        With ``statistic``, ``pvalue``, ``zscore`` and ``null_distribution``.

    Raises
    ------
    UndefinedScore
        If the graph cannot be rewired: fewer than 1 in 1,000 swaps are possible.

    Notes
    -----
    Each rewiring makes about ten edge swaps per edge, from at most 200 tries. It keeps every
    node's in- and out-degree, and deals the weights out at random, so weighted degrees change.
    Loops stay where they are, and only a graph that has parallel edges may get them. Swaps
    never merely reverse a directed triangle, which matters on tiny graphs only.

    References
    ----------
    Guimerà, Sales-Pardo and Amaral, "Modularity from fluctuations in random graphs and complex
    networks", 2004.

    Examples
    --------
    >>> cq.modularity_test(nx.ring_of_cliques(5, 5), n_resamples=19, seed=0).pvalue
    0.05
    """
    check_detection(G, detect)
    check_choice("missing=", missing, MISSING)
    options: dict[str, Any] = {"weight": weight}
    if resolution is not None:
        options["resolution"] = non_negative("resolution", resolution)
    seeds = draw_seeds(seed, n_resamples, "n_resamples", spare=1)
    eq(G, [], **options)  # refuse bad weights before a detector trips over them
    rewiring = Rewiring(G)
    statistic = _optimum(G, detect, seeds.pop(0), options, missing)
    jobs = [(rewiring, detect, run_seed, options, missing) for run_seed in seeds]
    null = np.array(list(in_parallel(_rewired_optimum, jobs, n_jobs)))
    pvalue = (1 + int((null >= statistic - TIE).sum())) / (1 + null.size)
    zscore = (statistic - null.mean()) / null.std(ddof=1) if np.ptp(null) > TIE else np.nan
    return ModularityTest(statistic, pvalue, float(zscore), null)


def _optimum(
    G: nx.Graph[Any], detect: Detector, seed: int, options: dict[str, Any], missing: Missing
) -> float:
    found: Any = detect_once(detect, G, seed, options).found
    return eq(G, found, missing=missing, **options)


def _rewired_optimum(
    rewiring: Rewiring, detect: Detector, seed: int, options: dict[str, Any], missing: Missing
) -> float:
    return _optimum(rewiring.sample(seed), detect, seed, options, missing)
