"""Place memberships on the nodes of a graph, or of each other."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np

from ..model.arrays import Ints, sums
from ..model.conversion import Values, as_integers, as_list, take
from ..model.cover import Cover, Names
from ..model.errors import InvalidCommunities, UndefinedScore, counted, examples
from ..model.graph import IndexedGraph
from ..model.memberships import Ids, Memberships
from ..model.nodes import NodeIndex, id_hint, is_null
from .kinds import is_a
from .shares import SHARE_TOLERANCE

BY_ORDER_OR_NUMBER = (
    "Say which node has which: dict(zip(G, labels)) if they follow the graph's order, "
    "dict(enumerate(labels)) if node i has label i."
)


NAME_THE_ROWS = (
    "Its nodes are 0..n-1. If it is a matrix, name its rows: "
    "cq.Network.from_scipy(A, nodes=obs.index)."
)


def on_graph(listed: Memberships, graph: IndexedGraph) -> Cover:
    """Place memberships on a graph, which must have all their nodes."""
    if (members := nodes_on_graph(listed, graph)) is None:
        return as_cover(listed, graph.nodes, None)
    return as_cover(listed, graph.nodes, require_nodes(graph.nodes, members, "the communities"))


def nodes_on_graph(listed: Memberships, graph: IndexedGraph) -> Values | None:
    """Return the node of each membership; None if they follow the graph's own order."""
    nodes = graph.nodes
    nodes.refuse_nulls()
    if listed.ids is Ids.NODES:
        return listed.members
    if listed.ids is Ids.VERTICES:
        named = _with_vertices_named(listed, nodes.nodes, subset_only=True)
        if named.ids is Ids.VERTICES and not nodes.is_range and len(listed.members):
            raise InvalidCommunities(
                "The result knows its nodes only by index, and the graph's nodes are not 0..n-1 "
                "in that order.",
                f"{BY_ORDER_OR_NUMBER} The labels are its .membership or .getVector(); for a "
                "cover, pass cq.from_memberships(labels, nodes=G).",
            )
        return named.members
    size = len(listed.members)
    if size != nodes.size:
        cause = f"there are {counted(size, 'label')} for {counted(nodes.size, 'node')}"
    elif nodes.is_range:
        return None
    elif not graph.has_positions:
        cause = "the graph's nodes are not 0..n-1 in that order"
    elif listed.ids is Ids.DEFAULT_INDEX and nodes.locate(np.arange(size)).min() >= 0:
        cause = "its index also names the graph's nodes, in another order"
    else:
        return None
    what = "a flat list" if listed.ids is Ids.POSITIONS else "a Series with a default index"
    raise InvalidCommunities(
        f"The labels in {what} go by position, but {cause}.",
        f"{BY_ORDER_OR_NUMBER} One community is passed as [community].",
    )


def require_nodes(index: NodeIndex, nodes: Values, role: str, holder: str = "The graph") -> Ints:
    """Locate nodes, and refuse any that the index lacks."""
    positions = index.locate(nodes)
    if positions.size and positions.item(positions.argmin()) < 0:
        hint = id_hint(nodes, index.nodes, partial=True)
        cause = lacking(foreign_nodes(nodes, positions), role, holder)
        if index.is_range and positions.max() < 0 and as_integers(nodes) is None:
            hint = hint or NAME_THE_ROWS
        raise InvalidCommunities(cause, hint or "Remove them, or add them to the graph.")
    return positions


def foreign_nodes(nodes: Values, positions: Ints) -> list[Hashable]:
    """Return, once each, the nodes that were not located."""
    foreign = list(dict.fromkeys(compress(as_list(nodes), positions < 0)))
    NodeIndex(list(filter(is_null, foreign))).refuse_nulls()
    return foreign


def lacking(foreign: Sequence[Hashable], role: str, holder: str = "The graph") -> str:
    """Say that the graph lacks some nodes."""
    shown = examples(foreign, len(foreign))
    return f"{holder} lacks {counted(len(foreign), 'node')} of {role}: {shown}."


def as_cover(listed: Memberships, nodes: NodeIndex, member: Ints | None) -> Cover:
    """Build the cover, given each membership's position among the nodes; None means 0..n-1."""
    community, shares = listed.community, listed.shares
    names = Names(listed.names, community if listed.labelled else None)
    if not listed.has_nulls and shares is None:
        return Cover(nodes, member, community, names)
    member = np.arange(nodes.size) if member is None else member
    held = community >= 0 if shares is None else shares > 0
    cover = Cover(nodes, member[held], community[held], names)
    if shares is None:
        cover.unlabelled = member[~held]
        return cover
    totals = sums(member, shares, nodes.size)
    if (bad := np.flatnonzero((totals > 0) & (abs(totals - 1) > SHARE_TOLERANCE))).size:
        raise InvalidCommunities(
            f"The shares of {nodes.describe(bad)} do not add up to 1; the first adds up to "
            f"{totals[bad[0]]:.7g}.",
            "Divide each node's shares by their sum.",
        )
    cover.shares = shares[held][np.lexsort((community[held], member[held]))]
    return cover


