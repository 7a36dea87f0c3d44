"""Put the nodes of an LFR graph into communities that can hold their inner edges."""

from __future__ import annotations

import numpy as np

from ..model.arrays import Ints, Mask, Numbers, histogram, inverse, run_starts, upper_bound
from .lfr_settings import Settings

EXCHANGE_ROUNDS = 60
PARITY_ROUNDS = 20


class Planting:
    """Who belongs where, and with how many edges.

    `node`, `community` and `inner` have an entry for each membership, in the order of the nodes.
    `degree` and `outer` have one for each node.
    """

    def __init__(self, settings: Settings, rng: np.random.Generator) -> None:
        """Draw the degrees, and split each into its outer part and its inner parts."""
        self.settings, self.rng = settings, rng
        n, rising = settings.n, settings.draw_degrees(rng)
        # Rounding the running total rounds each node at random, and the sum only once.
        total = np.floor(settings.mu * rising.cumsum() + rng.random()).astype(np.int64)
        order = rng.permutation(n)
        self.degree, self.outer = rising[order], np.diff(total, prepend=0)[order]

        counts = np.ones(n, np.int64)
        counts[rng.choice(n, settings.overlapping_nodes, replace=False)] = settings.memberships
        room = counts * (settings.largest_community - 1)
        np.maximum(self.outer, self.degree - room, out=self.outer)
        self.node = np.arange(n).repeat(counts)
        turn = np.arange(self.node.size) - (counts.cumsum() - counts)[self.node]
        self.inner: Ints = ((self.degree - self.outer)[self.node] + turn) // counts[self.node]
        self.community = np.zeros_like(self.node)

    def place(self, sizes: Ints) -> bool:
        """Give each membership a community larger than its inner degree, if there is room.

        The sizes fall. The highest inner degrees choose first, among all free places that fit.
        """
        values, counts = (column[::-1] for column in histogram(self.inner, upper_bound(self.inner)))
        fitting = (-sizes).searchsorted(-values)
        if (counts.cumsum() > np.append(0, sizes.cumsum())[fitting]).any():
            return False
        free, chosen = sizes.copy(), []
        for count, stop in zip(counts, fitting, strict=True):
            taken = self.rng.multivariate_hypergeometric(free[:stop], count)
            free[:stop] -= taken
            chosen.append(self.rng.permutation(np.arange(stop).repeat(taken)))
        self.community[np.argsort(-self.inner, kind="stable")] = np.concatenate(chosen)
        return True

    def settle(self, sizes: Ints) -> bool:
        """Exchange members until each community can be wired. False if a node is in one twice."""
        for _ in range(EXCHANGE_ROUNDS):
            # By community, and in each by falling inner degree.
            order = np.argsort(self.community * sizes[0] - self.inner, kind="stable")
            ends = sizes.cumsum()
            uneven = ~is_graphical(self.inner[order], sizes)
            extremes = order[np.append((ends - sizes)[uneven], ends[uneven] - 1)]
            movers = np.concatenate([self._repeated(), extremes, self._too_outward()])
            if not movers.size:
                break
            self._exchange(movers, order, sizes)
        self._make_even(sizes)
        return not self._repeated().size

    def number_by_community(self) -> None:
        """Renumber the nodes so that a community's lie together in memory, for quicker wiring."""
        old = self.community[run_starts(self.node)].argsort(kind="stable")
        self.degree, self.outer = self.degree[old], self.outer[old]
        node = inverse(old)[self.node]
        order = node.argsort(kind="stable")
        self.node, self.community, self.inner = (
            node[order],
            self.community[order],
            self.inner[order],
        )

    def _repeated(self) -> Ints:
        """Find the memberships that put a node into a community for the second time."""
        codes = self.node * self.node.size + self.community
        order = codes.argsort(kind="stable")
        return order[~run_starts(codes[order])]

    def _too_outward(self) -> Ints:
        """Pick a member with many outer edges, if its community has more than all the others."""
        outer = self.outer[self.node]
        totals = np.bincount(self.community, outer)
        if 2 * totals.max() <= totals.sum() + 1:
            return np.empty(0, np.int64)
        members = np.flatnonzero(self.community == totals.argmax())
        pair = self.rng.choice(members, 2)
        return pair[outer[pair].argmax(keepdims=True)]

    def _exchange(self, movers: Ints, order: Ints, sizes: Ints) -> None:
        """Let each mover change places with a random member of a community that it fits into."""
        fitting = sizes.cumsum()[(-sizes).searchsorted(-self.inner[movers]) - 1]
        others = order[self.rng.integers(fitting)]
        here, there = self.community[movers], self.community[others]
        held = np.sort(self.node * sizes.size + self.community)
        fits = self.inner[others] < sizes[here]
        for member, target in ((movers, there), (others, here)):
            codes = self.node[member] * sizes.size + target
            fits &= held.take(held.searchsorted(codes), mode="clip") != codes
        pairs = np.column_stack([movers, others])[fits]
        pairs = pairs[without_clashes(pairs, np.empty_like(order))]
        self.community[pairs] = self.community[pairs[:, ::-1]]

    def _make_even(self, sizes: Ints) -> None:
        """Change one inner degree by one in each community whose inner degrees have an odd sum.

        The member's outer degree makes up for it, or else its degree changes. Half go up and half
        go down, so that mu and the mean degree stay.
        """
        settings, drift = self.settings, 0
        for _ in range(PARITY_ROUNDS):
            odd = np.bincount(self.community, self.inner) % 2 == 1
            if not odd.any():
                return
            first = self.rng.integers(2) if drift == 0 else drift < 0
            members = self.rng.permutation(np.flatnonzero(odd[self.community]))
            node, community = self.node[members], self.community[members]
            step = ((odd.cumsum() + first + 1) % 2 * 2 - 1)[community]
            inner, outer = self.inner[members] + step, self.outer[node] - step
            degree = self.degree[node]
            trades = (outer >= 0) & (settings.mu > 0)
            resizes = (settings.min_degree <= degree + step) & (
                degree + step <= settings.max_degree
            )
            able = np.flatnonzero((inner >= 0) & (inner < sizes[community]) & (trades | resizes))
            # The best is a member whose rounding merely goes the other way, with many edges.
            misfit = abs(outer - settings.mu * degree).astype(np.int64)
            able = able[np.lexsort([key[able] for key in (-degree, misfit, ~trades, community)])]
            best = able[run_starts(community[able])]
            best = best[np.unique(node[best], return_index=True)[1]]
            self.inner[members[best]] += step[best]
            self.outer[node[best]] -= (step * trades)[best]
            self.degree[node[best]] += (step * ~trades)[best]
            drift += int(step[best].sum())


def is_graphical(degrees: Ints, sizes: Ints) -> Mask:
    """Test Erdős and Gallai's inequalities in each community, whose degrees come in falling order.

    For each k, the k highest degrees must find their ends among themselves and among the rest.
    """
    starts = sizes.cumsum() - sizes
    community, start = np.arange(sizes.size).repeat(sizes), starts.repeat(sizes)
    k = np.arange(degrees.size) - start + 1
    before = np.append(0, degrees.cumsum())
    # Of the rest, those before `split` have k edges or more, and can take only k.
    span = sizes.max() + 1
    split = (community * span - degrees).searchsorted(community * span - k, "right")
    split = np.maximum(split, start + k)
    rest = k * (split - start - k) + before[start + sizes[community]] - before[split]
    holds = before[start + k] - before[start] <= k * (k - 1) + rest
    graphical: Mask = np.logical_and.reduceat(holds, starts)
    return graphical


def without_clashes(moves: Numbers, scratch: Numbers) -> Mask:
    """Choose rows that have no entry in common. `scratch` has a slot for each possible entry."""
    rows = np.arange(len(moves))[:, None]
    scratch[moves] = rows
    chosen: Mask = (scratch[moves] == rows).all(axis=1)
    return chosen
