"""Random graphs that keep what raises Q without being a community.

A *link* is a pair of nodes with at least one edge. In a directed graph it is one-way or mutual.
`trades` moves the links, and each new link then takes over all the edges of an old one.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ..model.arrays import Ints, Mask
from ..model.graph import Edges
from .trades import Links, Trades

BLOCK_LINKS = 2048  # up to so many links, a round's time goes to its calls and not to its work


class Rewiring:
    """Draws new ends for the edges of a graph on n nodes. Loops stay where they are.

    `side` marks one of the two sides of a bipartite graph. A small graph is rewired in blocks,
    as several separate copies at once.
    """

    def __init__(
        self, edges: Edges, n: int, directed: bool, side: Mask | None = None, seed: int = 0
    ) -> None:
        self.edges, self._seed = edges, seed
        self._moves = np.flatnonzero(edges.tail != edges.head)
        ends = np.array([edges.tail[self._moves], edges.head[self._moves]])
        is_linked = np.bincount(ends.ravel(), minlength=n) > 0
        self._linked = np.flatnonzero(is_linked)
        tail, head = (is_linked.cumsum() - 1)[ends]
        size = self._linked.size
        pairs = np.minimum(tail, head) * size + np.maximum(tail, head)
        _, first, self._link = np.unique(pairs, return_index=True, return_inverse=True)
        # Each link points as its first edge does.
        self._opposed = tail != tail[first][self._link]
        one_way = np.full(first.size, directed)
        one_way[self._link[self._opposed]] = False
        self._links = Links(tail[first], head[first], one_way)
        self._copies = max(1, BLOCK_LINKS // max(first.size, 1))
        copy = np.arange(self._copies)[:, None]
        tails, heads = ((end[first] + size * copy).ravel() for end in (tail, head))
        group = 2 * copy + (np.zeros(size, bool) if side is None else side[self._linked])
        self._trades = Trades(Links(tails, heads, np.tile(one_way, self._copies)), group.ravel())
        self._degrees = self._trades.degrees[:, :size]
        self._latest: tuple[int, list[Edges]] = -1, []

    def sample(self, number: int) -> Edges:
        """Return the edges in their old order, each with its old weight and its new ends."""
        block, copy = divmod(number, self._copies)
        if (latest := self._latest)[0] != block:
            rng = np.random.default_rng([self._seed, block])
            copies = self._separated(self._trades.shuffled(rng))
            self._latest = latest = block, [self._handed_over(links, rng) for links in copies]
        return latest[1][copy]

    def _separated(self, links: Links) -> Iterator[Links]:
        """Take the copies of a block apart."""
        size = self._linked.size
        for own in (links.tail // size).argsort(kind="stable").reshape(self._copies, -1):
            yield Links(links.tail[own] % size, links.head[own] % size, links.one_way[own])

    def _handed_over(self, new: Links, rng: np.random.Generator) -> Edges:
        """Move the edges of each old link to the new link of the same rank."""
        old = self._links
        heir = np.empty(old.tail.size, np.int64)
        heir[self._ranked(old, rng)] = self._ranked(new, rng)
        starts, ends = new.tail[heir], new.head[heir]
        turned = self._opposed
        if turned.any():  # a mutual link's arcs may differ in weight, so its ends go by degree too
            differs = self._falls(old.tail, old.head, rng) != self._falls(starts, ends, rng)
            turned = (differs & ~old.one_way)[self._link] != turned
        starts, ends = self._linked[starts][self._link], self._linked[ends][self._link]
        tail, head = self.edges.tail.copy(), self.edges.head.copy()
        tail[self._moves] = np.where(turned, ends, starts)
        head[self._moves] = np.where(turned, starts, ends)
        return Edges(tail, head, self.edges.weights)

    def _ranked(self, links: Links, rng: np.random.Generator) -> Ints:
        """Order the links by kind and then by k_u k_v, with ties at random."""
        mutual, outgoing, incoming = self._degrees
        product = (mutual + outgoing)[links.tail] * (mutual + incoming)[links.head]
        if links.one_way.any():
            total = mutual + outgoing + incoming
            product = np.where(links.one_way, product, -total[links.tail] * total[links.head])
        return np.argsort(product + rng.random(product.size))

    def _falls(self, tail: Ints, head: Ints, rng: np.random.Generator) -> Mask:
        """Tell where the tail has more links than the head; for equal ends, at random."""
        total = self._degrees.sum(axis=0)
        falls: Mask = total[tail] - total[head] + rng.random(tail.size) > 0.5
        return falls