def aligned(sides: Sequence[Memberships]) -> list[Cover]:
    """Place several sets of memberships on the union of their nodes."""
    if any(side.vertex_names is not None for side in sides):
        sides = _named_by_each_other(sides)
    given = [side for side in sides if len(side.members)]
    if not given:
        raise UndefinedScore("There are no nodes, so there is nothing to compare.")
    if any(side.ids is Ids.POSITIONS for side in given):
        _check_positions(given)
    first = sides[0]
    once_each = first.labelled or isinstance(first.members, range)
    if once_each and all(_same(first.members, side.members) for side in sides[1:]):
        nodes = NodeIndex(first.members)
        positions: Sequence[Ints | None] = [None] * len(sides)
    else:
        lists = [side.members for side in sides]
        nodes, positions = _by_pandas(lists) or NodeIndex.spanning(lists)
    nodes.refuse_nulls()
    return [as_cover(side, nodes, member) for side, member in zip(sides, positions, strict=True)]


def _check_positions(sides: Sequence[Memberships]) -> None:
    """Flat labels compare only with what has positions too, and as many."""
    if any(side.ids in (Ids.NODES, Ids.DEFAULT_INDEX) for side in sides):
        raise InvalidCommunities(
            "Flat labels have only positions, while the other side names its nodes, so their "
            "order would be a guess.",
            "Name the nodes with dict(zip(G, labels)), where G lists them in the labels' order; "
            "pass an igraph result whole; or pass both sides as flat labels.",
        )
    sizes = {len(side.members) for side in sides if isinstance(side.members, range)}
    if len(sizes) > 1:
        raise InvalidCommunities(
            f"Flat labels are compared by position, but their lengths differ: {min(sizes):,} and "
            f"{max(sizes):,}.",
            "Name the nodes with dict(zip(nodes, labels)).",
        )


def _named_by_each_other(sides: Sequence[Memberships]) -> list[Memberships]:
    """Settle, for igraph's results with vertex names, whether those or the indices are meant."""
    settled = [side for side in sides if side.vertex_names is None and len(side.members)]
    if settled and all(side.ids is not Ids.POSITIONS for side in settled):
        known = NodeIndex.spanning([side.members for side in settled])[0].nodes
        return [_with_vertices_named(side, known, subset_only=False) for side in sides]
    return [_with_vertices_named(side, [], subset_only=False) for side in sides]


def _with_vertices_named(listed: Memberships, nodes: Values, *, subset_only: bool) -> Memberships:
    """Take whichever of the vertices' names and their indices are these nodes; else the names."""
    if (names := listed.vertex_names) is None:
        return listed
    known, by_name, by_index = set(as_list(nodes)), set(names), set(range(len(names)))

    def is_nested(ids: set[Any]) -> bool:
        return ids <= known or (not subset_only and bool(known) and known <= ids)

    names_fit, indices_fit = is_nested(by_name), is_nested(by_index)
    if not (names_fit or indices_fit):
        names_fit, indices_fit = bool(by_name & known), bool(by_index & known)
    if names_fit and indices_fit and not NodeIndex(names).is_range:
        raise InvalidCommunities(
            "Both the names and the indices of this igraph result's vertices could be the nodes.",
            "If the nodes are the names, as on a Network of its graph, pass "
            "[x.graph.vs[c]['name'] for c in x]. If they are the indices, pass list(x).",
        )
    if indices_fit and not names_fit:
        return replace(listed, ids=Ids.NODES, vertex_names=None)
    if len(by_name) < len(names):
        raise InvalidCommunities(
            "Some vertices of this igraph result share a name.",
            "Rename them, or pass its .membership.",
        )
    vertices = as_integers(listed.members)
    assert vertices is not None
    return replace(listed, members=take(names, vertices), ids=Ids.NODES, vertex_names=None)


def _same(a: Any, b: Any) -> bool:
    if a is b or (isinstance(a, range) and isinstance(b, range)):
        return a is b or a == b
    if isinstance(a, np.ndarray) and isinstance(b, np.ndarray):
        return np.array_equal(a, b)
    if is_a(a, "pandas.Index") and is_a(b, "pandas.Index"):
        return bool(a.equals(b))
    try:
        return len(a) == len(b) and list(as_list(a)) == list(as_list(b))
    except (TypeError, ValueError):  # members that are no nodes get their own message later
        return False


def _by_pandas(lists: Sequence[Any]) -> tuple[NodeIndex, list[Ints]] | None:
    """Index the union of pandas indexes without making a Python object of each node."""
    if not all(is_a(nodes, "pandas.Index") for nodes in lists):
        return None
    positions, distinct = lists[0].append(list(lists[1:])).factorize()
    ends = np.cumsum([len(nodes) for nodes in lists[:-1]])
    return NodeIndex(distinct), np.split(positions.astype(np.int64, copy=False), ends)
