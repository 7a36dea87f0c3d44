"""`Overlap`: how the communities of two covers intersect."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..inputs.communities import Communities, read_memberships
from ..inputs.placement import aligned
from ..model.arrays import (
    Floats,
    Ints,
    Numbers,
    batches,
    cross_table,
    expand_ranges,
    histogram,
    inverse,
    largest,
    sums,
)
from ..model.cover import Cover
from ..model.errors import UndefinedScore, brief
from .scope import Nodes, Scope

PIECE = 1 << 18  # cells
MOST_CELLS = 5 * 10**7  # held at once
MOST_STEPS = 10**10
STEPS_PER_CELL = 10  # measured, against one node in one pair of communities


class PairCounts(NamedTuple):
    """How two partitions treat the pairs of nodes."""

    a11: int
    """Pairs together in both."""
    a10: int
    """Pairs together in the reference only."""
    a01: int
    """Pairs together in the candidate only."""
    a00: int
    """Pairs together in neither."""


class Piece(NamedTuple):
    """Cells of the table that are not 0."""

    rows: Ints
    columns: Ints
    counts: Ints


class Overlap:
    """The sparse table of intersection sizes, with a row for each reference community.

    Its cells that are not 0 are `counts`, at `rows` and `columns`, in row-major order.
    """

    def __init__(self, reference: Cover, candidate: Cover) -> None:
        self.reference, self.candidate = reference, candidate
        self.n = reference.nodes.size

    @classmethod
    def of_partitions(cls, reference: Communities, candidate: Communities, missing: str) -> Overlap:
        """Read the arguments of a comparison of partitions."""
        scope = Scope.read(missing)
        return cls(*scope.between_equals(*read_sides(reference, candidate), disjoint=True))

    @classmethod
    def of_itself(cls, communities: Communities, missing: str) -> Overlap:
        """Read one partition, as both sides."""
        (cover,) = aligned([read_memberships(communities)])
        return cls(*Scope.read(missing).between_equals(cover, cover, disjoint=True))

    @classmethod
    def of_covers(cls, reference: Communities, candidate: Communities, nodes: Nodes) -> Overlap:
        """Read the arguments of a comparison of covers."""
        scope = Scope.read(nodes=nodes)
        return cls(*scope.between_equals(*read_sides(reference, candidate), disjoint=False))

    def in_given_order(self) -> Overlap:
        """Return the table with labels numbered as they first appeared, for display."""
        return Overlap(self.reference.in_given_order(), self.candidate.in_given_order())

    @cached_property
    def _dense(self) -> Numbers | None:
        """The whole table of two partitions, if it is no larger than they are."""
        X, Y = self.reference, self.candidate
        if X.is_partition and Y.is_partition and X.count * Y.count <= 2 * self.n:
            return cross_table(X.community, Y.community, X.count, Y.count)
        return None

    @cached_property
    def _cells(self) -> tuple[Ints, Ints]:
        """Each cell's row * width + column, and its count."""
        X, Y = self.reference, self.candidate
        if self._dense is not None:
            codes = (self._dense.ravel() != 0).nonzero()[0]
            return codes, self._dense.take(codes).astype(np.int64)
        if X.is_partition and Y.is_partition:
            codes = X.community * Y.count
            codes += Y.community
        elif self._steps <= 2 * (X.community.size + Y.community.size):
            which, theirs = expand_ranges(Y.first.take(X.member), Y.multiplicity.take(X.member))
            codes = X.community.take(which) * Y.count + Y.community.take(theirs)
        else:
            # With heavy overlap, only a sparse product keeps memory to the size of the result.
            self._require_within(self._row_cells.sum(), MOST_CELLS, "pairs of communities")
            table = (X.matrix().T.tocsr() @ Y.matrix()).sorted_indices().tocoo()
            return table.row.astype(np.int64) * Y.count + table.col, table.data
        return histogram(codes, X.count * Y.count)

    @property
    def counts(self) -> Ints:
        """n_ij: how many nodes the two communities share."""
        return self._cells[1]

    @cached_property
    def rows(self) -> Ints:
        """The reference community of each cell."""
        return (self._cells[0] // self.candidate.count).astype(np.int64, copy=False)

    @cached_property
    def columns(self) -> Ints:
        """The candidate community of each cell."""
        columns: Ints = self._cells[0] - self.rows * self.candidate.count
        return columns

    @property
    def whole(self) -> Piece:
        """All the cells at once."""
        return Piece(self.rows, self.columns, self.counts)

    def pieces(self) -> Iterator[tuple[slice, Piece]]:
        """Yield the table a few rows at a time. A hub can make it far larger than the covers."""
        X, Y = self.reference, self.candidate
        room = max(PIECE, 2 * (X.community.size + Y.community.size))
        if not (X.overlaps and Y.overlaps) or self._steps <= room or self._row_cells.sum() <= room:
            yield slice(0, X.count), self.whole
            return
        steps = self._steps + STEPS_PER_CELL * self._row_cells.sum()
        self._require_within(steps, MOST_STEPS, "steps")
        members, communities = X.matrix().T.tocsr(), Y.matrix()
        for part in batches(self._row_cells, PIECE + Y.count):
            table = members[part] @ communities
            rows = np.arange(part.start, part.stop).repeat(np.diff(table.indptr))
            yield part, Piece(rows, table.indices.astype(np.int64, copy=False), table.data)

    @cached_property
    def _steps(self) -> int:
        """The sum over the nodes of the pairs of communities that each is in."""
        return int(self.reference.multiplicity @ self.candidate.multiplicity)

    @cached_property
    def _row_cells(self) -> Ints:
        """The most cells that each row can have."""
        X, Y = self.reference, self.candidate
        met = sums(X.community, Y.multiplicity.take(X.member), X.count)
        return np.minimum(met.astype(np.int64), Y.count)

    def require_whole(self) -> None:
        """Refuse covers whose nodes lie in too many pairs of communities to list."""
        self._require_within(self._steps, MOST_CELLS, "pairs of memberships")

    def _require_within(self, work: Any, limit: int, unit: str) -> None:
        if work > limit:
            hub = (self.reference.multiplicity * self.candidate.multiplicity).argmax(keepdims=True)
            raise UndefinedScore(
                f"This would take about {work:.0e} {unit}, past the limit of {limit:.0e}: nodes "
                f"such as {brief(self.reference.nodes.at(hub)[0])} are in too many communities.",
                "Leave such hubs out.",
            )

    def f1(self, rows: Ints, columns: Ints, counts: Ints) -> Floats:
        """Return the F1 of some cells: 2 n_ij / (a_i + b_j)."""
        f1: Floats = 2 * counts / (self.row_sizes.take(rows) + self.column_sizes.take(columns))
        return f1

    def agreement(self, rows: Ints, columns: Ints) -> Floats:
        """Return n_ij / max(a_i, b_j) for pairs of communities that intersect."""
        codes = rows * self.candidate.count + columns
        if self._dense is None:
            counts = self.counts.take(self._cells[0].searchsorted(codes))
        else:
            counts = self._dense.take(codes)
        larger = np.maximum(self.row_sizes.take(rows), self.column_sizes.take(columns))
        agreement: Floats = counts / larger
        return agreement

    def table(self) -> Any:
        """Return the table as a SciPy sparse array."""
        from scipy.sparse import csr_array

        shape = self.reference.count, self.candidate.count
        return csr_array((self.counts, (self.rows, self.columns)), shape)

    @cached_property
    def row_sizes(self) -> Ints:
        """a_i: the size of each reference community."""
        return self.reference.sizes if self._dense is None else self._margin(self._dense, 1)

    @cached_property
    def column_sizes(self) -> Ints:
        """b_j: the size of each candidate community."""
        return self.candidate.sizes if self._dense is None else self._margin(self._dense, 0)

    @staticmethod
    def _margin(table: Numbers, axis: int) -> Ints:
        sizes: Ints = np.add.reduce(table, axis, table.dtype).astype(np.int64)
        return sizes

    @cached_property
    def identical(self) -> bool:
        """Whether both sides hold the same communities, each as many times."""
        height, width = np.count_nonzero(self.row_sizes), np.count_nonzero(self.column_sizes)
        if height != width:
            return False
        X, Y = self.reference, self.candidate
        if X.is_partition and Y.is_partition:
            return bool(self.counts.size == height)
        if not np.array_equal(X.multiplicity, Y.multiplicity):
            return False
        return np.array_equal(_by_content(X), _by_content(Y))

    @property
    def trivial(self) -> bool:
        """Whether a side is one community or all singletons, which no shuffle can change."""
        sides = self.row_sizes, self.column_sizes
        return any(np.count_nonzero(sizes) in (1, self.n) for sizes in sides)

    def ratio(self, top: float, bottom: float) -> float:
        """Divide for a similarity: 0/0 is 1 for equal inputs, and 0 for any others."""
        return top / bottom if bottom else float(self.identical)

    @cached_property
    def pair_counts(self) -> PairCounts:
        """The four pair counts of two partitions, as Python integers, which cannot overflow."""
        both, reference, candidate = (
            (int(sizes.dot(sizes)) - self.n) // 2
            for sizes in (self.counts, self.row_sizes, self.column_sizes)
        )
        neither = self.n * (self.n - 1) // 2 - reference - candidate + both
        return PairCounts(both, reference - both, candidate - both, neither)

    @cached_property
    def entropies(self) -> tuple[float, float, float]:
        """H(X), H(Y) and H(X, Y) of two partitions, in nats."""
        return (
            entropy_of_sizes(self.row_sizes, self.n),
            entropy_of_sizes(self.column_sizes, self.n),
            entropy_of_sizes(self.counts, self.n),
        )

    @property
    def independent(self) -> bool:
        """Whether every cell is exactly what its row and column predict."""
        a, b = self.row_sizes, self.column_sizes
        return bool(
            self.counts.size == np.count_nonzero(a) * np.count_nonzero(b)
            and (self.counts * self.n == a[self.rows] * b[self.columns]).all()
        )


def read_sides(reference: Communities, candidate: Communities) -> tuple[Cover, Cover]:
    """Read two inputs and line them up on the union of their nodes."""
    X, Y = aligned([read_memberships(reference), read_memberships(candidate)])
    return X, Y


def _by_content(cover: Cover) -> Ints:
    """Return the memberships in a form that the order of the communities does not change."""
    # A hash only puts the communities in order; the caller then compares them in full.
    tokens = np.random.default_rng(0).integers(2**63, size=cover.nodes.size)
    hashes = np.zeros(cover.count, np.int64)
    np.add.at(hashes, cover.community, tokens.take(cover.member))
    ranks = inverse(np.lexsort((hashes, cover.sizes == 0)))
    return np.sort(ranks.take(cover.community) * cover.nodes.size + cover.member)


def distinct_sizes(sizes: Ints) -> tuple[Ints, Ints]:
    """Return each size other than 0 once, and how often it occurs. There are under sqrt(2n)."""
    values, times = histogram(sizes, largest(sizes) + 1)
    skip = int(values[0] == 0)
    return values[skip:].astype(np.int64, copy=False), times[skip:]


def entropy_of_sizes(sizes: Ints, n: int) -> float:
    """Return -sum(p ln p). Summed by distinct size, it does not depend on the order."""
    values, times = distinct_sizes(sizes)
    return float((values * times).dot(np.log1p((n - values) / values))) / n
