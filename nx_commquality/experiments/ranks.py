"""`rank_methods`: do the methods differ, over many graphs?"""

from __future__ import annotations

import math
import warnings
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..alignment import display_width, padded
from ..model.errors import UndefinedScore, brief, counted
from ..reports import frames
from .averages import Averages

if TYPE_CHECKING:
    import pandas as pd

TIE_PLACES = 12  # one partition's score, summed in another order, differs after these


@dataclass(frozen=True, eq=False, repr=False)
class MethodRanks:
    """What `rank_methods` returns."""

    ranks: pd.Series[float]
    statistic: float
    pvalue: float
    pairwise: pd.DataFrame
    critical_difference: float
    alpha: float

    def __repr__(self) -> str:
        ranks = [(str(name), rank) for name, rank in self.ranks.sort_values(kind="stable").items()]
        width = max(display_width(name) for name, _ in ranks)
        lines = [
            f"Mean ranks by {self.ranks.name} (1 is the best):",
            *(f"  {padded(name, width)} {rank:5.2f}" for name, rank in ranks),
            f"Friedman's test: chi-square = {self.statistic:.2f}, p = {self.pvalue:.2g}",
            f"Critical difference at {self.alpha:g}: {self.critical_difference:.2f}",
        ]
        return "\n".join(lines)


def rank_methods(
    results: pd.DataFrame,
    measure: str,
    *,
    alpha: float = 0.05,
    higher_is_better: bool | None = None,
) -> MethodRanks:
    r"""Rank the methods of a `benchmark` on each graph, and test whether their ranks differ.

    The runs are averaged. Then the :math:`k` methods are ranked on each of the :math:`N` graphs:
    1 is the best, and means that agree to 12 places share their ranks. Friedman's test asks
    whether any methods differ, and Nemenyi's which. Its p-value for the mean ranks :math:`R_i` and
    :math:`R_j` is the upper tail of the studentized range :math:`(k, \infty)` at

    .. math:: \sqrt{2} \, |R_i - R_j| \Big/ \sqrt{k (k + 1) / 6N}

    Parameters
    ----------
    results : pandas.DataFrame
        What `benchmark` returned, or some of its rows.
    measure : str
        The column to rank by: a measure, or "seconds".
    alpha : float
        The level of the critical difference.
    higher_is_better : bool, optional
        By default, the measure's own direction. Any other column needs it.

    Returns
    -------
    result
        ``ranks`` is a Series of the mean ranks. ``statistic`` and ``pvalue`` are Friedman's,
        corrected for ties. ``pairwise`` is a DataFrame of Nemenyi's p-values. Two methods differ
        at the level `alpha` if their mean ranks are more than ``critical_difference`` apart.

    Raises
    ------
    UndefinedScore
        If a method has no value on some graph. If only some of its runs lack one, the others are
        averaged, with a warning.

    See Also
    --------
    summarize : The means that are ranked.

    Notes
    -----
    Both tests take the graphs to be independent, and their p-values are approximations for many
    graphs: Demšar advises more than ten graphs and more than five methods.

    References
    ----------
    Demšar (2006), Statistical comparisons of classifiers over multiple data sets, JMLR 7, 1-30.

    Examples
    --------
    >>> graphs = {k: nx.ring_of_cliques(k, 4) for k in range(3, 9)}
    >>> algorithms = {"whole": lambda G: [set(G)], "Louvain": nx.community.louvain_communities}
    >>> cq.rank_methods(cq.benchmark(graphs, algorithms, runs=2, seed=0), "modularity")
    Mean ranks by modularity (1 is the best):
      Louvain  1.00
      whole    2.00
    Friedman's test: chi-square = 6.00, p = 0.014
    Critical difference at 0.05: 0.80
    """
    from scipy import stats

    cells = Averages.of(results, measure)
    if not 0 < alpha < 1:
        raise ValueError(f"alpha must lie between 0 and 1, not {brief(alpha)}.")
    if higher_is_better is None:
        higher_is_better = measure != "seconds" and frames.higher_is_better(results, measure)
    if higher_is_better is None:
        raise ValueError(
            f"It is not known which way {brief(measure)} is better. "
            "Pass higher_is_better=True or False."
        )
    _check_complete(cells, measure)
    graphs, k = cells.mean.shape
    means = cells.mean.round(TIE_PLACES)
    ranks = stats.rankdata(-means if higher_is_better else means, axis=1)
    mean_ranks = ranks.mean(axis=0)

    # Friedman's statistic, in the form that allows for ties. SciPy's refuses two methods.
    centred = ranks - (k + 1) / 2
    spread = (centred**2).sum()
    statistic = float((k - 1) * (centred.sum(axis=0) ** 2).sum() / spread) if spread else 0.0

    unit = math.sqrt(k * (k + 1) / (12 * graphs))
    gaps = abs(mean_ranks[:, None] - mean_ranks) / unit
    pd = frames.pandas()
    return MethodRanks(
        pd.Series(mean_ranks, cells.algorithms, name=measure),
        statistic,
        float(stats.chi2.sf(statistic, k - 1)),
        pd.DataFrame(stats.studentized_range.sf(gaps, k, np.inf), *[cells.algorithms] * 2),
        float(stats.studentized_range.isf(alpha, k, np.inf) * unit),
        alpha,
    )


def _check_complete(cells: Averages, measure: str) -> None:
    if len(cells.algorithms) < 2:
        raise UndefinedScore("Ranks need two methods or more.")
    if not cells.scored.all():
        row, column = np.argwhere(cells.scored == 0)[0].tolist()
        raise UndefinedScore(
            f"{brief(cells.algorithms[column])} has no {measure} on the graph "
            f"{brief(cells.graphs[row])} ({cells.absence[row, column]}).",
            "Leave that method or that graph out of the table, or rank by a measure that all have.",
        )
    if cells.is_partial.any():
        row, column = np.argwhere(cells.is_partial)[0].tolist()
        warnings.warn(
            f"The ranks leave out {counted(int((cells.runs - cells.scored).sum()), 'run')} with no "
            f"{measure}, such as of {brief(cells.algorithms[column])} on the graph "
            f"{brief(cells.graphs[row])}.",
            stacklevel=3,
        )
