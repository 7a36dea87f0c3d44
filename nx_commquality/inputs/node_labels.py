"""`from_memberships`: each node's labels, said to be so."""

from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from itertools import pairwise
from typing import Any

import numpy as np

from ..model.arrays import Ints
from ..model.conversion import as_list, flatten, group_numbers
from ..model.errors import InvalidCommunities, brief
from ..model.memberships import Community
from ..model.nodes import NodeIndex
from .columns import read_column
from .groups import AS_COLUMNS, AS_PATHS, PLAIN_GROUPS, repeats_a_value
from .kinds import SPARSE, TABLES, full_name, is_a, is_collection
from .labels import has_default_index, read_labels
from .node_lists import index_distinct, name_positions, read_in_order
from .placement import as_cover


def from_memberships(
    memberships: Any, *, nodes: Iterable[Hashable] | None = None
) -> list[set[Any]]:
    """Turn each node's labels into a list of communities.

    Parameters
    ----------
    memberships : mapping, Series, list or matrix
        Each node's labels: a collection, which may be empty, or a single label. Or a 0/1 matrix
        (dense, sparse or a DataFrame) with a row for each node and a column for each community.
    nodes : sequence, optional
        The node of each entry of a list, or of each row of a matrix. By default entry i is node
        i's, so pass ``nodes=G`` if they follow the graph's order. Beside single labels a node may
        repeat, as in the two columns of a table.

    Returns
    -------
    list of sets
        In the order of the columns, or in which the labels first appear. Tables show each set
        under its label.

    See Also
    --------
    read_communities : From a file.

    Examples
    --------
    >>> cq.from_memberships({0: ["a"], 1: ["a", "b"], 2: ["b"], 3: []})
    [{0, 1}, {1, 2}]
    >>> cq.from_memberships([["a"], ["a", "b"], ["b"]], nodes=[7, 8, 9]) == [{7, 8}, {8, 9}]
    True
    """
    is_pandas = is_a(memberships, "pandas.Series", "pandas.DataFrame")
    is_sparse = is_a(memberships, *SPARSE)
    keys: Any = None
    if is_pandas and not has_default_index(memberships):
        keys = memberships.index.tolist()
    elif isinstance(memberships, Mapping) and not is_sparse:
        keys, memberships = list(memberships), list(memberships.values())
    elif not is_collection(memberships) or isinstance(memberships, Set):
        raise InvalidCommunities(
            "Expected a mapping or a list with each node's labels, or a membership matrix, "
            f"not {full_name(memberships)}."
        )
    if keys is not None and nodes is not None:
        raise InvalidCommunities("These memberships name their own nodes.", "Leave nodes= out.")
    if is_sparse or is_a(memberships, *TABLES) or getattr(memberships, "ndim", 1) > 1:
        size, by_label = _read_matrix(memberships)
        if keys is not None:
            index_distinct(keys, "The matrix' index", AS_COLUMNS)
    else:
        entries = as_list(read_column(memberships))
        if keys is None and nodes is None:
            _refuse_pairs(entries)
        _refuse_rows(entries, named=keys is not None)
        size, by_label = len(entries), _read_entries(entries)
        if nodes is not None and not any(map(is_collection, entries)):
            keys = read_in_order(nodes, size, "row")  # a shared node has several rows
    index = name_positions(nodes, size, "row") if keys is None else NodeIndex(keys)
    index.refuse_nulls()
    node_at = as_list(index.nodes).__getitem__
    communities = [Community(map(node_at, rows)) for _, rows in by_label]
    for community, (label, _) in zip(communities, by_label, strict=True):
        community.label = label
    return list(communities)


def _read_entries(entries: Sequence[Any]) -> list[tuple[Hashable, Sequence[int]]]:
    """Return each label with the entries that hold it."""
    if not set(map(type, entries)) <= PLAIN_GROUPS:
        entries = [list(entry) if is_collection(entry) else (entry,) for entry in entries]
    rows, labels = group_numbers(list(map(len, entries))), flatten(entries)
    listed = read_labels(range(rows.size), labels)
    # Each mention of a label stands in for a node, so that a cover can gather them.
    cover = as_cover(listed, NodeIndex(listed.members), None).in_given_order()
    held = rows.take(cover.member).take(cover.community.argsort(kind="stable"))
    return list(zip(cover.community_names(), _split(held, cover.sizes.cumsum()), strict=True))


def _split(rows: Ints, ends: Ints) -> list[list[int]]:
    listed = rows.tolist()
    return [listed[start:end] for start, end in pairwise([0, *ends.tolist()])]


def _refuse_pairs(entries: Sequence[Any]) -> None:
    """Refuse tuples of two, as a table's rows come."""
    if entries and all(isinstance(entry, tuple) and len(entry) == 2 for entry in entries):
        raise InvalidCommunities(
            "These pairs may be (node, label), or each node's two labels.",
            f"{AS_COLUMNS} If they are labels, pass each node's as a set.",
        )


def _refuse_rows(entries: Sequence[Any], *, named: bool) -> None:
    """Refuse entries that may be the rows of a matrix, or paths in a hierarchy."""
    as_labels = "If they are labels, pass each node's as a set."
    one_of_each = dict(zip(map(type, entries), entries, strict=True))
    if entries and all(is_a(entry, list, tuple, np.ndarray) for entry in one_of_each.values()):
        widths = set(map(len, entries))
        if not named and len(widths) == 1 and min(widths) > 1 and _all_bits(entries):
            raise InvalidCommunities(
                "The rows are of one length and hold only 0 and 1.",
                f"If they are a membership matrix, pass np.array(x). {as_labels}",
            )
    for entry in entries:
        if isinstance(entry, tuple) and repeats_a_value(entry):
            raise InvalidCommunities(
                f"The tuple {brief(entry)} repeats a label.", f"{AS_PATHS} {as_labels}"
            )


def _all_bits(rows: Iterable[Iterable[Any]]) -> bool:
    return all(np.isscalar(value) and value in (0, 1) for row in rows for value in row)


def _read_matrix(matrix: Any) -> tuple[int, list[tuple[Hashable, Sequence[int]]]]:
    """Return the number of rows, and each column's label with the rows that hold a 1."""
    from scipy import sparse

    labels = getattr(matrix, "column_names", None) or getattr(matrix, "columns", None)
    try:
        if not sparse.issparse(matrix):
            matrix = np.ma.filled(np.ma.asarray(matrix, float), np.nan)
        columns = sparse.csc_array(matrix, dtype=float, copy=True)
    except (TypeError, ValueError):
        raise InvalidCommunities(
            "A membership matrix has two dimensions, and holds only 0 and 1.",
            AS_COLUMNS,
        ) from None
    columns.sum_duplicates()
    columns.eliminate_zeros()
    if (others := columns.data[columns.data != 1]).size:
        raise InvalidCommunities(
            f"A membership matrix holds only 0 and 1, but this one holds {others[0]:g}.",
            AS_COLUMNS
            if labels is not None and (others % 1 == 0).all()
            else "Pass matrix > threshold for sets, or matrix.argmax(1) for labels. If the rows "
            "are each node's labels, pass matrix.tolist().",
        )
    height, width = columns.shape
    names = range(width) if labels is None else labels
    return height, list(zip(names, _split(columns.indices, columns.indptr[1:]), strict=True))
