"""`Cover`: communities as arrays over a fixed set of nodes."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any, Literal, TypeAlias

import numpy as np

from ..inputs.communities import SHARE_TOLERANCE, Memberships, is_collection
from .arrays import Floats, Ints, Mask, sorted_distinct, sums, upper_bound
from .conversion import Values, as_list
from .errors import MAX_EXAMPLES, InvalidCommunities, UndefinedScore, brief, check_choice
from .nodes import NodeIndex

Missing: TypeAlias = Literal["raise", "singletons", "ignore"]
MISSING = ("raise", "singletons", "ignore")


class Cover:
    """The memberships, sorted by node: node `member[i]` is in community `community[i]`.

    A partition has one for every node, so its `community` is simply each node's label.
    Communities may be empty.
    """

    def __init__(
        self,
        nodes: NodeIndex,
        member: Ints | None,
        community: Ints,
        names: Values,
        count: int | None = None,
    ) -> None:
        """Take memberships in any order, repeats allowed; no `member` means 0..n-1."""
        self.nodes, self.names = nodes, names
        self.count = len(names) if count is None else count
        self.community = community
        self.is_partition, self.overlaps = True, False
        if member is None:
            return
        if member.size == nodes.size:
            self.community = np.empty(nodes.size, np.int64)
            self.community.fill(-1)
            self.community[member] = community
            if upper_bound(self.community) <= self.count:
                return
        codes = sorted_distinct(member * self.count + community)
        self.member, self.community = np.divmod(codes, max(self.count, 1))
        self.overlaps = int(np.count_nonzero(self.multiplicity)) < codes.size
        self.is_partition = not self.overlaps and codes.size == nodes.size

    @classmethod
    def on_graph(cls, listed: Memberships, nodes: NodeIndex) -> Cover:
        """Place memberships on a graph's nodes."""
        if listed.members is not None and not listed.default_index:
            member = nodes.require(listed.members, "the communities")
            return cls(nodes, member, listed.community, listed.names)
        if not nodes.is_range or listed.community.size != nodes.size:
            what = "a Series with a default index" if listed.default_index else "a flat list"
            cause = (
                f"there are {listed.community.size:,} labels for {nodes.size:,} nodes"
                if listed.community.size != nodes.size
                else "the graph's nodes are not 0..n-1 in that order"
            )
            raise InvalidCommunities(
                f"The labels in {what} go by position, but {cause}. Say which node has which: "
                "dict(zip(G, labels)) if they follow the graph's order, dict(enumerate(labels)) "
                "if node i has label i. One community is passed as [community]."
            )
        return cls(nodes, None, listed.community, listed.names)

    @classmethod
    def fuzzy(cls, listed: Memberships, shares: Floats, nodes: NodeIndex) -> tuple[Cover, Floats]:
        """Place fuzzy memberships on a graph's nodes, and put their shares in the same order."""
        assert listed.members is not None
        held = shares > 0
        member = nodes.require(listed.members, "the communities")[held]
        community, shares = listed.community[held], shares[held]
        totals = sums(member, shares, nodes.size)
        if (bad := np.flatnonzero((totals > 0) & (abs(totals - 1) > SHARE_TOLERANCE))).size:
            raise InvalidCommunities(
                f"The shares of {nodes.describe(bad)} do not add up to 1; the first adds up to "
                f"{totals[bad[0]]:.7g}. Divide each node's shares by their sum."
            )
        return cls(nodes, member, community, listed.names), shares[np.lexsort((community, member))]

    @classmethod
    def aligned(cls, sides: Sequence[Memberships]) -> list[Cover]:
        """Place several sets of memberships on the union of their nodes."""
        lists = [side.members for side in sides if side.members is not None]
        sizes = sorted({side.community.size for side in sides})
        if not sizes[-1]:
            raise UndefinedScore("There are no nodes, so there is nothing to compare.")
        if not lists and len(sizes) > 1:
            raise InvalidCommunities(
                f"Flat labels are compared by position, but their lengths differ: {sizes[0]:,} "
                f"and {sizes[-1]:,}. Name the nodes with dict(zip(nodes, labels))."
            )
        if 0 < len(lists) < len(sides):
            raise InvalidCommunities(
                "Flat labels have only positions, while the other side names its nodes, so "
                "their order would be a guess. Name the nodes with dict(zip(G, labels))."
            )
        if not lists or (sides[0].one_each and all(_same(lists[0], rest) for rest in lists[1:])):
            nodes = NodeIndex(lists[0] if lists else range(sizes[0]))
            return [cls(nodes, None, side.community, side.names) for side in sides]
        nodes, members = NodeIndex.spanning(lists)
        return [
            cls(nodes, member, side.community, side.names)
            for side, member in zip(sides, members, strict=True)
        ]

    @cached_property
    def member(self) -> Ints:
        """The node of each membership."""
        return np.arange(self.nodes.size)

    @cached_property
    def multiplicity(self) -> Ints:
        """O_v: how many communities hold each node."""
        return np.bincount(self.member, None, self.nodes.size)

    @cached_property
    def first(self) -> Ints:
        """Where each node's memberships begin."""
        return self.multiplicity.cumsum() - self.multiplicity

    @cached_property
    def sizes(self) -> Ints:
        """n_c: how many nodes each community holds."""
        return np.bincount(self.community, None, self.count)

    @cached_property
    def covered(self) -> Mask:
        """Which nodes are in some community."""
        return np.ones(self.nodes.size, bool) if self.is_partition else self.multiplicity > 0

    @cached_property
    def left_out(self) -> Ints:
        """The nodes that are in no community."""
        return self.community[:0] if self.is_partition else np.flatnonzero(~self.covered)

    @cached_property
    def with_singletons(self) -> Cover:
        """This cover, plus a community for each node that it leaves out."""
        if not (extra := self.left_out.size):
            return self
        member = np.concatenate([self.member, self.left_out])
        community = np.concatenate([self.community, self.count + np.arange(extra)])
        return Cover(self.nodes, member, community, self.names, self.count + extra)

    def moved(self, nodes: NodeIndex, positions: Ints) -> Cover:
        """Move to other nodes, given each present node's position there, or -1 to drop it."""
        member = positions if self.is_partition else positions.take(self.member)
        keep = member >= 0
        return Cover(nodes, member[keep], self.community[keep], self.names, self.count)

    def completed(self, missing: str, role: str = "The communities leave") -> Cover:
        """Apply `missing=` to the nodes that are left out; "ignore" leaves them so."""
        check_choice("missing=", missing, MISSING)
        if self.is_partition or missing == "ignore" or not self.left_out.size:
            return self
        if missing == "singletons":
            return self.with_singletons
        raise InvalidCommunities(
            f"{role} out {self.nodes.describe(self.left_out)}. "
            + (
                self.type_hint()
                or 'Pass missing="singletons" to give each a community of its own, or '
                'missing="ignore" to score without them.'
            )
        )

    def require_disjoint(self, remedy: str) -> None:
        """Refuse overlap, on behalf of a measure for partitions."""
        if self.overlaps:
            shared = self.nodes.describe(np.flatnonzero(self.multiplicity > 1))
            raise InvalidCommunities(
                f"This measure needs a partition, but the communities overlap in {shared}. "
                f"For overlapping communities, use {remedy}."
            )

    def type_hint(self) -> str:
        """Explain that nodes are left out because ids differ as 7 and "7" do, if so."""
        return self.nodes.type_hint(self.nodes.at(self.left_out[:MAX_EXAMPLES]))

    def community_names(self) -> list[Hashable]:
        """Return the user's own labels, then names for the singletons that were added."""
        if isinstance(self.names, range):
            return list(range(self.count))
        added = self.nodes.at(self.member[self.community >= len(self.names)])
        return [*as_list(self.names), *(f"only {node}" for node in added)]

    def matrix(self, values: Any = None) -> Any:
        """Return the sparse nodes x communities matrix of the values, or of ones."""
        from scipy.sparse import csr_array

        values = np.ones(self.community.size, np.int64) if values is None else values
        pointers = np.append(self.first, self.community.size)
        return csr_array((values, self.community, pointers), (self.nodes.size, self.count))


def restrict(covers: Sequence[Cover], keep: Mask) -> list[Cover]:
    """Cut covers of the same nodes down to some of those nodes."""
    if keep.all():
        return list(covers)
    nodes = NodeIndex(covers[0].nodes.at(np.flatnonzero(keep)))
    positions = np.where(keep, keep.cumsum() - 1, -1)
    return [cover.moved(nodes, positions) for cover in covers]


def read_nodes(given: Iterable[Hashable], option: str) -> list[Hashable]:
    """Read an option that lists nodes, such as `nodes=`."""
    if not is_collection(given):
        raise InvalidCommunities(f"{option} takes a collection of nodes, not {brief(given)}.")
    return list(given.tolist() if isinstance(given, np.ndarray) else given)


def _same(a: Values, b: Values) -> bool:
    if isinstance(a, np.ndarray) and isinstance(b, np.ndarray):
        return np.array_equal(a, b)
    return as_list(a) == as_list(b)
