"""`match_communities`: which found community is which known one."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ..comparison.best_match import as_jaccard, best_matches
from ..comparison.overlap import Overlap, read_sides
from ..comparison.scope import Missing, Nodes, Scope
from ..inputs.communities import Communities
from ..model.numerics import divide
from .frames import frame, pandas, take_labels

if TYPE_CHECKING:
    import pandas as pd


def match_communities(
    reference: Communities,
    candidate: Communities,
    *,
    missing: Missing | None = None,
    nodes: Nodes = None,
) -> pd.DataFrame:
    """Find each reference community's best match among the candidate's.

    Parameters
    ----------
    reference, candidate : list of sets, dict or flat labels
        Partitions or covers, in any form of :doc:`/input`.
    missing : {"raise", "singletons", "ignore"}, optional
        What becomes of nodes that a side leaves out. By default they count in the sizes of the
        side that holds them; "ignore" drops those that the reference leaves out.
    nodes : collection, optional
        Exactly the nodes to range over.

    Returns
    -------
    pandas.DataFrame
        A row for each reference community, under its own label, with these columns:

        ``size``
            Its number of nodes.
        ``match``, ``match_size``
            The label and the size of the candidate community with the best F1; None and 0 if
            none shares a node. Several rows may have one match. A tie goes to the larger.
        ``shared``
            The number of nodes in both.
        ``precision``, ``recall``
            ``shared`` over ``match_size``, and over ``size``.
        ``f1``, ``jaccard``
            ``shared`` over the mean of the two sizes, and over the size of their union.

    See Also
    --------
    average_f1, average_jaccard : The means of the last two columns, taken both ways.
    matched_f1 : F1 after a one-to-one matching.

    Examples
    --------
    >>> table = cq.match_communities([{0, 1, 2}, {3, 4, 5}], [{0, 1}, {2, 3, 4, 5}])
    >>> table[["match", "shared", "precision", "recall", "f1"]].round(2)
               match  shared  precision  recall    f1
    community
    0              0       2       1.00    0.67  0.80
    1              1       3       0.75    1.00  0.86
    """
    pandas()
    scope, sides = Scope.read(missing, nodes), read_sides(reference, candidate)
    scope.check_without_graph(*sides, partial_truth=missing is None)
    overlap = Overlap(*scope.against_truth(*sides, disjoint=False)).in_given_order()
    match, shared = best_matches(overlap)
    size, match_size = overlap.row_sizes, np.append(overlap.column_sizes, 0)[match]
    f1 = divide(2 * shared, size + match_size, np.nan)
    columns = {
        "size": size,
        "match": take_labels(overlap.candidate.community_names(), match),
        "match_size": match_size,
        "shared": shared,
        "precision": np.where(size > 0, divide(shared, match_size, 0), np.nan),
        "recall": divide(shared, size, np.nan),
        "f1": f1,
        "jaccard": as_jaccard(f1),
    }
    return frame(columns, overlap.reference.community_names(), "community")
