"""Tables of several results: `score_table` and `similarity_matrix`."""

from __future__ import annotations

import copy
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import combinations_with_replacement, product
from typing import TYPE_CHECKING, Any

import numpy as np

from ..catalog import BuiltIn
from ..comparison.overlap import Overlap
from ..comparison.scope import Missing, Nodes
from ..inputs.communities import Communities
from ..inputs.graphs import GraphLike
from ..inputs.placement import aligned
from ..inputs.result_lists import Runs, read_runs
from ..inputs.weights import DEFAULT_WEIGHT
from ..model.cover import Cover
from ..model.errors import InputError, InvalidCommunities, brief, naming
from .frames import frame, labelled_index, pandas, with_directions
from .request import Choice, Measures, OneMeasure, Request
from .scoring import Result, Scorer, as_number, compared

if TYPE_CHECKING:
    import pandas as pd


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
    G : graph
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

    See Also
    --------
    evaluate : One result.
    benchmark : Runs the methods too.

    Examples
    --------
    >>> results = {"split": [{0, 1, 2}, {3, 4, 5}], "shared": [{0, 1, 2, 3}, {2, 3, 4, 5}]}
    >>> cq.score_table(nx.barbell_graph(3, 0), results).drop(columns="note").round(3)
            communities  covered  modularity  coverage     eq
    split             2      1.0       0.357     0.857  0.357
    shared            2      1.0         NaN     1.000  0.143
    """
    pandas()
    if not isinstance(results, Mapping):
        raise InvalidCommunities(
            "results maps each name to its communities.",
            'Pass {"louvain": found} for one result, '
            "or dict(enumerate(results)) for a list of them.",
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
    return with_directions(frame(score_columns(read, request), results), request)


def score_columns(results: Sequence[Result | str], request: Request) -> dict[Any, list[Any]]:
    """Score each result by the measures of all. A string says why a result is absent."""
    wanted: set[str] = set()
    if not request.named:
        wanted.update(*(r.measure_names() for r in results if not isinstance(r, str)))
    names = ["communities", "covered", *(request.named or request.by_name(wanted)), "note"]
    rows: list[dict[Any, Any]] = [
        {"note": r} if isinstance(r, str) else score_row(r, wanted) for r in results
    ]
    return {name: [row.get(name, np.nan) for row in rows] for name in names}


def score_row(result: Result, also: Iterable[str] = ()) -> dict[Hashable, Any]:
    """Return the cells of one result that have a value, and a note on those that have none."""
    cover = copy.copy(result.cover)
    row: dict[Hashable, Any] = {
        "communities": int(np.count_nonzero(cover.sizes)),
        "covered": (cover.nodes.size - cover.left_out.size) / cover.nodes.size,
    }
    reasons: dict[str, list[str]] = {}
    for name, value in result.scores(also):
        if isinstance(value, Exception):
            reasons.setdefault(cause_of(value), []).append(str(name))
        else:
            row[name] = value
    row["note"] = " ".join(f"{', '.join(names)}: {cause}" for cause, names in reasons.items())
    return row


def cause_of(error: Exception) -> str:
    """Say why a measure has no value."""
    return error.cause if isinstance(error, InputError) else failure(error)


def failure(error: BaseException) -> str:
    """Describe an error of a user's function in one short line."""
    return f"Failed with {type(error).__name__}: {' '.join(str(error).split())[:300]}"


def similarity_matrix(
    runs: Runs,
    measure: OneMeasure = "ari",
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
    measure : name, function or Measure
        Any one comparison, as in `compare`.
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

    See Also
    --------
    consensus : The partition that the runs agree on.

    Examples
    --------
    >>> cq.similarity_matrix({"a": [0, 0, 1, 1], "b": [1, 1, 0, 0], "c": [0, 1, 0, 1]})
         a    b    c
    a  1.0  1.0 -0.5
    b  1.0  1.0 -0.5
    c -0.5 -0.5  1.0
    """
    pandas()
    request = Request([measure], missing, nodes, options, has_graph=False, has_truth=True)
    ((measure_name, choice),) = request.named.items()
    listed = read_runs(runs)
    names, covers = list(listed), aligned(list(listed.values()))
    symmetric = isinstance(choice.measure, BuiltIn) and choice.measure.symmetric
    matrix = np.empty((len(covers), len(covers)))
    each = range(len(covers))
    for i, j in combinations_with_replacement(each, 2) if symmetric else product(each, each):
        with naming(f"Runs {brief(names[i])} and {brief(names[j])}"):
            matrix[i, j] = as_number(measure_name, _between(choice, covers[i], covers[j]))
        if symmetric:
            matrix[j, i] = matrix[i, j]
    table: pd.DataFrame = pandas().DataFrame(matrix, labelled_index(names), labelled_index(names))
    return table


def _between(choice: Choice, X: Cover, Y: Cover) -> Any:
    if X.is_empty and Y.is_empty:
        return np.nan
    sides = choice.scope.between_equals(X, Y, disjoint=choice.takes == "partition")
    return compared(choice, Overlap(*sides))
