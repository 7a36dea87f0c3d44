"""Tables of several results: `score_table` and `similarity_matrix`."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import combinations_with_replacement, product
from typing import TYPE_CHECKING, Any

import numpy as np

from ..catalog import CATALOG, Measure, lookup
from ..comparison.overlap import Overlap
from ..inputs.communities import Communities, read_memberships
from ..inputs.network import DEFAULT_WEIGHT
from ..model.cover import Cover, Missing
from ..model.errors import InputError, InvalidCommunities, brief
from .frames import frame, labelled_index, pandas
from .scoring import Measures, Nodes, Request, Result, Scorer

if TYPE_CHECKING:
    import pandas as pd

    from ..inputs.network import GraphLike


def score_table(
    G: GraphLike,
    results: Mapping[Any, Communities],
    truth: Communities | None = None,
    *,
    measures: Measures = None,
    weight: Hashable = DEFAULT_WEIGHT,
    resolution: float | None = None,
    missing: Missing | None = None,
    nodes: Nodes = None,
    **options: Any,
) -> pd.DataFrame:
    """Score several results on one graph, which is read once.

    Parameters
    ----------
    G : networkx graph or Network
        Directed or not.
    results : dict
        From each result's name to its communities. Partitions and covers may be mixed.
    truth : communities or attribute name, optional
        The communities to compare with.
    measures, weight, resolution, missing, nodes, **options
        As in `evaluate`. A mixed table has the default measures of both kinds.

    Returns
    -------
    pandas.DataFrame
        A row for each result: the number of ``communities``, the share of nodes ``covered``,
        a column for each measure, and a ``note`` that says why any cell is NaN.

    Examples
    --------
    >>> results = {"split": [{0, 1, 2}, {3, 4, 5}], "shared": [{0, 1, 2, 3}, {2, 3, 4, 5}]}
    >>> cq.score_table(nx.barbell_graph(3, 0), results).drop(columns="note").round(3)
            communities  covered  modularity  coverage     eq
    split             2      1.0       0.357     0.857  0.357
    shared            2      1.0         NaN       NaN  0.143
    """
    pandas()
    if not isinstance(results, Mapping):
        raise InvalidCommunities(
            'results maps each name to its communities. Pass {"louvain": found} for one result, '
            "or dict(enumerate(results)) for a list of them."
        )
    options["resolution"] = resolution
    request = Request(
        measures, missing, nodes, options, has_graph=True, has_truth=truth is not None
    )
    scorer = Scorer(G, truth, weight, request)
    read = []
    for name, communities in results.items():
        with naming(f"Result {brief(name)}"):
            read.append(scorer.read(communities))
    return frame(score_columns(read, request), results)


def score_columns(results: Sequence[Result | str], request: Request) -> dict[str, list[Any]]:
    """Score each result by the measures of all. A string says why a result is absent."""
    present = [result for result in results if not isinstance(result, str)]
    wanted = {measure.name for result in present for measure in result.measures()}
    measures = request.named or [row for row in CATALOG.values() if row.name in wanted]
    names = dict.fromkeys(["communities", "covered", *(row.name for row in measures), "note"])
    rows = [
        {"note": result} if isinstance(result, str) else _row(result, measures)
        for result in results
    ]
    return {name: [row.get(name, np.nan) for row in rows] for name in names}


def _row(result: Result, measures: Iterable[Measure]) -> dict[str, Any]:
    result = result.fresh()
    cover = result.cover
    row: dict[str, Any] = {
        "communities": int(np.count_nonzero(cover.sizes)),
        "covered": (cover.nodes.size - cover.left_out.size) / cover.nodes.size,
    }
    reasons: dict[str, list[str]] = {}
    for measure in measures:
        try:
            row[measure.name] = result.score(measure)
        except InputError as error:
            reasons.setdefault(error.cause, []).append(measure.name)
    row["note"] = " ".join(f"{', '.join(names)}: {cause}" for cause, names in reasons.items())
    return row


def similarity_matrix(
    runs: Mapping[Any, Communities] | Iterable[Communities],
    measure: str = "ari",
    *,
    missing: Missing | None = None,
    nodes: Nodes = None,
    **options: Any,
) -> pd.DataFrame:
    """Compare every run with every other, to see how stable a method is.

    Parameters
    ----------
    runs : list or dict of communities
        Each is read once. A dict's keys name the rows and columns.
    measure : str
        The name of any comparison.
    missing : {"raise", "singletons", "ignore"}, optional
        What becomes of nodes that one run of a pair leaves out. By default a measure for
        partitions raises, and a measure for covers ranges over the union of the two.
    nodes : collection, optional
        Exactly the nodes to range over.
    **options
        The measure's own options, such as `average_method`.

    Returns
    -------
    pandas.DataFrame
        Square. The row is the reference and the column the candidate.

    Examples
    --------
    >>> cq.similarity_matrix({"a": [0, 0, 1, 1], "b": [1, 1, 0, 0], "c": [0, 1, 0, 1]})
         a    b    c
    a  1.0  1.0 -0.5
    b  1.0  1.0 -0.5
    c -0.5 -0.5  1.0
    """
    pandas()
    row = lookup(measure, {name: row for name, row in CATALOG.items() if not row.on_graph})
    request = Request([measure], missing, nodes, options, has_graph=False, has_truth=True)
    listed = {}
    for name, run in runs.items() if isinstance(runs, Mapping) else enumerate(runs):
        with naming(f"Run {brief(name)}"):
            listed[name] = read_memberships(run)
    if not listed:
        raise InvalidCommunities("There are no runs to compare.")
    names, covers = list(listed), Cover.aligned(list(listed.values()))
    matrix = np.empty((len(covers), len(covers)))
    each = range(len(covers))
    for i, j in combinations_with_replacement(each, 2) if row.symmetric else product(each, each):
        with naming(f"Runs {brief(names[i])} and {brief(names[j])}"):
            overlap = Overlap(covers[i], covers[j])
            X, Y = covers[i].covered, covers[j].covered
            if missing == "ignore" or nodes is None:
                if missing == "ignore" or not (X | Y).any():
                    overlap.require_common_node()
                overlap = overlap.within(X & Y if missing == "ignore" else X | Y)
            matrix[i, j] = Result(request, None, overlap).score(row)
        if row.symmetric:
            matrix[j, i] = matrix[i, j]
    table: pd.DataFrame = pandas().DataFrame(matrix, labelled_index(names), labelled_index(names))
    return table


@contextmanager
def naming(what: str) -> Iterator[None]:
    """Say which of many inputs an error is about."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{what}: {error}") from None
