"""Pair the stubs of an LFR graph into edges, with no loop and no edge twice."""

from __future__ import annotations

import numpy as np

from ..model.arrays import CHUNK, Mask, Numbers, expand_ranges, run_starts
from .lfr_planting import Planting, without_clashes

PATIENCE = 40  # rounds in which a tenth of the free stubs must pair, or else all are given up
TRIES_A_ROUND = 1024  # when few stubs are free, each tries several partners
MOST_TRIES = 32
LOW_HALF = 2**32 - 1  # of an int64 that holds two numbers


class Wiring:
    """The stubs, or ends of edges, in the order of their nodes.

    A stub pairs within its pool: its community, or the one pool of all outer stubs.
    A free stub is its own `mate`.
    """

    def __init__(self, planting: Planting, rng: np.random.Generator) -> None:
        from scipy.sparse import csr_array

        self.rng, self.degree, self.community = rng, planting.degree, planting.community
        n = self.degree.size
        self.outer_pool = int(self.community.max()) + 1
        order = np.append(planting.node, np.arange(n)).argsort(kind="stable")
        pools = np.append(self.community, np.full(n, self.outer_pool)).astype(np.int32)
        self.pool = pools[order].repeat(np.append(planting.inner, planting.outer)[order])
        self.node = np.arange(n, dtype=np.int32).repeat(self.degree)
        self.mate = np.arange(self.node.size, dtype=np.int32)
        self.by_pool = self._shuffled_in_pools(self.mate)
        self.pool_starts = np.append(0, np.bincount(self.pool).cumsum())
        self.scratch = np.empty_like(self.mate)

        self.first_membership = planting.node.searchsorted(np.arange(n + 1))
        ones = np.ones(self.community.size, bool)
        self.belongs = csr_array((ones, self.community, self.first_membership))
        # A stub's column is the node at its other end, so SciPy can look edges up as they change.
        first_stub = np.append(0, self.degree.cumsum()).astype(np.int32)
        ones = np.ones(self.node.size, bool)
        self.adjacent = csr_array((ones, self.node.copy(), first_stub), (n, n))

    def pair(self, min_degree: int) -> tuple[Numbers, Numbers, int]:
        """Return the two ends of each edge, and the number of outer edges.

        Free stubs pair at random. One that stays free takes the end of another edge of its pool,
        whose other end becomes free in turn. That keeps every degree.
        """
        self._join_neighbours(self.by_pool)
        stubs = np.arange(self.mate.size, dtype=np.int32)
        free = stubs[self.mate == stubs]
        mark, idle = free.size, 0
        while free.size and idle < 2 * PATIENCE:
            self._join_neighbours(self._shuffled_in_pools(free))
            movers = free = free[self.mate[free] == free]
            mark, idle = (free.size, 0) if free.size <= 0.9 * mark else (mark, idle + 1)
            if idle > PATIENCE:  # leave the stubs that are given up on nodes that can spare them
                _, which, lost = np.unique(self.node[free], return_inverse=True, return_counts=True)
                movers = free[self.degree[self.node[free]] - lost[which] < min_degree]
            if not movers.size:
                break
            free = np.append(free, self._take_over(movers))
            free = free[self.mate[free] == free]
        ends = stubs[stubs < self.mate]
        outer = np.count_nonzero(self.pool[ends] == self.outer_pool)
        return self.node[ends], self.node[self.mate[ends]], int(outer)

    def _shuffled_in_pools(self, stubs: Numbers) -> Numbers:
        keys = self.pool[stubs].astype(np.int64) << 32 | stubs
        keys.sort()
        # Whole pools at a time, in pieces that stay in cache.
        cuts = np.unique(keys.searchsorted(keys[CHUNK::CHUNK] & ~LOW_HALF))
        for piece in np.split(keys, cuts):
            mixed = self.rng.permutation(piece)
            piece[:] = mixed[np.sort(mixed & ~LOW_HALF | np.arange(mixed.size)) & LOW_HALF]
        return (keys & LOW_HALF).astype(np.int32)

    def _join_neighbours(self, free: Numbers) -> None:
        """Join the first stub with the second, the third with the fourth, and so on."""
        for start in range(0, free.size, 2 * CHUNK):
            piece = free[start : start + 2 * CHUNK]
            first, second = piece[:-1:2], piece[1::2]
            allowed = (self.pool[first] == self.pool[second]) & self._may_join(first, second)
            first, second = first[allowed], second[allowed]
            once = self._distinct_edges(first, second)
            self._join(first[once], second[once])

    def _take_over(self, free: Numbers) -> Numbers:
        """Join each free stub with a random one of its pool. Return the mates that those left."""
        free = free.repeat(min(max(TRIES_A_ROUND // free.size, 1), MOST_TRIES))
        pool = self.pool[free]
        taken = self.by_pool[self.rng.integers(self.pool_starts[pool], self.pool_starts[pool + 1])]
        moves = np.column_stack([free, taken, self.mate[taken]])[self._may_join(free, taken)]
        moves = moves[without_clashes(moves, self.scratch)]
        free, taken, left = moves[self._distinct_edges(moves[:, 0], moves[:, 1])].T
        self.mate[left], self.adjacent.indices[left] = left, self.node[left]
        self._join(free, taken)
        return np.asarray(left)

    def _may_join(self, first: Numbers, second: Numbers) -> Mask:
        """Rule out loops, edges that exist, and outer edges within a community."""
        u, v = self.node[first], self.node[second]
        if not u.size:
            return np.ones(0, bool)
        row = np.where(self.degree[u] < self.degree[v], u, v)  # the shorter one to search
        allowed: Mask = (u != v) & ~self.adjacent[row, u + v - row].ravel()
        outer = np.flatnonzero(allowed & (self.pool[first] == self.outer_pool))
        if outer.size:
            start, stop = self.first_membership[u[outer]], self.first_membership[u[outer] + 1]
            which, membership = expand_ranges(start, stop - start)
            shared = self.belongs[v[outer[which]], self.community[membership]].ravel()
            allowed[outer[which[shared]]] = False
        return allowed

    def _distinct_edges(self, first: Numbers, second: Numbers) -> Numbers:
        """Choose one of the pairs of stubs that would join the same two nodes."""
        u, v = self.node[first], self.node[second]
        codes = np.minimum(u, v).astype(np.int64) << 32 | np.maximum(u, v)
        order = codes.argsort(kind="stable")  # so that a seed gives one graph on any processor
        return order[run_starts(codes[order])]

    def _join(self, first: Numbers, second: Numbers) -> None:
        for stubs, mates in ((first, second), (second, first)):
            self.mate[stubs], self.adjacent.indices[stubs] = mates, self.node[mates]
