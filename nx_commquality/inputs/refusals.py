"""Refuse input that only looks like communities. Scored, it would give plausible nonsense."""

from collections import Counter
from collections.abc import Collection, Hashable, ItemsView, Sequence
from numbers import Real
from typing import Any

import networkx as nx
import numpy as np

from ..model.errors import InvalidCommunities

_PAIRS = (
    "These are (node, label) pairs, not communities. Pass dict(pairs); for (name, members) "
    "pairs, pass the members alone. Communities of two nodes can be given as sets."
)
_MATRIX = (
    "This is a membership matrix, not a list of communities. With a row per node, pass "
    "[{node for node, x in zip(G, column) if x} for column in zip(*matrix)]."
)


def refuse_container(given: object) -> None:
    """Refuse the types that are never communities, although they can be iterated."""
    if isinstance(given, (ItemsView, nx.classes.reportviews.NodeDataView, enumerate)):
        raise InvalidCommunities(_PAIRS)
    if isinstance(given, (nx.Graph, nx.classes.reportviews.NodeView)):
        raise InvalidCommunities(
            "This is a graph or its nodes, not communities. For one community, pass [set(G)]."
        )
    if hasattr(given, "columns"):
        raise InvalidCommunities(
            "A DataFrame could mean several things. Pass one column, indexed by node: "
            "df.set_index('node')['community']; or, where nodes repeat, "
            "df.groupby('community')['node'].agg(set).tolist()."
        )
    if hasattr(given, "tocsr"):
        raise InvalidCommunities(_MATRIX)
    if isinstance(given, np.ndarray) and given.ndim > 1:
        if given.ndim == 2 and given.shape[1] == 1 and len(set(given.flat)) < given.size:
            raise InvalidCommunities("This is a column of labels. Pass labels.ravel().")
        if given.dtype.kind in "bf":
            raise InvalidCommunities(_MATRIX)


def refuse_groups(groups: Sequence[Collection[Any]], sizes: list[int]) -> None:
    """Refuse collections whose content shows that they are not communities."""
    widest = max(sizes)
    if len(groups) < 2 or widest < 2:
        return
    try:
        if isinstance(groups[0], (list, tuple)) and min(sizes) == widest:
            if _is_matrix(groups, widest):
                raise InvalidCommunities(_MATRIX)
            if widest == 2 and _is_pairs(groups):
                raise InvalidCommunities(_PAIRS)
        if sizes.count(widest) % widest == 0 and _repeats(groups, groups[sizes.index(widest)]):
            raise InvalidCommunities(
                "Each community is repeated once per member, as in a list of each node's "
                "community. Pass each once: set(map(frozenset, communities))."
            )
    except TypeError:  # an unhashable member, which gets its own message later
        return


def refuse_shares(group: object) -> None:
    """Refuse {node: share}, whose keys alone would count a share of 0 as membership."""
    if isinstance(group, dict) and any(isinstance(share, Real) for share in group.values()):
        raise InvalidCommunities(
            "A community is a dict of numbers. Score {node: share} with cq.fuzzy_modularity, "
            "pass {node: label} without a list around it, or pass sets of nodes."
        )


def distinct_sets(groups: Sequence[Collection[Any]]) -> list[frozenset[Hashable]]:
    """Freeze each group, but an object that is listed many times only once."""
    frozen: dict[frozenset[Hashable], frozenset[Hashable]] = {}
    by_identity = {
        key: frozen.setdefault(members := frozenset(group), members)
        for key, group in dict(zip(map(id, groups), groups, strict=True)).items()
    }
    return [by_identity[id(group)] for group in groups]


def _is_matrix(rows: Sequence[Collection[Any]], width: int) -> bool:
    return max(len(rows), width) > 2 and all(map({0, 1}.issuperset, rows))


def _is_pairs(rows: Sequence[Collection[Any]]) -> bool:
    """Tell pairs by their columns: the first never repeats, and the second often does."""
    if not all(isinstance(row, (list, tuple)) for row in rows):
        return False
    nodes, labels = (set(column) for column in zip(*rows, strict=True))
    if len(nodes) < len(rows) or len(labels) == len(rows):
        return False
    if set(map(type, nodes)).isdisjoint(map(type, labels)):
        return True
    if isinstance(rows[0], tuple):
        return labels <= nodes or (len(rows) > 3 and 2 * len(labels) <= len(rows))
    return labels <= nodes and 2 * len(labels) <= len(rows)


def _repeats(groups: Sequence[Collection[Any]], widest: Collection[Any]) -> bool:
    member = next(iter(widest))
    if sum(member in group for group in groups) != len(widest):
        return False
    copies = Counter(filter(None, distinct_sets(groups)))
    disjoint = sum(map(len, copies)) == len(frozenset().union(*copies))
    return disjoint and all(len(members) == times for members, times in copies.items())
