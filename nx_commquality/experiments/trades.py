"""Shuffle the links of a graph by rounds of Curveball trades, which keep every degree.

A round pairs the nodes, and half of the pairs trade. A node that does not trade and is linked to
just one of a pair is dealt to either of the two, so that both keep their degrees. No two trades
touch the same link, so a round is two sorts. It is as likely as its reverse, so all the graphs
that rounds can reach are equally likely.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from copy import deepcopy
from typing import NamedTuple

import numpy as np

from ..model.arrays import CHUNK, Ints, Mask
from ..model.errors import UndefinedScore

MOVES_PER_LINK = 10  # on a sparse graph, that takes about 40 rounds
MOST_ROUNDS = 800
LEAST_RATE = 1 / 4000  # of the links, moved by one round
TRIAL_LINKS, LEAST_TRIAL_ROUNDS = 20_000, 4  # the trial that measures that rate
NOISE = 0.5  # in log degree: like degrees trade the most links, yet any two nodes may pair

# A link that may be traded is one integer. From the high bits to the low, it holds the pair, the
# other end, the kind of link, which of the pair has it, and a 1.
WHICH, KIND, OTHER = 1, 2, 4
INCOMING = 2  # the kind of link: 0 is mutual or undirected, and 1 outgoing


class Links(NamedTuple):
    """Each linked pair of nodes once. Only a one-way link has a direction."""

    tail: Ints
    head: Ints
    one_way: Mask


class Trades:
    """Draws links with the degrees of these. Each node has some, and trades within its `group`."""

    def __init__(self, links: Links, group: Ints) -> None:
        n = group.size
        tail, head, one_way = self._links = links
        kinds = np.append(tail[~one_way], head[~one_way]), tail[one_way], head[one_way]
        self.degrees = np.array([np.bincount(ends, minlength=n) for ends in kinds])
        """Each node's numbers of mutual, outgoing and incoming links."""
        self._group = group
        self._directed, self._node_bits = bool(one_way.any()), n.bit_length()
        trial = max(TRIAL_LINKS // max(tail.size, 1), LEAST_TRIAL_ROUNDS)
        moved = self._trade(trial, np.random.default_rng(0))[1] if n else 0
        if moved <= LEAST_RATE * trial * tail.size:
            raise UndefinedScore(
                "The graph cannot be rewired: almost no other graph has its degrees, as with a "
                "star or a complete graph. If it is dense and weighted, keep its strongest edges."
            )
        # A number that is fixed before sampling, unlike a number of successes, favours no graph.
        self.rounds = min(math.ceil(MOVES_PER_LINK * trial * tail.size / moved), MOST_ROUNDS)

    def shuffled(self, rng: np.random.Generator) -> Links:
        """Return random links."""
        links = self._trade(self.rounds, rng)[0]
        if not self._directed:
            return links
        # No trade reverses a directed triangle. Exchanging nodes of equal degrees does.
        alike = *self.degrees, self._group
        twin = np.empty(self._group.size, np.int64)
        twin[np.lexsort(alike)] = np.lexsort((rng.random(twin.size), *alike))
        return Links(twin[links.tail], twin[links.head], links.one_way)

    def _trade(self, rounds: int, rng: np.random.Generator) -> tuple[Links, int]:
        """Return the links after so many rounds, and how many moves were made."""
        tail, head, one_way = deepcopy(self._links)
        pair_shift, moved = OTHER + self._node_bits, 0
        for order, codes in self._pairings(rounds, rng):
            of_tail = codes.take(tail)
            keys = of_tail + codes.take(head)
            (at,) = (keys & 1).astype(bool).nonzero()  # just one end trades
            keys = keys.take(at)
            if self._directed:
                keys |= one_way.take(at) * (INCOMING - (of_tail.take(at) & 1)) << KIND
            keys.sort()
            moved += self._deal(keys, rng)
            trader = order.take((keys >> pair_shift << 1) | (keys >> WHICH & 1))
            other = keys >> OTHER & (1 << self._node_bits) - 1
            if self._directed:
                kind = keys >> KIND & 3
                one_way[at], inward = kind > 0, kind == INCOMING
                trader, other = np.where(inward, other, trader), np.where(inward, trader, other)
            tail[at], head[at] = trader, other
        return Links(tail, head, one_way), moved

    def _deal(self, keys: Ints, rng: np.random.Generator) -> int:
        """Shuffle, within each pair and kind, which of the two has each link. Count the moves."""
        ends = keys >> OTHER
        differs = np.ones(keys.size + 1, bool)
        np.not_equal(ends[1:], ends[:-1], out=differs[1:-1])
        (free,) = (differs[1:] & differs[:-1]).nonzero()  # a neighbour of both stays
        if self._directed:
            kinds = (keys.take(free) >> KIND & 3).astype(np.uint8)
            free = free.take(kinds.argsort(kind="stable"))
        dealt = keys.take(free)
        group = dealt >> OTHER + self._node_bits
        if self._directed:
            group |= (dealt >> KIND & 3) << self._node_bits
        random_bits = 61 - self._node_bits
        lots = (rng.bit_generator.random_raw(free.size) >> 64 - random_bits).view(np.int64)
        lots &= ~(1 << WHICH)
        lots |= dealt & 1 << WHICH
        lots |= group << random_bits
        lots.sort()
        changes = (lots ^ dealt) & 1 << WHICH
        keys[free] = dealt ^ changes
        return int(np.count_nonzero(changes))

    def _pairings(self, rounds: int, rng: np.random.Generator) -> Iterator[tuple[Ints, Ints]]:
        """Yield, for each round, the nodes in pairs, and each node's part of its links' keys."""
        n = self._group.size
        paired = n - n % 2
        # The groups lie so far apart that only a pair at their border is of two.
        centre = 100 * self._group - np.log(self.degrees.sum(axis=0))
        position = np.arange(paired)
        as_trader = (position >> 1 << OTHER + self._node_bits) | (position & 1) << WHICH | 1
        step = max(1, CHUNK // n)  # on a small graph, the calls cost more than the work
        for start in range(0, rounds, step):
            count = min(step, rounds - start)
            noisy = centre + NOISE * rng.standard_normal((count, n), np.float32)
            # Sorting numbers that carry their node in the low bits is quicker than argsort.
            orders = (noisy * 2**20).astype(np.int64) << self._node_bits | np.arange(n)
            orders.sort()
            orders &= (1 << self._node_bits) - 1
            groups = self._group.take(orders[:, :paired])
            trades = (rng.random((count, n // 2)) < 0.5) & (groups[:, ::2] == groups[:, 1::2])
            parts = orders << OTHER
            parts[:, :paired] ^= trades.repeat(2, axis=1) * (as_trader ^ parts[:, :paired])
            codes = np.empty_like(parts)
            codes.ravel()[orders + n * np.arange(count)[:, None]] = parts
            yield from zip(orders, codes, strict=True)
