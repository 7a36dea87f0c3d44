"""Find the members that lie in a triangle inside their community."""

import numpy as np

from ..model.arrays import Mask, inverse, sorted_distinct
from .tally import Tally


def in_inner_triangle(links: Tally) -> Mask:
    """Mark such memberships, ignoring direction. Memory is linear in the inner edges."""
    from scipy.sparse import csr_array

    size = links.cover.community.size
    marked = np.zeros(size, bool)
    u, v = links.inner_edges()
    # Each edge points to its end of higher degree, so even a hub has few that point away.
    degree = np.bincount(u, None, size) + np.bincount(v, None, size)
    rank = inverse(degree.argsort())
    u, v = rank.take(u), rank.take(v)
    low, high = np.divmod(sorted_distinct(np.minimum(u, v) * size + np.maximum(u, v)), max(size, 1))
    pointers = low.searchsorted(np.arange(size + 1))
    linked = csr_array((np.ones(low.size, bool), high, pointers), (size, size))

    # Round `gap` tests each edge with the one that lies `gap` further along in its row.
    edge, gap = np.arange(low.size), 1
    while (edge := edge[edge + gap < pointers.take(low.take(edge) + 1)]).size:
        closed = edge[linked[high.take(edge), high.take(edge + gap)]]
        marked[low[closed]] = marked[high[closed]] = marked[high[closed + gap]] = True
        if gap & (gap - 1) == 0:  # now and then, drop the rows with nothing left to mark
            is_open = ~marked
            is_open[low[~marked.take(high)]] = True
            edge = edge[is_open.take(low.take(edge))]
        gap += 1
    return marked.take(rank)
