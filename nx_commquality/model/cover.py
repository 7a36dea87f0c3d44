"""`Cover`: communities as arrays over a fixed set of nodes."""

from __future__ import annotations

from collections.abc import Hashable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from .arrays import Floats, Ints, Mask, inverse, maxima, sorted_distinct, sums, upper_bound
from .conversion import Values, as_list, take
from .errors import InvalidCommunities, Option
from .nodes import NodeIndex

NO_NODES = np.empty(0, np.int64)


class Names(NamedTuple):
    """The user's names for the communities; and, if these were labels, their numbers as given."""

    values: Values
    as_given: Ints | None = None


class Cover:
    """The memberships, sorted by node: node `member[i]` is in community `community[i]`.

    A partition has one for every node, so its `community` is simply each node's label.
    Communities may be empty.
    """

    shares: Floats | None = None  # of each membership, in fuzzy communities
    unlabelled: Ints = NO_NODES  # the nodes that came with a null label

    def __init__(
        self,
        nodes: NodeIndex,
        member: Ints | None,
        community: Ints,
        names: Names,
        count: int | None = None,
    ) -> None:
        """Take memberships in any order, repeats allowed; no `member` means 0..n-1."""
        self.nodes, self.names = nodes, names
        self.count = len(names.values) if count is None else count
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
        self.member = codes // max(self.count, 1)  # quicker than np.divmod
        self.community = codes - self.member * self.count
        self.overlaps = int(np.count_nonzero(self.multiplicity)) < codes.size
        self.is_partition = not self.overlaps and codes.size == nodes.size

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
        return NO_NODES if self.is_partition else np.flatnonzero(~self.covered)

    @cached_property
    def content_ranks(self) -> Ints:
        """Each community's place in an order that follows from the members alone."""
        ranks = self.nodes.ranks if self.is_partition else self.nodes.ranks.take(self.member)
        first = -maxima(self.community, self.nodes.size - ranks, self.count)
        if self.overlaps:  # the first member may be shared
            moments = [sums(self.community, ranks**p, self.count) for p in (2, 1, 0)]
            return inverse(np.lexsort([*moments, first]))
        return inverse(first.argsort())

    @property
    def is_empty(self) -> bool:
        """Whether no node is in a community."""
        return not self.community.size

    @cached_property
    def with_singletons(self) -> Cover:
        """This cover, plus a community for each node that it leaves out."""
        extra = self.left_out.size
        member = np.concatenate([self.member, self.left_out])
        community = np.concatenate([self.community, self.count + np.arange(extra)])
        cover = Cover(self.nodes, member, community, self.names, self.count + extra)
        if self.shares is not None:
            cover.shares = np.ones(cover.community.size)
            cover.shares[cover.community < self.count] = self.shares
        return cover

    def moved(self, nodes: NodeIndex, positions: Ints) -> Cover:
        """Move to other nodes, given each present node's position there, or -1 to drop it."""
        member = positions if self.is_partition else positions.take(self.member)
        keep = member >= 0
        return Cover(nodes, member[keep], self.community[keep], self.names, self.count)

    def in_given_order(self) -> Cover:
        """Number labels as they first appeared, for display. Scores take any numbering."""
        if (given := self.names.as_given) is None:
            return self
        given, named = given[given >= 0], len(self.names.values)
        earliness = maxima(given, np.arange(given.size, 0, -1), named)
        order = np.argsort(-earliness)[: np.count_nonzero(earliness)]
        kept = np.append(order, np.arange(named, self.count))
        numbers = np.zeros(self.count, np.int64)
        numbers[kept] = np.arange(kept.size)
        member = None if self.is_partition else self.member
        names = Names(take(self.names.values, order))
        return Cover(self.nodes, member, numbers.take(self.community), names, kept.size)

    def require_disjoint(self, *alternatives: str | Option) -> None:
        """Refuse overlap, on behalf of a measure for partitions."""
        if self.overlaps:
            shared = self.nodes.describe(np.flatnonzero(self.multiplicity > 1))
            raise InvalidCommunities(
                f"This measure needs a partition, but the communities overlap in {shared}.",
                *("For overlapping communities, use ", *alternatives, "."),
            )

    def community_names(self) -> list[Hashable]:
        """Return the user's own labels, then names for the singletons that were added."""
        if isinstance(names := self.names.values, range):
            return list(range(self.count))
        added = self.nodes.at(self.member[self.community >= len(names)])
        return [*as_list(names), *(f"only {node}" for node in added)]

    def as_sets(self) -> list[set[Any]]:
        """Return each community as a set of the user's nodes."""
        members = self.nodes.at(self.member.take(self.community.argsort(kind="stable")))
        ends = self.sizes.cumsum().tolist()
        return [set(members[start:end]) for start, end in zip([0, *ends], ends, strict=False)]

    def matrix(self, values: Any = None) -> Any:
        """Return the sparse nodes x communities matrix of the values, or of ones."""
        from scipy.sparse import csr_array

        values = np.ones(self.community.size, np.int64) if values is None else values
        pointers = np.append(self.first, self.community.size)
        return csr_array((values, self.community, pointers), (self.nodes.size, self.count))
