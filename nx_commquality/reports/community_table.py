"""`community_table`: which communities are strong, and which are weak."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ..catalog import CATALOG, BuiltIn
from ..comparison.scope import Missing
from ..comparison.stability import community_stability
from ..inputs.communities import Communities, read_memberships
from ..inputs.graphs import GraphLike
from ..inputs.placement import on_graph
from ..inputs.result_lists import Runs, read_runs
from ..inputs.weights import DEFAULT_WEIGHT
from ..model.cover import Cover
from ..model.errors import brief
from ..quality import per_community
from .frames import frame, notes, pandas
from .request import Measures, Request
from .scoring import GraphJudge, Shared

if TYPE_CHECKING:
    import pandas as pd

EMPTY = "The community is empty."
NO_VOLUME = "The community, or the rest of the graph, has no volume."
NO_DEGREE = "No member has any degree."


@dataclass(frozen=True, kw_only=True)
class Column(BuiltIn):
    """A measure with a value for each community, and the reason for a NaN among them."""

    why_undefined: str


def _column(formula: Callable[..., Any], why_undefined: str = EMPTY) -> tuple[str, Column]:
    """A column that shares its name with a score can be asked for by that function too."""
    name = formula.__name__.removesuffix("_of")
    function = CATALOG[name].function if name in CATALOG else formula
    return name, Column(
        function, "graph", formula=formula, takes="cover", why_undefined=why_undefined
    )


COLUMNS = dict(
    [
        _column(per_community.size_of),
        _column(per_community.internal_weight_of),
        _column(per_community.cut_of),
        _column(per_community.volume_of),
        _column(per_community.modularity_of, "The graph has no edge weight."),
        _column(per_community.conductance_of, NO_VOLUME),
        _column(per_community.internal_density_of, "The community holds no pair of nodes."),
        _column(per_community.average_degree_of),
        _column(per_community.expansion_of),
        _column(per_community.cut_ratio_of, "The community holds no node, or all of them."),
        _column(per_community.normalized_cut_of, NO_VOLUME),
        _column(per_community.max_odf_of, NO_DEGREE),
        _column(per_community.avg_odf_of, NO_DEGREE),
        _column(per_community.flake_odf_of),
        _column(per_community.fomd_of),
        _column(per_community.tpr_of),
        _column(per_community.components_of),
    ]
)


class _ColumnJudge(GraphJudge):
    def as_sets(self, cover: Cover) -> list[set[Any]]:
        """Keep the empty communities, which have rows."""
        return cover.as_sets()


def community_table(
    G: GraphLike,
    communities: Communities,
    *,
    measures: Measures = None,
    weight: Hashable = DEFAULT_WEIGHT,
    resolution: float = 1,
    missing: Missing = "ignore",
    runs: Runs | None = None,
) -> pd.DataFrame:
    """Describe each community, to see which are strong and which are weak.

    Parameters
    ----------
    G : graph
        Directed or not.
    communities : list of sets, dict, flat labels or attribute name
        A cover, in any form of :doc:`/input`.
    weight : hashable or None
        The edge attribute that holds the weights; None ignores them.
    measures : list or dict, optional
        The columns to compute; by default all. :ref:`community-columns` defines them. A
        `Measure` of your own returns a value for each community. `modularity`, `conductance` and
        `internal_density`, or partials of them, stand for their columns.
    resolution : float
        For the ``modularity`` column.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes in no community. "singletons" adds a row for each.
    runs : list or dict of communities, optional
        Other results on the graph. They add the column ``stability``: the community's best
        Jaccard index with one of a run's, as a mean over the runs.

    Returns
    -------
    pandas.DataFrame
        A row for each community, in the order given and under its own label. The
        ``modularity`` column sums to Q or EQ; all others take a community as a plain set.
        A ``note`` says why any cell is NaN.

    See Also
    --------
    node_table : A row for each node.
    match_communities : Each community's match in a truth.

    Notes
    -----
    ``conductance`` and ``normalized_cut`` are NetworkX's on undirected graphs; on directed ones
    the cut counts outgoing edges only, where NetworkX adds both directions. cdlib's have other
    denominators.
    cdlib's ODF columns omit the division by the degree, its ``fomd`` takes the median inside
    the community, and it turns 0/0 into 0.

    References
    ----------
    Yang and Leskovec, "Defining and evaluating network communities based on ground-truth", Knowl.
    Inf. Syst. 42, 181-213, 2015. https://doi.org/10.1007/s10115-013-0693-z

    Examples
    --------
    >>> table = cq.community_table(nx.karate_club_graph(), "club", weight=None)
    >>> table[["size", "cut", "modularity", "conductance"]].round(3)
               size   cut  modularity  conductance
    community
    Mr. Hi       17  11.0       0.179        0.147
    Officer      17  11.0       0.179        0.147
    """
    pandas()
    if runs is not None and isinstance(measures, (list, tuple)):  # runs= adds that column itself
        measures = [name for name in measures if name != "stability"] or "size"
    options = {"resolution": resolution}
    request = Request(
        measures, missing, None, options, has_graph=True, has_truth=False, catalog=COLUMNS
    )
    judge, shared = _ColumnJudge(G, weight, request), Shared()
    cover = on_graph(read_memberships(communities, G), judge.graph)
    cover = request.scope.on_graph(cover, disjoint=False).in_given_order()
    cells: dict[Any, Any] = {}
    undefined: dict[str, dict[str, Any]] = {}
    for name, choice in (request.named or request.by_name(COLUMNS)).items():
        # All columns share their rows, so the table's own missing= holds for each.
        values = judge.score(choice._replace(scope=request.scope), cover, shared)
        if isinstance(choice.measure, Column):
            undefined.setdefault(choice.measure.why_undefined, {})[str(name)] = np.isnan(values)
        elif not isinstance(values, (list, tuple, np.ndarray)) or len(values) != cover.count:
            raise TypeError(
                f"The measure {name} returned {brief(values)}. A column needs a list with a "
                f"value for each of the {cover.count:,} communities."
            )
        cells[name] = values
    if runs is not None:
        others = request.scope.place_runs(read_runs(runs, G), judge.graph, disjoint=False)
        cells["stability"] = community_stability(cover, others)
    reasons = [
        (f"{', '.join(masks)}: {why}", np.any([*masks.values()], 0) & (cover.sizes > 0))
        for why, masks in undefined.items()
    ]
    cells["note"] = notes([(EMPTY, cover.sizes == 0), *reasons], cover.count)
    return frame(cells, cover.community_names(), "community")
